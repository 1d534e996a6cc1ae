#pragma once

// Which lane serves a route best, looking several junctions ahead. Costs are in about seconds.

#include <span>

#include "traffic/traffic.hpp"

namespace crossway::traffic {

/// The cost of missing a turn of the route.
constexpr double kMissedTurn = 1e4;

/// Whether it is baked for the track and allowed there, and no closure is in the way.
bool may_use(const Traffic& traffic, const Vehicle& vehicle, TrackId track);

/// Whether several exits of a lane lead to the route's next link.
bool has_choice_of_exit(const Traffic& traffic, const Vehicle& vehicle, const Leg& lane);

/// What to do on one link, from one lane and position.
struct LaneAdvice {
  double cost = kForever;
  int target = 0;           ///< The lane to be in next: for a stop, or else at the link's end.
  double until = kForever;  ///< The position by which to be in it.
};

/// The costs of the lanes of one link of a vehicle's route. Only one may exist at a time.
class LaneCosts {
 public:
  LaneCosts(Traffic& traffic, const Vehicle& vehicle, std::size_t route_index);

  /// The cost of the rest of the trip from the end of a lane; infinite if the route cannot go on from it.
  [[nodiscard]] double from_end_of(int lane) const { return staying_[lane]; }
  [[nodiscard]] LaneAdvice advise(int lane, double position) const { return advise(index_, lane, position); }
  /// Likewise, leaving stops aside.
  [[nodiscard]] LaneAdvice best_end(int lane, double position) const { return best_end(index_, lane, position); }
  /// None if the route cannot go on from this lane.
  [[nodiscard]] TrackId best_exit(int lane) const;

 private:
  [[nodiscard]] const LaneTable& table(std::size_t index) const;
  [[nodiscard]] bool avoids(std::size_t index, TrackId lane) const;
  [[nodiscard]] double exit_cost(std::size_t index, const LaneTable::Exit& exit) const;
  [[nodiscard]] double change_cost(std::size_t index, int from, int to, Span part) const;
  [[nodiscard]] LaneAdvice advise(std::size_t index, int lane, double position) const;
  [[nodiscard]] LaneAdvice best_end(std::size_t index, int lane, double position) const;

  const Traffic* traffic_;
  const Vehicle* vehicle_;
  std::size_t index_;
  std::size_t class_;
  std::span<double> staying_;   ///< By lane of the link.
  std::span<double> entering_;  ///< By lane of the next link.
};

}  // namespace crossway::traffic
