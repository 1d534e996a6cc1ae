#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "world/inspect/intersections.hpp"
#include "world/world.hpp"

namespace crossway {

struct Measure {
  double time = 0;
  double flow = 0;              ///< Vehicles an hour, over the last minute.
  std::optional<double> delay;  ///< Their mean, in seconds for each passage through a junction.
  double queue = 0;             ///< The longest at that time, in metres.
};

/// Flow, delay and queue over the last half hour of a run, for charts. Riders count too.
class LiveMeter {
 public:
  static constexpr double kInterval = 5;
  static constexpr std::size_t kWindow = 12;  ///< In samples.
  static constexpr std::size_t kKept = 360;

  LiveMeter(const World& world, const Intersections& intersections);

  /// Call it after every step.
  void record(const World& world);
  /// The samples after `since`. With no intersection they are the site's, whose flow is of trips that end.
  [[nodiscard]] std::vector<Measure> measures(IntersectionId where, double since) const;

 private:
  struct Tally {
    std::uint32_t passages = 0;
    float delay = 0;
    float queue = 0;
  };
  struct Sample {
    double since = 0;
    double time = 0;
    std::uint64_t arrived = 0;
    Tally site;
    std::vector<Tally> places;  ///< By intersection.
  };
  /// What a vehicle that comes to the end of a track adds to.
  struct Counter {
    IntersectionId place;
    bool ends_passage = false;  ///< In a roundabout, only the way out does.
  };

  void close_sample(const World& world);

  Table<TrackId, Counter> counters_;
  std::deque<Sample> samples_;
  Sample open_;
  std::uint64_t arrived_before_;
};

}  // namespace crossway
