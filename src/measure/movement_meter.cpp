#include "measure/movement_meter.hpp"

#include <algorithm>
#include <utility>

namespace crossway {

MovementMeter::MovementMeter(const Site& site)
    : site_(&site),
      movements_(list_movements(site)),
      queues_(movements_.size()),
      longest_(movements_.size()),
      approaches_(site.links.size()),
      movement_of_(site.tracks.size()) {
  for (const Movement& movement : movements_) {
    const MovementId id(tallies_.size());
    tallies_.push_back({.to = movement.to});
    Approach& approach = approaches_[movement.from];
    if (approach.end == 0) approach.first = id.index;
    approach.end = id.index + 1;
    for (const TrackId track : movement.tracks) {
      movement_of_[track] = id;
      const TrackId lane = site.tracks[track].from;
      if (carries_motors(site, site.tracks[lane])) feeders_.push_back({lane, id});
    }
  }
  std::ranges::sort(feeders_);
}

void MovementMeter::count(const Events& events) {
  for (const Events::Asked& asked : events.asked) {
    if (!is_motor(asked.type)) continue;
    const Approach approach = approaches_[asked.from];
    for (std::uint32_t i = approach.first; i < approach.end; ++i) {
      tallies_[i].requested += tallies_[i].to == asked.to ? 1 : 0;
    }
  }
  for (const Events::Passed& passed : events.passed) {
    const MovementId id = movement_of_[passed.movement];
    if (!id || !is_motor(passed.type)) continue;
    ++tallies_[id.index].served;
    tallies_[id.index].delay += passed.delay;
    tallies_[id.index].stops += passed.stops;
  }
}

void MovementMeter::sample_queues(const std::function<double(TrackId)>& queue_length) {
  ++samples_;
  TrackId lane;
  double length = 0;
  for (const Feeder& feeder : feeders_) {
    if (std::exchange(lane, feeder.lane) != feeder.lane) length = queue_length(lane);
    longest_[feeder.movement.index] = std::max(longest_[feeder.movement.index], length);
  }
  for (std::size_t i = 0; i < longest_.size(); ++i) {
    if (longest_[i] > 0) queues_[i].add(std::exchange(longest_[i], 0));
  }
}

// A backlog does not say where its vehicles will turn, so it is split like the demand that is not yet served.
double MovementMeter::share_of_backlog(std::size_t movement) const {
  const auto unserved = [&](std::size_t i) {
    return std::max(0.0, static_cast<double>(tallies_[i].requested) - tallies_[i].served);
  };
  const Approach approach = approaches_[movements_[movement].from];
  double total = 0;
  for (std::uint32_t i = approach.first; i < approach.end; ++i) total += unserved(i);
  return total > 0 ? unserved(movement) / total : 0;
}

std::vector<MovementFigures> MovementMeter::figures(std::span<const Backlog> backlogs, double seconds) const {
  Table<LinkId, Backlog> outside(site_->links.size());
  for (const Backlog& backlog : backlogs) outside[backlog.link] = backlog;

  std::vector<MovementFigures> figures;
  figures.reserve(movements_.size());
  for (std::size_t i = 0; i < movements_.size(); ++i) {
    const Movement& movement = movements_[i];
    const Tally& tally = tallies_[i];
    const Backlog& backlog = outside[movement.from];
    const double share = share_of_backlog(i);
    const double vehicles = tally.served + (share * static_cast<double>(backlog.vehicles));
    const double lost = tally.delay + (share * backlog.waited_seconds);
    const double mean_delay = vehicles > 0 ? std::max(0.0, lost / vehicles) : 0;
    figures.push_back({.junction = site_->junctions[movement.junction].name,
                       .name = movement.name,
                       .from = site_->links[movement.from].name,
                       .to = site_->links[movement.to].name,
                       .requested = tally.requested,
                       .served = tally.served,
                       .mean_delay = mean_delay,
                       .level_of_service = level_of_service(mean_delay, movement.signalled),
                       .queue95 = queues_[i].percentile(95, samples_),
                       .geh = geh_of(tally.requested, tally.served, seconds),
                       .stops = tally.served > 0 ? static_cast<double>(tally.stops) / tally.served : 0});
  }
  return figures;
}

}  // namespace crossway
