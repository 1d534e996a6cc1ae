#include <algorithm>
#include <utility>

#include "game/arena.hpp"
#include "physics/bodies.hpp"

namespace crossway::game {
namespace {

bool are_touching(const physics::CarRun& car, CarId other) {
  const auto brush = std::ranges::find(car.brushes, other, &physics::Brush::car);
  return brush != car.brushes.end() && brush->seconds_ago == 0;
}

void score(const Arena& arena, State& state, const CarContact& contact) {
  const auto index_of = [&](CarId car) {
    return static_cast<std::uint32_t>(std::ranges::find(state.players, car, &Player::car) - state.players.begin());
  };
  const std::uint32_t by = index_of(contact.car);
  const std::uint32_t on = index_of(contact.other_car);
  if (by == state.players.size() || on == state.players.size()) return;
  const auto is_this_pair = [&](const Shove& shove) {
    return shove.by == contact.car && shove.on == contact.other_car;
  };
  const Verdict verdict = judge({.phase = state.phase,
                                 .striker = arena.parties[by],
                                 .target = arena.parties[on],
                                 .point = contact.point.xy(),
                                 .closing_speed = contact.closing_speed,
                                 .same_shove = std::ranges::any_of(state.shoves, is_this_pair)});
  if (verdict.ruling != Ruling::Scores) return;
  state.players[by].score += verdict.points;
  ++state.players[by].hits;
  state.shoves.push_back({.by = contact.car, .on = contact.other_car});
  if (state.hits.size() == kHitsKept) state.hits.erase(state.hits.begin());
  state.hits.push_back({.id = ++state.last_hit,
                        .time = state.time,
                        .by = by,
                        .on = on,
                        .points = verdict.points,
                        .point = contact.point});
}

}  // namespace

// A contact is found from where the cars were before the step, and the step has since undone their closing speed.
void note_parties(Arena& arena, const State& state) {
  arena.parties.assign(state.players.size(), {});
  for (std::size_t i = 0; i < state.players.size(); ++i) {
    const Player& player = state.players[i];
    if (!player.car) continue;
    const physics::Motion& motion = arena.physics->bodies().cars[player.car].motion;
    const CarModel& model = arena.physics->model_of(player.car);
    const Vec2 ahead = motion.rotation.ahead().xy();
    arena.parties[i] = {.body = {.centre = motion.point({-model.mass_ahead, 0, 0}).xy(),
                                 .axis = unit(ahead),
                                 .half_length = norm(ahead) * model.length / 2,
                                 .half_width = model.width / 2},
                        .velocity = motion.velocity.xy(),
                        .safe = player.is_safe()};
  }
}

void referee(const Arena& arena, State& state) {
  for (Shove& shove : state.shoves) {
    const bool touching = are_touching(arena.physics->bodies().cars[shove.by], shove.on);
    shove.apart_for = touching && shove.apart_for < kShoveSeconds ? 0 : shove.apart_for + arena.seconds();
  }
  std::erase_if(state.shoves, [](const Shove& shove) { return shove.apart_for >= kShoveSeconds; });
  for (const CarContact& contact : arena.physics->newest_contacts()) {
    if (contact.other_car) score(arena, state, contact);
  }
}

void make_safe(Player& player) {
  player.safe_for = kSafeSeconds;
  player.safe_again_in = kSafeSeconds + kSafetyGap;
}

void note_resets(const Arena& arena, State& state) {
  for (Player& player : state.players) {
    if (!player.car) continue;
    const std::uint32_t resets = arena.physics->record(player.car).resets;
    if (std::exchange(player.resets, resets) == resets) continue;
    if (const auto start = better_restart(arena, player.car)) {
      const double ground = arena.site->physical->terrain.height_at(start->position);
      arena.physics->reset_to(player.car, at_height(start->position, ground), start->heading);
      arena.physics->bodies().cars[player.car].record.resets = resets;  // It is all one reset.
    }
    if (state.phase == Phase::Playing && player.safe_again_in == 0) make_safe(player);
  }
}

void wear_off_safety(const Arena& arena, State& state) {
  for (Player& player : state.players) {
    player.safe_for = std::max(0.0, player.safe_for - arena.seconds());
    player.safe_again_in = std::max(0.0, player.safe_again_in - arena.seconds());
  }
}

}  // namespace crossway::game
