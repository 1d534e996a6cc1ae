#include <algorithm>
#include <cmath>

#include "layout/roads/corners.hpp"
#include "layout/roads/passes.hpp"

namespace crossway::layout::roads {
namespace {

constexpr double kLeastLaneLength = 0.1;
constexpr double kShortLaneLength = 2;  // Corners shrink rather than leave less.
constexpr double kRoomForACar = 6;
constexpr double kShortestTaper = 2;
constexpr double kMostForTaper = 0.15;  // Of a street's length.
constexpr double kSqueezedLane = 0.5;
constexpr double kMostGrowth = 15;
constexpr double kMostAddedGrade = 0.04;  // On a map's street, by levelling its junctions.

double needed(const Arm& arm) { return arm.least + arm.setback; }
double wanted(const Arm& arm) { return std::max(arm.clear + arm.setback, arm.turn_from); }
double spare(const Street& street) { return street.axis.length() - needed(street.start) - needed(street.end); }

[[noreturn]] void refuse(const Plan& plan, const Street& street) {
  const scenario::Road& road = street.road();
  if (street.in_ring) {
    throw InputError(road.source,
                     "two roads meet roundabout " + in_quotes(plan.nodes[street.start.junction].described->id) +
                         " too close together to leave room for its ring",
                     "give it a larger radius, or spread the roads further apart");
  }
  throw InputError(road.source,
                   "road " + in_quotes(road.id) + " has no room for its lanes: it is " + metres(street.axis.length()) +
                       " long, and overlaps other roads for " + metres(street.start.least) + " at " +
                       in_quotes(road.from) + " and " + metres(street.end.least) + " at " + in_quotes(road.to),
                   "move its junctions apart or make them one, or widen the angle between the roads that meet there");
}

void give_up_crosswalks(const Plan& plan, Street& street) {
  for (Arm* arm : {&street.start, &street.end}) {
    if (arm->has_crosswalk && !street.is_mapped) {
      plan.site().warnings.push_back("road " + in_quotes(street.road().id) + " is too short for a crosswalk at " +
                                     in_quotes(plan.nodes[arm->junction].described->id));
    }
    arm->has_crosswalk = false;
    arm->setback = 0;
  }
}

/// A stub that ends within its junction grows until it is out of it.
void lengthen_stub(const Plan& plan, Street& street) {
  for (const Arm* arm : {&street.start, &street.end}) {
    const double lack = wanted(street.start) + wanted(street.end) + kRoomForACar - street.axis.length();
    if (lack <= 0 || plan.nodes[arm->junction].arms.size() != 1) continue;
    Points points = street.axis.points();
    points.insert(arm->is_end() ? points.end() : points.begin(), arm->at(-std::min(lack, kMostGrowth), 0).point);
    street.axis = Path(points);
  }
}

/// Leaves a scrap of lane between junctions that overlap. Conflict zones keep their traffic apart.
void squeeze(Street& street) {
  const double length = street.axis.length();
  const double room = length - std::min(kSqueezedLane, length / 2);
  const double asked = street.start.least + street.end.least;
  if (asked <= room) return;
  for (Arm* arm : {&street.start, &street.end}) arm->least *= room / asked;
}

/// A map starts a new road wherever a lane is added. Its taper must leave some of that lane to queue in.
void shorten_tapers(const Plan& plan, Street& street) {
  for (Arm* arm : {&street.start, &street.end}) {
    if (plan.nodes[arm->junction].arms.size() != 2) continue;
    arm->clear = std::min(arm->clear, arm->least + std::max(kShortestTaper, kMostForTaper * street.axis.length()));
    arm->turn_from = std::min(arm->turn_from, arm->clear);
  }
}

void fit(const Plan& plan, Street& street) {
  if (street.is_mapped) {
    lengthen_stub(plan, street);
    shorten_tapers(plan, street);
  }
  if (spare(street) < kShortLaneLength) give_up_crosswalks(plan, street);
  if (street.is_mapped) {
    squeeze(street);
  } else if (spare(street) < kLeastLaneLength) {
    refuse(plan, street);
  }
  const double available =
      spare(street) - std::min(street.is_mapped ? kRoomForACar : kShortLaneLength, spare(street) / 2);
  const double asked = wanted(street.start) - needed(street.start) + wanted(street.end) - needed(street.end);
  const double share = asked > available ? available / asked : 1;
  for (Arm* arm : {&street.start, &street.end}) {
    arm->mouth = std::lerp(needed(*arm), wanted(*arm), share);
    arm->clear = std::lerp(arm->least, arm->clear, share);
    arm->turn_from = std::min(std::max(arm->turn_from, arm->clear), arm->mouth);
  }
}

/// Holds the axis at its junctions' heights up to the mouths, so that movements which cross do so at one height.
void level(const Plan& plan, Street& street) {
  const double length = street.axis.length();
  const Path between = street.axis.slice(street.start.mouth, length - street.end.mouth);
  const auto lift = [&](const Arm& arm) {
    const double height = plan.site().junctions[arm.junction].position.z;
    return plan.nodes[arm.junction].arms.size() > 2 ? height - arm.at(arm.mouth, 0).point.z : 0;
  };
  const double both = std::abs(lift(street.start)) + std::abs(lift(street.end));
  if (both == 0) return;
  const double share = street.is_mapped ? std::min(1.0, kMostAddedGrade * between.length() / both) : 1;
  const double at_start = share * lift(street.start);
  const double at_end = share * lift(street.end);

  const auto levelled = [&](const Arm& arm, double from, double to) {
    Points points = street.axis.slice(from, to).points();
    if (plan.nodes[arm.junction].arms.size() < 3) return points;
    for (Vec3& point : points) point.z = std::lerp(point.z, plan.site().junctions[arm.junction].position.z, share);
    return points;
  };
  Points points = levelled(street.start, 0, street.start.mouth);
  for (std::size_t i = 0; i < between.points().size(); ++i) {
    const double rise = std::lerp(at_start, at_end, between.stations()[i] / between.length());
    points.push_back(between.points()[i] + Vec3{.z = rise});
  }
  append(points, levelled(street.end, length - street.end.mouth, length));
  street.axis = Path(points);
}

/// A corner ends within the room that its arms got. One that is no street corner takes all of it, to be gentle.
void settle_corners(const Node& node) {
  for (std::size_t i = 0; i < node.arms.size(); ++i) {
    const Corner corner = corner_after(node, i);
    const bool gentle = corner.is_flat() || node.arms.size() == 2;
    Arm& first = *corner.first;
    Arm& second = *corner.second;
    const double excess = std::max({0.0, first.left.corner - first.clear, second.right.corner - second.clear});
    first.left.corner = gentle ? first.clear : std::max(0.0, first.left.corner - excess);
    second.right.corner = gentle ? second.clear : std::max(0.0, second.right.corner - excess);
    if (!corner.is_nose()) continue;
    // Turns to the far side start at the nose.
    first.left.corner = first.turn_from;
    second.right.corner = second.turn_from;
  }
}

}  // namespace

void trim_streets(Plan& plan) {
  for (Street& street : plan.streets) {
    if (street.drawn) {
      for (Arm* arm : {&street.start, &street.end})
        arm->turn_from = arm->clear = std::max(0.0, arm->mouth - arm->setback);
    } else {
      fit(plan, street);
      level(plan, street);
    }
  }
  for (const Node& node : plan.nodes) settle_corners(node);
}

}  // namespace crossway::layout::roads
