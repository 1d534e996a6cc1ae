#include "measure/live_meter.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "world/state.hpp"

namespace crossway {

LiveMeter::LiveMeter(const World& world, const Intersections& intersections)
    : open_{.since = world.time(), .places = std::vector<Tally>(intersections.all.size())},
      arrived_before_(world.totals().arrived) {
  const Site& site = world.site();
  for (const Track& track : site.tracks) {
    const JunctionId junction = track.is_lane() ? site.links[track.link].to : track.junction;
    const IntersectionId place =
        junction && track.role != Track::Role::Entry ? intersections.of[junction] : IntersectionId();
    counters_.add({.place = place, .ends_passage = place && track.to && !is_in_roundabout(site, track.to)});
  }
}

void LiveMeter::record(const World& world) {
  for (const Events::Passed& passed : world.events().passed) {
    const Counter counter = counters_[passed.movement];
    const auto add_to = [&](Tally& tally) {
      tally.passages += counter.ends_passage ? 1 : 0;
      tally.delay += static_cast<float>(passed.delay);
    };
    add_to(open_.site);
    if (counter.place) add_to(open_.places[counter.place.index]);
  }
  const auto intervals_by = [](double time) { return std::floor((time + 1e-6) / kInterval); };
  if (intervals_by(world.time()) > intervals_by(open_.since)) close_sample(world);
}

void LiveMeter::close_sample(const World& world) {
  world.state().traffic.for_each_occupied([&](TrackId track) {
    if (!world.site().tracks[track].is_lane()) return;
    const auto metres = static_cast<float>(world.queue_length(track));
    open_.site.queue = std::max(open_.site.queue, metres);
    if (const IntersectionId place = counters_[track].place) {
      open_.places[place.index].queue = std::max(open_.places[place.index].queue, metres);
    }
  });
  open_.time = world.time();
  open_.arrived = world.totals().arrived - std::exchange(arrived_before_, world.totals().arrived);
  samples_.push_back(std::exchange(open_, {.since = world.time(), .places = std::vector<Tally>(open_.places.size())}));
  if (samples_.size() >= kKept + kWindow) samples_.pop_front();
}

std::vector<Measure> LiveMeter::measures(IntersectionId where, double since) const {
  const auto tally_of = [&](const Sample& sample) { return where ? sample.places.at(where.index) : sample.site; };
  std::vector<Measure> measures;
  for (std::size_t last = samples_.size() - std::min(samples_.size(), kKept); last < samples_.size(); ++last) {
    if (samples_[last].time <= since) continue;
    const std::size_t first = last - std::min(last, kWindow - 1);
    double passages = 0;
    double arrived = 0;
    double delay = 0;
    for (std::size_t i = first; i <= last; ++i) {
      passages += tally_of(samples_[i]).passages;
      delay += tally_of(samples_[i]).delay;
      arrived += static_cast<double>(samples_[i].arrived);
    }
    measures.push_back({.time = samples_[last].time,
                        .flow = (where ? passages : arrived) * 3600 / (samples_[last].time - samples_[first].since),
                        .delay = passages > 0 ? std::optional(delay / passages) : std::nullopt,
                        .queue = tally_of(samples_[last]).queue});
  }
  return measures;
}

}  // namespace crossway
