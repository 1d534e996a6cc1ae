#pragma once

#include <vector>

#include "measure/places.hpp"
#include "world/world.hpp"

namespace crossway {

struct Queue;

/// The queue of every place at one instant, in metres. The site and its places must outlive it.
class QueueGauge {
 public:
  QueueGauge(const Site& site, const Places& places);

  void measure(const World& world);
  /// The longest of its lanes, with what spills back from them and what waits outside.
  [[nodiscard]] double at(PlaceId place) const { return places_[place]; }
  /// Only as far as the lane's start.
  [[nodiscard]] double on_lane(TrackId lane) const { return lanes_[lane]; }

 private:
  /// A lane at a stop line, and a movement that starts from it.
  struct Feeder {
    TrackId lane;
    PlaceId movement;
    bool may_spill = false;
    auto operator<=>(const Feeder&) const = default;
  };
  /// The approach that a link is part of.
  struct Upstream {
    PlaceId approach;
    double start = 0;  ///< From the stop line.
  };

  void trace_upstream(const Places& places, PlaceId approach);
  [[nodiscard]] bool leads_on(TrackId entry) const;
  [[nodiscard]] TrackId beside_bay(TrackId lane) const;
  [[nodiscard]] double spill(const World& world, TrackId lane, double behind, Queue queue, int& budget) const;
  void add_backlogs(const World& world);

  const Site* site_;
  const Intersections* intersections_;
  std::vector<Feeder> feeders_;
  Table<LinkId, Upstream> upstream_;
  Table<PlaceId, PlaceId> parents_;
  Table<PlaceId, float> places_;
  Table<TrackId, float> lanes_;
};

}  // namespace crossway
