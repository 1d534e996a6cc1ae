#include "measure/recorder.hpp"

#include <algorithm>
#include <cmath>

namespace crossway {
namespace {

// Few signal cycles are a multiple of seven seconds, so the samples fall on every part of a cycle.
constexpr double kSecondsPerSample = 7;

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
                  .walkers = world_->walker_totals()};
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
