#include <algorithm>
#include <cmath>

#include "layout/roads/passes.hpp"
#include "layout/roads/shapes.hpp"

namespace crossway::layout::roads {
namespace {

constexpr double kBearingStation = 3;
constexpr double kIrregularChord = 10;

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

double bearing_of(Vec2 direction) { return std::atan2(direction.y, direction.x); }

/// Arms that do not cross leave a circle round all their starts in the order in which they lie.
void survey_irregular(Node& node) {
  Vec2 middle;
  for (const Arm* arm : node.arms)
    middle = middle + (arm->at(0, 0).point.xy() * (1.0 / static_cast<double>(node.arms.size())));
  for (const Arm* arm : node.arms) node.spread = std::max(node.spread, distance(arm->at(0, 0).point.xy(), middle));
  for (Arm* arm : node.arms) {
    const Vec2 start = arm->at(0, 0).point.xy();
    const Vec2 heading = unit(arm->at(std::min(kIrregularChord, arm->street->axis.length() / 2), 0).point.xy() - start);
    arm->bearing = bearing_of(heading);
    arm->origin = {dot(heading, start - middle), cross(heading, start - middle)};
    const double radius = node.spread + kIrregularChord;
    const double station = std::sqrt((radius * radius) - (arm->origin.y * arm->origin.y)) - arm->origin.x;
    const double on_street = std::min(station, arm->street->axis.length() / 2);
    arm->place = bearing_of(arm->at(on_street, 0).moved(station - on_street).point.xy() - middle);
  }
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
      arm->place = arm->bearing = bearing_of(plan, *arm);
      plan.nodes[arm->junction].arms.push_back(arm);
    }
  }
  for (Node& node : plan.nodes) {
    if (node.is_irregular) survey_irregular(node);
    std::ranges::stable_sort(node.arms, {}, &Arm::place);
  }
}

}  // namespace crossway::layout::roads
