#pragma once

// The sums of a span of time, and the figures that follow from them.

#include <algorithm>
#include <cstdint>
#include <vector>

#include "measure/histogram.hpp"
#include "measure/movements.hpp"
#include "measure/queue_gauge.hpp"

namespace crossway::tally {

/// Some vehicles or walkers, and the seconds that they lost.
struct Loss {
  std::uint64_t count = 0;
  double seconds = 0;

  void add(Loss other) {
    count += other.count;
    seconds += other.seconds;
  }
  [[nodiscard]] double mean() const { return count > 0 ? seconds / static_cast<double>(count) : 0; }
};

/// The delay of those who still wait is not over, so they may raise the mean and never lower it.
inline Loss pooled(Loss done, Loss waiting) {
  return {done.count + waiting.count,
          done.seconds + std::max(waiting.seconds, done.mean() * static_cast<double>(waiting.count))};
}

/// What has happened at a movement or a crosswalk.
struct Count {
  std::uint64_t requested = 0;
  std::uint64_t stops = 0;
  Loss done;
};

struct QueueSamples {
  double metres = 0;
  Histogram lengths;
};

/// Of a span of time.
struct Tally {
  Tally(double start, std::size_t places) : from(start), counts(places), queues(places) {}

  double from;
  std::uint64_t samples = 0;
  Table<PlaceId, Count> counts;
  Table<PlaceId, QueueSamples> queues;

  void add(const QueueGauge& gauge) {
    ++samples;
    for (const PlaceId id : queues.ids()) {
      if (gauge.at(id) == 0) continue;
      queues[id].metres += gauge.at(id);
      queues[id].lengths.add(gauge.at(id));
    }
  }

  void add(const Tally& later) {
    samples += later.samples;
    for (const PlaceId id : counts.ids()) {
      counts[id].requested += later.counts[id].requested;
      counts[id].stops += later.counts[id].stops;
      counts[id].done.add(later.counts[id].done);
      queues[id].metres += later.queues[id].metres;
      queues[id].lengths.add(later.queues[id].lengths);
    }
  }
};

/// By place. `waiting` are those who are not yet served.
inline std::vector<Figures> figures_of(const Places& places, const Tally& tally, const Table<PlaceId, Loss>& waiting,
                                       double now) {
  struct Sums {
    std::uint64_t stops = 0;
    Loss vehicles;
    Loss walkers;
  };
  std::vector<Figures> all(places.all.size());
  std::vector<Sums> sums(all.size());
  for (std::size_t i = all.size(); i-- > 0;) {
    const PlaceId id(i);
    const Place& place = places.all[id];
    const Count& count = tally.counts[id];
    Figures& figures = all[i];
    Sums& sum = sums[i];
    const bool on_foot = place.level == Place::Level::Crosswalk;
    (on_foot ? sum.walkers : sum.vehicles).add(pooled(count.done, waiting[id]));
    (on_foot ? figures.walkers : figures.served) += count.done.count;
    figures.requested += count.requested;
    sum.stops += count.stops;

    const auto served = static_cast<double>(figures.served);
    figures.geh = geh_of(static_cast<double>(figures.requested), served, now - tally.from);
    figures.delay = sum.vehicles.mean();
    figures.level_of_service = level_of_service(figures.delay, place.signalled);
    figures.stops = served > 0 ? static_cast<double>(sum.stops) / served : 0;
    figures.mean_queue = tally.queues[id].metres / std::max(1.0, static_cast<double>(tally.samples));
    figures.queue95 = tally.queues[id].lengths.percentile(95, tally.samples);
    figures.walker_delay = sum.walkers.mean();
    if (!place.parent) continue;

    const std::size_t up = place.parent.index;
    all[up].requested += figures.requested;
    all[up].served += figures.served;
    all[up].walkers += figures.walkers;
    sums[up].stops += sum.stops;
    sums[up].vehicles.add(sum.vehicles);
    sums[up].walkers.add(sum.walkers);
  }
  return all;
}

}  // namespace crossway::tally
