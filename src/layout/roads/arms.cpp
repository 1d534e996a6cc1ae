#include <algorithm>
#include <cmath>

#include "layout/roads/passes.hpp"
#include "layout/roads/shapes.hpp"

namespace crossway::layout::roads {
namespace {

constexpr double kBearingStation = 3;

/// A drawn street that meets streets which are not needs an axis too. Its first lane gives it one.
void infer_axis(const Plan& plan, Street& street) {
  const Way& way = street.forward.lanes.empty() ? street.back : street.forward;
  const Path lane = repaired_lane(plan, way, way.lanes.front().shape);
  Points points = alongside(lane, 0, lane.length(), -way.offsets.front());
  if (way.is_back()) std::ranges::reverse(points);
  const Path drawn(points);
  const auto reach_junction = [&](Arm& arm, const Pose& inwards) {
    const Vec2 position = plan.site().junctions[arm.junction].position.xy();
    arm.mouth = std::max(0.0, dot(position - inwards.point.xy(), inwards.heading));
    return inwards.moved(arm.mouth).point;
  };
  points.insert(points.begin(), reach_junction(street.start, start_of(drawn).reversed()));
  points.push_back(reach_junction(street.end, end_of(drawn)));
  street.axis = Path(points);
}

double bearing_of(const Plan& plan, const Arm& arm) {
  const double station = std::max(arm.mouth, std::min(kBearingStation, arm.street->axis.length()));
  const Vec2 outwards = arm.at(station, 0).point.xy() - plan.site().junctions[arm.junction].position.xy();
  return std::atan2(outwards.y, outwards.x);
}

}  // namespace

void gather_arms(Plan& plan) {
  Table<JunctionId, char> has_geometry(plan.nodes.size());
  for (const Street& street : plan.streets) {
    if (!street.drawn) has_geometry[street.start.junction] = has_geometry[street.end.junction] = 1;
  }
  for (Street& street : plan.streets) {
    for (Arm* arm : {&street.start, &street.end}) {
      if (has_geometry[arm->junction] == 0 || !street.carries_vehicles()) continue;
      if (street.axis.points().empty()) infer_axis(plan, street);
      arm->bearing = bearing_of(plan, *arm);
      plan.nodes[arm->junction].arms.push_back(arm);
    }
  }
  for (Node& node : plan.nodes) std::ranges::stable_sort(node.arms, {}, &Arm::bearing);
}

}  // namespace crossway::layout::roads
