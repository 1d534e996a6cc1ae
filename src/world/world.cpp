#include "world/world.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "game/state.hpp"
#include "traffic/demand.hpp"
#include "traffic/files.hpp"
#include "traffic/phases.hpp"
#include "world/commands.hpp"
#include "world/drawn.hpp"
#include "world/driving/driving.hpp"
#include "world/playback.hpp"
#include "world/queue.hpp"
#include "world/snapshot.hpp"
#include "world/state.hpp"

namespace crossway {
namespace {

void clear(Events& events) {
  events.asked.clear();
  events.passed.clear();
  events.crossed.clear();
  events.removed.clear();
  events.walked.clear();
}

/// The even districts, and then the odd ones.
template <class Work>
void for_each_district(WorldState& state, Work work) {
  const traffic::Traffic& traffic = state.traffic;
  const std::vector<traffic::District>& all = traffic.districts.all;
  for (std::size_t first = 0; first < 2; ++first) {
    const std::size_t count = (all.size() + 1 - first) / 2;
    const auto do_one = [&](std::size_t i) { work(all[first + (2 * i)]); };
    // Drivers look further for rigid-body cars than districts allow for.
    if (traffic.intruders.empty() && count > 1) {
      state.workers.parallel_for(count, do_one);
    } else {
      for (std::size_t i = 0; i < count; ++i) do_one(i);
    }
  }
}

void move_traffic_and_crowd(WorldState& state) {
  traffic::Traffic& traffic = state.traffic;
  const std::size_t blocks = traffic.errands.size();
  driving::tend_wards(state);
  state.last_old_serial = traffic.last_serial;
  traffic.passers.clear();
  watch_intruders(traffic);

  traffic.totals.vehicle_updates += traffic.totals.running;
  state.workers.parallel_for(blocks, [&](std::size_t block) { choose_speeds(traffic, block); });
  choose_speeds_in_files(traffic);
  state.workers.parallel_for(blocks, [&](std::size_t block) { move_vehicles(traffic, block); });
  ++traffic.tick;
  keep_order_in_files(traffic);
  state.workers.parallel_for(blocks, [&](std::size_t block) { move_ghosts(traffic, block); });
  for_each_district(state, [&](traffic::District district) {
    cross_track_ends(traffic, district);
    do_chores(traffic, district);
  });
  finish_trips(traffic);

  detect_vehicles(traffic, state.signals);
  state.signals.advance(traffic.step);
  play_back(*state.site, state.signals, traffic.tick, traffic.step);
  heed_lights(traffic);

  choose_files(traffic);
  for_each_district(state, [&](traffic::District district) {
    change_lanes(traffic, district);
    grant_gates(traffic, district);
  });
  untangle(traffic);
  request_vehicles(traffic);
  admit_vehicles(traffic);
  take_turns(traffic);
  heed_crossings(traffic);

  state.crowd.step(state.signals, traffic.crossing_uses, traffic.demand_scale * state.walker_scale, traffic.intruders);
  for (const auto& [crossing, wait] : state.crowd.crossed())
    traffic.events.walked.push_back({.crossing = crossing, .wait = wait});
  driving::end_trips(state);
  driving::find_neighbours(state);
  state.physics.begin_tick();
}

void move_rigid_bodies(WorldState& state) {
  const double share = state.substep * state.physics.seconds() / state.traffic.step;
  state.game.before_step();
  driving::place_neighbours(state, share);
  driving::foresee_impacts(state);
  driving::steer_wards(state, share);
  driving::brake_for_neighbours(state);
  const std::vector<driving::Stance> stances = driving::stances_near_people(state);
  state.physics.step_once(state.workers);
  driving::stop_short(state, stances);
  driving::note_impacts(state);
  state.game.after_step();
}

bool is_game_over(const WorldState& state) {
  const game::State& game = state.game.state();
  const auto is_human = [](const game::Player& player) { return player.driver != 0; };
  return !state.site->game || (game.phase == game::Phase::Results && std::ranges::none_of(game.players, is_human));
}

bool sets_something_off(const Command& command) {
  return std::holds_alternative<RequestVehicles>(command.action) || std::holds_alternative<TakeWheel>(command.action) ||
         std::holds_alternative<Play>(command.action);
}

}  // namespace

World::World(std::shared_ptr<const Site> site, const RunSettings& settings)
    : state_(std::make_unique<WorldState>(std::move(site), settings)) {
  play_back(*state_->site, state_->signals, 0, settings.step);
}
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

void World::step() {
  substep();
  while (state_->substep != 0) substep();
}

void World::substep() {
  WorldState& state = *state_;
  if (state.substep == 0) clear(state.traffic.events);
  apply_commands(state);
  if (state.substep == 0) move_traffic_and_crowd(state);
  move_rigid_bodies(state);
  if (++state.substep < state.physics.steps()) return;
  state.substep = 0;
  driving::exchange_bodies(state, state.last_old_serial);
}

const Site& World::site() const { return *state_->site; }
std::shared_ptr<const Site> World::shared_site() const { return state_->site; }
const RunSettings& World::settings() const { return state_->settings; }
std::uint64_t World::tick() const { return state_->tick(); }
std::uint32_t World::substeps_done() const { return state_->substep; }
double World::time() const { return state_->traffic.now() - ((1 - state_->share()) * settings().step); }
const WreckTotals& World::wreck_totals() const { return state_->driving.totals; }
const game::State& World::game() const { return state_->game.state(); }
double World::demand_scale() const { return state_->traffic.demand_scale; }
const Events& World::events() const { return state_->traffic.events; }
const Totals& World::totals() const { return state_->traffic.totals; }
const WalkerTotals& World::walker_totals() const { return state_->crowd.totals(); }
const CarRecord& World::record_of(CarId car) const { return state_->physics.record(car); }
std::span<const CarContact> World::car_contacts() const { return state_->physics.contacts(); }
std::uint64_t World::ignored_signal_commands() const { return state_->signals.ignored_commands(); }

bool World::is_driven() const {
  const auto has_driver = [&](CarId car) { return driving::run_of(*state_, car).driver != 0; };
  return state_->game.is_on() || std::ranges::any_of(state_->physics.cars(), has_driver);
}

bool World::finished() const {
  if (state_->substep != 0) return false;
  if (settings().duration) return time() > *settings().duration - (settings().step / 1000);
  return is_demand_over(state_->traffic) && totals().running == 0 && totals().waiting_to_enter == 0 &&
         state_->crowd.is_over() && state_->physics.is_over() && !is_driven() && is_game_over(*state_) &&
         std::ranges::none_of(state_->commands, sets_something_off);
}

void World::capture(Frame& frame) const {
  const traffic::Traffic& traffic = state_->traffic;
  const double share = state_->share();
  frame.tick = tick();
  frame.time = time();
  capture_vehicles(traffic, share, frame.bodies);
  frame.aspects.resize(site().signals.size());
  frame.countdowns.resize(site().signals.size());
  for (const SignalId signal : site().signals.ids()) {
    frame.aspects[signal] = state_->signals.aspects(signal);
    frame.countdowns[signal].resize(frame.aspects[signal].size());
    for (int group = 0; float& seconds : frame.countdowns[signal])
      seconds = static_cast<float>(state_->signals.countdown(signal, group++));
  }
  state_->crowd.capture(frame.walkers);
  if (share < 1) wind_back(state_->driving, frame.walkers, share);
  state_->physics.capture(frame.cars, frame.props);
  driving::capture_guests(*state_, frame);
}

std::string World::name_of(const Body& body) const { return traffic::name_of(site(), body.flow, body.number); }
std::string World::name_of(const Figure& walker) const { return crowd::name_of(site(), walker); }

std::vector<Backlog> World::backlogs() const {
  std::vector<Backlog> all;
  for (const auto& [link, requests] : state_->traffic.waiting) {
    Backlog& backlog = all.emplace_back(Backlog{.link = link, .vehicles = requests.size()});
    for (const traffic::Request& request : requests) backlog.waited_seconds += time() - request.time;
  }
  return all;
}

std::vector<TrackId> World::closed_lanes() const { return state_->traffic.closed; }

double World::queue_length(TrackId lane) const {
  Queue queue;
  queue.follow(state_->traffic.tracks[lane], 0);
  return queue.standing;
}

std::uint64_t World::state_hash() const { return hash_state(*state_); }
std::string World::save() const {
  if (state_->substep != 0) throw std::logic_error("a world is saved between ticks: call step() first");
  return write_snapshot(*state_);
}
const Warnings& World::restore_warnings() const { return state_->restore_warnings; }
void World::restore(std::string_view snapshot, const std::string& file) {
  state_ = read_snapshot(*state_, snapshot, file);
  state_->signals.show_all();
  state_->crowd.restored(state_->signals, state_->traffic.crossing_uses);
  state_->physics.restored();
}

}  // namespace crossway
