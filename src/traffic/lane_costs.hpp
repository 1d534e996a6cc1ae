#pragma once

// Which lane serves a route best, looking several junctions ahead. Costs are in about seconds.

#include <array>
#include <vector>

#include "site/lane_changes.hpp"
#include "traffic/traffic.hpp"

namespace crossway::traffic {

/// The cost of missing a turn of the route.
constexpr double kMissedTurn = 1e4;

/// Whether it is baked for the track and allowed there, and no closure is in the way.
bool may_use(const Traffic& traffic, const Vehicle& vehicle, TrackId track);

/// Of a lane of the link at `route_index`.
inline ChangeSpans change_spans_on(const Traffic& traffic, const Vehicle& vehicle, std::size_t route_index,
                                   TrackId lane) {
  return {.shares = traffic.atlas.charts(vehicle.type)[vehicle.route[route_index].index].change_spans,
          .length = traffic.tracks[lane].length,
          .shortest_change = traffic.size(vehicle).shortest_lane_change()};
}

/// Where a vehicle may first be on a lane.
inline double opens_for(const Traffic& traffic, const Vehicle& vehicle, TrackId lane) {
  return traffic.facts(vehicle, lane).opens_late ? opens_at(*traffic.site, lane, vehicle.size) : 0;
}

/// What to do on one link, from one lane and position.
struct LaneAdvice {
  double cost = kForever;
  int target = 0;           ///< The lane to be in next: for a stop, or else at the link's end.
  double until = kForever;  ///< The position by which to be in it.
};

/// The costs of the lanes of one link of a vehicle's route.
class LaneCosts {
 public:
  struct Way {
    TrackId movement;  ///< None if the route cannot go on from this lane.
    TrackId to;
    bool has_choice = false;  ///< Several exits of the lane lead to the route's next link.
  };

  LaneCosts(const Traffic& traffic, const Vehicle& vehicle, std::size_t route_index);
  LaneCosts(const LaneCosts&) = delete;
  LaneCosts(LaneCosts&&) = delete;
  LaneCosts& operator=(const LaneCosts&) = delete;
  LaneCosts& operator=(LaneCosts&&) = delete;
  ~LaneCosts() = default;

  /// The cost of the rest of the trip from the end of a lane; infinite if the route cannot go on from it.
  [[nodiscard]] double from_end_of(int lane) const { return staying_[lane]; }
  [[nodiscard]] LaneAdvice advise(int lane, double position) const { return advise(index_, lane, position); }
  /// Likewise, leaving stops aside.
  [[nodiscard]] LaneAdvice best_end(int lane, double position) const { return best_end(index_, lane, position); }
  [[nodiscard]] Way best_way(int lane) const;

 private:
  static constexpr std::size_t kUsualLanes = 8;

  [[nodiscard]] const LaneChart& chart(std::size_t index) const { return charts_[vehicle_->route[index].index]; }
  [[nodiscard]] LinkId link_after(std::size_t index) const {
    return index + 1 < vehicle_->route.size() ? vehicle_->route[index + 1] : LinkId();
  }
  [[nodiscard]] bool avoids(std::size_t index, TrackId lane) const;
  void price_staying(std::size_t index);
  void price_entering(std::size_t index);
  [[nodiscard]] double change_cost(std::size_t index, int from, int to, Span part) const;
  [[nodiscard]] LaneAdvice advise(std::size_t index, int lane, double position) const;
  [[nodiscard]] LaneAdvice best_end(std::size_t index, int lane, double position) const;

  const Traffic* traffic_;
  const Vehicle* vehicle_;
  std::size_t index_;
  const LaneChart* charts_;
  std::array<double, 2 * kUsualLanes> usual_{};
  std::vector<double> wide_;                        ///< In its place, on a site with wider roads.
  double* staying_ = usual_.data();                 ///< By lane of the link.
  double* entering_ = usual_.data() + kUsualLanes;  ///< By lane of the next link.
};

}  // namespace crossway::traffic
