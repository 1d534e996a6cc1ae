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
constexpr double kLeastGateSpacing = 4;
constexpr double kMostOfStreet = 0.6;

/// Where an arm meets the ring. Angles grow in the direction of travel.
struct Gate {
  double angle = 0;
  Arm* arm = nullptr;
  JunctionId junction;
};

double lane_width(const scenario::Junction& roundabout) {
  return roundabout.roundabout_lanes == 1 ? kSingleLaneWidth : kLaneWidth;
}

double least_radius(const scenario::Junction& roundabout) {
  return kLeastIslandRadius + (roundabout.roundabout_lanes * lane_width(roundabout) / 2);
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
  const double least = least_radius(roundabout);
  if (roundabout.roundabout_radius < least) {
    throw InputError(roundabout.source, subject + " is too small for its lanes",
                     "give it a radius of at least " + metres(least));
  }
}

/// Where an arm reaches the middle of the ring. At or beyond its end, if it does not.
double ring_station(const Arm& arm, const scenario::Junction& roundabout) {
  double station = 0;
  // No step can overshoot, since a line leaves the centre no faster than it runs.
  for (double short_by = roundabout.roundabout_radius; short_by > 1e-6 && station < arm.street->axis.length();) {
    station += short_by;
    short_by = roundabout.roundabout_radius - distance(arm.at(station, 0).point.xy(), roundabout.position.xy());
  }
  return station;
}

bool has_room(const scenario::Junction& roundabout, std::span<Arm* const> arms) {
  std::vector<Vec2> gates;
  for (const Arm* arm : arms) {
    const double station = ring_station(*arm, roundabout);
    const Vec2 gate = arm->at(station, 0).point.xy();
    const auto is_near = [&](Vec2 other) { return distance(gate, other) < kLeastGateSpacing; };
    const bool is_loop = arm->street->start.junction == arm->street->end.junction;
    if (station > kMostOfStreet * arm->street->axis.length() / (is_loop ? 2 : 1) || std::ranges::any_of(gates, is_near))
      return false;
    gates.push_back(gate);
  }
  return true;
}

/// On a map, a ring shrinks to suit its roads. If none fits, the junction stays as it is.
bool fit_to_map(Plan& plan, JunctionId id, std::span<Arm* const> arms) {
  scenario::Junction fitted = *plan.nodes[id].described;
  fitted.roundabout_radius = std::max(fitted.roundabout_radius, least_radius(fitted));
  while (!has_room(fitted, arms)) {
    fitted.roundabout_radius -= 1;
    if (fitted.roundabout_radius < least_radius(fitted)) return false;
  }
  plan.nodes[id].described = &plan.fitted_roundabouts.emplace_back(std::move(fitted));
  return true;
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
  const double station = ring_station(arm, roundabout);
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

std::vector<Gate> find_gates(Plan& plan, JunctionId id, std::span<Arm* const> arms) {
  const scenario::Junction& roundabout = *plan.nodes[id].described;
  std::vector<Gate> gates;
  gates.reserve(arms.size() + 1);
  for (Arm* arm : arms) {
    cut_at_ring(*arm, roundabout);
    const Vec2 outwards = arm->at(0, 0).point.xy() - roundabout.position.xy();
    gates.push_back({.angle = std::atan2(outwards.y * plan.far_sign(), outwards.x), .arm = arm});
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
    if (i > 0) plan.nodes.add({.described = &roundabout, .is_irregular = plan.from_map()});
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

void expand(Plan& plan, JunctionId id, std::span<Arm* const> arms) {
  if (plan.from_map() && !fit_to_map(plan, id, arms)) return;
  const scenario::Junction& roundabout = *plan.nodes[id].described;
  check(roundabout);
  std::vector<Gate> gates = find_gates(plan, id, arms);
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
  Table<JunctionId, std::vector<Arm*>> arms(plan.nodes.size());
  for (Street& street : plan.streets) {
    if (!street.carries_vehicles()) continue;
    for (Arm* arm : {&street.start, &street.end}) arms[arm->junction].push_back(arm);
  }
  for (const JunctionId id : arms.ids()) {
    if (plan.nodes[id].described->control == scenario::Control::Roundabout) expand(plan, id, arms[id]);
  }
}

}  // namespace crossway::layout::roads
