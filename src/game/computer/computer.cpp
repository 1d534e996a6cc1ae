#include <algorithm>

#include "game/arena.hpp"
#include "game/computer/view.hpp"
#include "physics/bodies.hpp"
#include "physics/car/handling.hpp"

namespace crossway::game {
namespace {

/// A driver that gets no further than this from one place for so long asks for a reset.
constexpr double kLingering = 4;
constexpr double kPatience = 5;
constexpr double kGrace = 1.5;
/// A person who drives faster than this is taken to be after someone.
constexpr double kHurrying = 10;
/// A car that is further than this into the water, or up a cliff, is left alone.
constexpr double kOutOfReach = 4;

/// Good drivers could keep each other from scoring for a whole round, so all grow careless while nobody scores.
Skill skill_of(const State& state, const Player& player) {
  constexpr double kAlertSeconds = 10;
  constexpr double kFadingSeconds = 20;
  const double lull = state.hits.empty() ? state.seconds - state.seconds_left : state.time - state.hits.back().time;
  const double careless = std::clamp((lull - kAlertSeconds) / kFadingSeconds, 0.0, 1.0);
  const Skill& worst = kSkills.front();
  Skill skill = kSkills[static_cast<std::size_t>(player.difficulty)];
  for (double Skill::* habit : {&Skill::cruise, &Skill::vigilance, &Skill::rest}) {
    skill.*habit += careless * (worst.*habit - skill.*habit);
  }
  return skill;
}

Seen seen_of(const Arena& arena, const State& state, std::size_t index) {
  const Player& player = state.players[index];
  const Party& party = arena.parties[index];
  return {.car = player.car,
          .body = party.body,
          .velocity = party.velocity,
          .yaw_rate = arena.physics->bodies().cars[player.car].motion.spin.z,
          .safe = party.safe};
}

View view_of(const Arena& arena, const State& state, std::size_t index) {
  const Player& player = state.players[index];
  const CarModel& model = arena.physics->model_of(player.car);
  const Terrain& terrain = arena.site->physical->terrain;
  const Seen own = seen_of(arena, state, index);
  const double surface = terrain.feels[static_cast<std::size_t>(terrain.surface_at(own.body.centre))].grip;
  const double wheelbase = physics::steering_of(model).wheelbase;
  const double sliding = surface * model.tyre.friction * model.tyre.side_share;
  const double tipping = 0.7 * model.axles.front().track / (2 * model.mass_height);
  return {.field = &arena.field,
          .skill = skill_of(state, player),
          .model = &model,
          .own = own,
          .grip = std::max(0.05, std::min(sliding, tipping)) * physics::kGravity,
          .radius = physics::turning_radius(model),
          .bend = physics::tangent(arena.physics->bodies().cars[player.car].state.steer) / wheelbase,
          .winding = 0.8 * model.steer_rate / wheelbase};
}

std::vector<Seen> rivals_of(const Arena& arena, const State& state, const Player& player) {
  std::vector<Seen> rivals;
  rivals.reserve(state.players.size());
  for (std::size_t i = 0; i < state.players.size(); ++i) {
    const CarId car = state.players[i].car;
    if (!car || car == player.car) continue;
    const auto is_shoved = [&](const Shove& shove) { return shove.by == player.car && shove.on == car; };
    const auto is_hunter = [&](const Player& third) {
      return third.car != player.car && third.mind.aim == Mind::Aim::Chase && third.mind.quarry == car;
    };
    Seen& rival = rivals.emplace_back(seen_of(arena, state, i));
    rival.fair_game = !rival.safe && std::ranges::none_of(state.shoves, is_shoved) &&
                      arena.field.room_at(rival.body.centre) > -kOutOfReach;
    const Player& other = state.players[i];
    rival.chasing = other.driver == 0 ? other.mind.aim == Mind::Aim::Chase : rival.speed() > kHurrying;
    rival.after_this_one = rival.chasing && other.mind.quarry == player.car;
    rival.hunters = static_cast<int>(std::ranges::count_if(state.players, is_hunter));
  }
  return rivals;
}

bool has_lingered(Mind& mind, const Seen& own, double seconds) {
  mind.lingered += seconds;
  if (distance(own.body.centre, mind.anchor) > kLingering) {
    mind.anchor = own.body.centre;
    mind.lingered = 0;
  }
  // One that is under way again gets a little longer.
  return mind.lingered > kPatience + (own.speed() > 0.5 ? kGrace : 0);
}

}  // namespace

const Seen* View::find(CarId car) const {
  const auto found = std::ranges::find(rivals, car, &Seen::car);
  return found == rivals.end() ? nullptr : &*found;
}

void drive_computer(const Arena& arena, State& state, std::size_t player) {
  Player& self = state.players[player];
  Mind& mind = self.mind;
  View view = view_of(arena, state, player);
  const double seconds = arena.seconds();
  if (has_lingered(mind, view.own, seconds)) {
    arena.physics->control({.car = self.car, .order = ControlCar::Order::Reset});
    mind = {.heading = view.own.body.axis, .looks = mind.looks, .anchor = view.own.body.centre};
    return;
  }
  mind.aim_for -= seconds;
  mind.route_for -= seconds;
  mind.look_in -= seconds;
  if (mind.look_in <= 0) {
    mind.look_in += view.skill.reaction;
    Random random(arena.settings.seed, Chance::Driving, state.round, self.car.index, mind.looks++);
    view.rivals = rivals_of(arena, state, self);
    choose_aim(view, mind, random);
    find_way(view, wish_of(view, mind), mind, random);
  }
  arena.physics->control({.car = self.car, .controls = work_controls(view, mind, seconds)});
}

}  // namespace crossway::game
