#include "measure/recorder.hpp"

#include <algorithm>
#include <cmath>

#include "site/physical.hpp"

namespace crossway {
namespace {

// Few signal cycles are a multiple of seven seconds, so the samples fall on every part of a cycle.
constexpr double kSecondsPerSample = 7;

std::vector<CarFigures> car_figures(const World& world) {
  std::vector<CarFigures> cars;
  if (!world.site().physical) return cars;
  for (const CarId id : world.site().physical->cars.ids()) {
    const Car& car = world.site().physical->cars[id];
    cars.push_back({.name = car.name, .record = world.record_of(id), .has_course = static_cast<bool>(car.course)});
  }
  return cars;
}

}  // namespace

Recorder::Recorder(const World& world)
    : world_(&world),
      ticks_per_sample_(static_cast<std::uint64_t>(std::ceil(kSecondsPerSample / world.settings().step))),
      meter_(world.site()) {}

void Recorder::record() {
  const Events& events = world_->events();
  meter_.count(events);
  if (world_->tick() % ticks_per_sample_ == 0) {
    meter_.sample_queues([this](TrackId lane) { return world_->queue_length(lane); });
  }
  for (const Events::Removed& removed : events.removed) {
    const Track& track = world_->site().tracks[removed.track];
    removals_.push_back({removed.vehicle, world_->settings().clock_start + world_->time(), track.name,
                         track.path.at(removed.position).xy()});
  }
}

Summary Recorder::summary() const {
  const std::vector<Backlog> backlogs = world_->backlogs();
  Summary summary{.site = world_->site().name,
                  .settings = world_->settings(),
                  .simulated_seconds = world_->time(),
                  .complete = world_->finished(),
                  .state_hash = world_->state_hash(),
                  .totals = world_->totals(),
                  .movements = meter_.figures(backlogs),
                  .removals = removals_,
                  .walkers = world_->walker_totals(),
                  .cars = car_figures(*world_),
                  .has_roads = !world_->site().links.empty()};
  for (const Backlog& backlog : backlogs) {
    if (backlog.vehicles == 0) continue;
    summary.waiting.push_back({world_->site().links[backlog.link].name, backlog.vehicles,
                               backlog.waited_seconds / static_cast<double>(backlog.vehicles)});
  }
  std::ranges::stable_sort(summary.waiting, std::greater{}, &WaitingEntry::vehicles);
  summary.wall_seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - started_).count();
  return summary;
}

}  // namespace crossway
