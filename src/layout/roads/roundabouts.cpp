#include <algorithm>
#include <cmath>
#include <numbers>

#include "layout/roads/passes.hpp"

namespace crossway::layout::roads {
namespace {

constexpr double kFullTurn = 2 * std::numbers::pi;
constexpr double kSingleLaneWidth = 5;  // Wider than a road's, since long vehicles cut the curve.
constexpr double kLaneWidth = 4.5;
constexpr double kLeastIslandRadius = 2;
constexpr double kRingSpeedLimit = 30 / 3.6;

/// Where an arm meets the ring. Angles grow in the direction of travel.
struct Gate {
  double angle = 0;
  Arm* arm = nullptr;
  JunctionId junction;
};

double lane_width(const scenario::Junction& roundabout) {
  return roundabout.roundabout_lanes == 1 ? kSingleLaneWidth : kLaneWidth;
}

void check(const scenario::Junction& roundabout) {
  const std::string subject = "roundabout " + in_quotes(roundabout.id);
  if (roundabout.movements || !roundabout.outline.empty()) {
    throw InputError(roundabout.source, subject + " has movements or an outline, but its ring is laid out for it",
                     "remove them, or describe the ring as roads of its own");
  }
  if (roundabout.roundabout_lanes < 1) {
    throw InputError(roundabout.source, subject + " has no lanes", "give it one or two");
  }
  const double least = kLeastIslandRadius + (roundabout.roundabout_lanes * lane_width(roundabout) / 2);
  if (roundabout.roundabout_radius < least) {
    throw InputError(roundabout.source, subject + " is too small for its lanes",
                     "give it a radius of at least " + metres(least));
  }
}

/// Ends an arm's axis at the middle of the ring.
void cut_at_ring(const Arm& arm, const scenario::Junction& roundabout) {
  Street& street = *arm.street;
  const std::string subject = "road " + in_quotes(street.road().id);
  if (street.drawn) {
    throw InputError(street.road().source,
                     subject + " has lane shapes, but ends at roundabout " + in_quotes(roundabout.id),
                     "remove the shapes, or describe the ring as roads of its own");
  }
  const double length = street.axis.length();
  double station = 0;
  // No step can overshoot, since a line leaves the centre no faster than it runs.
  for (double short_by = roundabout.roundabout_radius; short_by > 1e-6 && station < length;) {
    station += short_by;
    short_by = roundabout.roundabout_radius - distance(arm.at(station, 0).point.xy(), roundabout.position.xy());
  }
  if (station > length - 1) {
    throw InputError(street.road().source, subject + " lies inside roundabout " + in_quotes(roundabout.id),
                     "make the road longer or the roundabout's radius smaller");
  }
  street.axis = arm.is_end() ? street.axis.slice(0, length - station) : street.axis.slice(station, length);
}

Vec3 on_ring(const Plan& plan, const scenario::Junction& roundabout, double angle) {
  const Vec2 outwards{.x = std::cos(angle), .y = std::sin(angle) * plan.far_sign()};
  return roundabout.position + at_height(outwards * roundabout.roundabout_radius, 0);
}

std::vector<Gate> find_gates(Plan& plan, JunctionId id) {
  const scenario::Junction& roundabout = *plan.nodes[id].described;
  std::vector<Gate> gates;
  for (Street& street : plan.streets) {
    for (Arm* arm : {&street.start, &street.end}) {
      if (arm->junction != id || !street.carries_vehicles()) continue;
      cut_at_ring(*arm, roundabout);
      const Vec2 outwards = arm->at(0, 0).point.xy() - roundabout.position.xy();
      gates.push_back({.angle = std::atan2(outwards.y * plan.far_sign(), outwards.x), .arm = arm});
    }
  }
  std::ranges::stable_sort(gates, {}, &Gate::angle);
  // A ring of one link would follow itself.
  if (gates.size() == 1) gates.push_back({.angle = gates.front().angle + std::numbers::pi});
  return gates;
}

/// The first gate takes over the roundabout's own junction, so that its id still names one.
void add_junctions(Plan& plan, JunctionId id, std::vector<Gate>& gates) {
  const scenario::Junction& roundabout = *plan.nodes[id].described;
  for (std::size_t i = 0; i < gates.size(); ++i) {
    Gate& gate = gates[i];
    gate.junction = i == 0 ? id : plan.site().junctions.add({.name = roundabout.id + ".ring." + std::to_string(i)});
    if (i > 0) plan.nodes.add({.described = &roundabout});
    plan.nodes[gate.junction].in_ring = true;
    plan.site().junctions[gate.junction].position = on_ring(plan, roundabout, gate.angle);
    if (gate.arm != nullptr) gate.arm->junction = gate.junction;
  }
}

scenario::Road ring_road(const scenario::Junction& roundabout, std::span<const Gate> gates) {
  scenario::Road road{.source = roundabout.source, .speed_limit = 0, .in_roundabout = true};
  road.lanes.resize(static_cast<std::size_t>(roundabout.roundabout_lanes), {.width = lane_width(roundabout)});
  for (const Gate& gate : gates) {
    if (gate.arm == nullptr) continue;
    road.speed_limit = std::max(road.speed_limit, std::min(kRingSpeedLimit, gate.arm->street->road().speed_limit));
    road.pavement_width = std::max(road.pavement_width, gate.arm->street->road().pavement_width);
  }
  return road;
}

Path arc(const Plan& plan, const scenario::Junction& roundabout, double from, double to) {
  const int pieces = 1 + static_cast<int>((to - from) * roundabout.roundabout_radius);
  Points points;
  for (int i = 0; i <= pieces; ++i) points.push_back(on_ring(plan, roundabout, from + ((to - from) * i / pieces)));
  return Path(points);
}

void expand(Plan& plan, JunctionId id) {
  const scenario::Junction& roundabout = *plan.nodes[id].described;
  check(roundabout);
  std::vector<Gate> gates = find_gates(plan, id);
  add_junctions(plan, id, gates);
  for (std::size_t i = 0; i < gates.size(); ++i) {
    const bool last = i + 1 == gates.size();
    const Gate& next = gates[last ? 0 : i + 1];
    scenario::Road& road = plan.ring_roads.emplace_back(ring_road(roundabout, gates));
    road.id = roundabout.id + ".ring." + std::to_string(i);
    Street& street = plan.add_street(road, gates[i].junction, next.junction);
    street.in_ring = true;
    street.axis = arc(plan, roundabout, gates[i].angle, next.angle + (last ? kFullTurn : 0));
  }
}

}  // namespace

void expand_roundabouts(Plan& plan) {
  for (const JunctionId id : plan.nodes.ids()) {
    if (plan.nodes[id].described->control == scenario::Control::Roundabout) expand(plan, id);
  }
}

}  // namespace crossway::layout::roads
