#include "measure/recorder.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "core/dressing.hpp"
#include "core/map_sheet.hpp"
#include "game/state.hpp"
#include "measure/queue_gauge.hpp"
#include "site/physical.hpp"
#include "world/state.hpp"

namespace crossway {
namespace {

std::vector<CarFigures> car_figures(const World& world) {
  std::vector<CarFigures> cars;
  if (!world.site().physical) return cars;
  for (const CarId id : world.site().physical->cars.ids()) {
    const Car& car = world.site().physical->cars[id];
    cars.push_back({.name = car.name, .record = world.record_of(id), .has_course = static_cast<bool>(car.course)});
  }
  return cars;
}

double metres_driven(const World& world) {
  const traffic::Traffic& traffic = world.state().traffic;
  double metres = world.totals().route_metres;
  traffic.for_each_occupied([&](TrackId track) {
    for (const traffic::Slot& slot : traffic.tracks[track].slots) {
      const traffic::Vehicle& vehicle = traffic[slot.vehicle];
      if (!slot.ghost && vehicle.duty != traffic::Duty::Guide)
        metres += vehicle.earlier_metres + vehicle.origin + slot.position;
    }
  });
  return metres;
}

/// Brings the round under way up to date. Its results then stand, whoever joins or leaves behind them.
void follow_game(const game::State& game, const GuestBook& guests, std::vector<RoundFigures>& rounds) {
  if (game.phase != game::Phase::Playing && game.phase != game::Phase::Results) return;
  if (rounds.empty() || rounds.back().round != game.round) rounds.push_back({game.round, game.seconds});
  RoundFigures& round = rounds.back();
  if (round.finished) return;
  round.finished = game.phase == game::Phase::Results;
  round.players.clear();
  for (const game::Player& player : game.players) {
    if (!player.car) continue;
    round.players.push_back({player.name, guests.name_of(player.car), player.driver, player.model, player.difficulty,
                             player.score, player.hits});
  }
  std::ranges::stable_sort(round.players, std::greater{}, &PlayerFigures::score);
}

}  // namespace

Recorder::Recorder(const World& world)
    : world_(&world),
      results_(world, std::numeric_limits<std::size_t>::max()),
      meter_(world.site()),
      cleared_(world.wreck_totals().cleared) {
  // A snapshot may hold some already.
  guests_.record(world);
  follow_game(world.game(), guests_, rounds_);
}

void Recorder::record() {
  const Events& events = world_->events();
  if (results_.is_counting()) meter_.count(events);
  results_.record(*world_);
  if (const QueueGauge* const queues = results_.fresh_queues()) {
    meter_.sample_queues([queues](TrackId lane) { return queues->on_lane(lane); });
  }
  const std::uint64_t cleared = world_->wreck_totals().cleared;
  const bool any_cleared = std::exchange(cleared_, cleared) != cleared;
  for (const Events::Removed& removed : events.removed) {
    const Track& track = world_->site().tracks[removed.track];
    removals_.push_back({removed.vehicle, world_->settings().clock_start + world_->time(), track.name,
                         track.path.at(removed.position).xy(), any_cleared && guests_.is_here(removed.vehicle)});
  }
  guests_.record(*world_);
  follow_game(world_->game(), guests_, rounds_);
  note_pace();
}

double Recorder::wall_seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - started_).count();
}

/// A long run keeps every other sample, again and again.
void Recorder::note_pace() {
  constexpr std::size_t kMostSamples = 100;
  const double last = pace_.empty() ? 0 : pace_.back().simulated_seconds;
  if (world_->time() < last + pace_interval_ - (world_->settings().step / 2)) return;
  pace_.push_back({world_->time(), wall_seconds(), world_->totals().vehicle_updates, world_->totals().running});
  if (pace_.size() < kMostSamples) return;
  for (std::size_t i = 0; i < kMostSamples / 2; ++i) pace_[i] = pace_[(2 * i) + 1];
  pace_.resize(kMostSamples / 2);
  pace_interval_ *= 2;
}

Summary Recorder::summary() const {
  const std::vector<Backlog> backlogs = world_->backlogs();
  Results results = results_.results(*world_);
  Summary summary{.site = world_->site().name,
                  .settings = world_->settings(),
                  .simulated_seconds = world_->time(),
                  .complete = world_->finished(),
                  .state_hash = world_->state_hash(),
                  .totals = world_->totals(),
                  .movements = meter_.figures(backlogs, results.whole.to - results.whole.from),
                  .removals = removals_,
                  .walkers = world_->walker_totals(),
                  .cars = car_figures(*world_),
                  .has_roads = !world_->site().links.empty(),
                  .wrecks = world_->wreck_totals(),
                  .results = std::move(results),
                  .vehicle_metres = metres_driven(*world_),
                  .pace = pace_};
  summary.cars.append_range(guests_.figures());
  if (const auto& dressing = world_->site().dressing; dressing && dressing->map) summary.credit = dressing->map->credit;
  if (const auto& playback = world_->site().playback) {
    for (const Playback::Script& script : playback->scripts)
      summary.signal_logs.emplace_back(world_->site().signals[script.signal].name, script.tally);
  }
  if (world_->site().game) summary.rounds = rounds_;
  for (const Backlog& backlog : backlogs) {
    if (backlog.vehicles == 0) continue;
    summary.waiting.push_back({world_->site().links[backlog.link].name, backlog.vehicles,
                               backlog.waited_seconds / static_cast<double>(backlog.vehicles)});
  }
  std::ranges::stable_sort(summary.waiting, std::greater{}, &WaitingEntry::vehicles);
  summary.wall_seconds = wall_seconds();
  return summary;
}

}  // namespace crossway
