#include "layout/roads/plan.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "layout/roads/mapped_lines.hpp"

namespace crossway::layout::roads {

bool Way::is_back() const { return this == &street->back; }

bool Way::carries_vehicles() const {
  return std::ranges::any_of(lanes, [](const scenario::Lane& lane) { return lane.allowed.any(); });
}

const Arm& Way::departure() const { return is_back() ? street->end : street->start; }

const Arm& Way::arrival() const { return is_back() ? street->start : street->end; }

Vec2 Arm::heading() const { return {std::cos(bearing), std::sin(bearing)}; }

bool Arm::is_end() const { return this == &street->end; }

const Way& Arm::way_in() const { return is_end() ? street->forward : street->back; }

const Way& Arm::way_out() const { return is_end() ? street->back : street->forward; }

Pose Arm::at(double station, double offset) const {
  const Path& axis = street->axis;
  return is_end() ? beside(axis, axis.length() - station, -offset).reversed() : beside(axis, station, offset);
}

Points Arm::line(double from, double to, double offset) const {
  const Path& axis = street->axis;
  const Points points =
      is_end() ? alongside(axis, axis.length() - from, axis.length() - to, -offset) : alongside(axis, from, to, offset);
  return street->is_mapped ? unfolded(points) : points;
}

double Arm::station_of(Vec2 point) const {
  const double along = street->axis.project(point);
  const double station = is_end() ? street->axis.length() - along : along;
  const Pose nearest = at(station, 0);
  return station + dot(point - nearest.point.xy(), nearest.heading);
}

Street& Plan::add_street(const scenario::Road& road, JunctionId from, JunctionId to) {
  Street& street = streets.emplace_back();
  street.forward = {.street = &street, .road = &road, .lanes = road.lanes};
  street.back = {.street = &street, .road = &road, .lanes = road.back_lanes};
  street.start = {.street = &street, .junction = from};
  street.end = {.street = &street, .junction = to};
  street.is_mapped = from_map();
  name_way(street.forward, road.id);
  return street;
}

void Plan::name_way(Way& way, std::string name) {
  way.name = std::move(name);
  if (!ways_by_name.emplace(way.name, &way).second) {
    throw InputError(way.road->source, "two roads are called " + in_quotes(way.name),
                     "give each road an id of its own");
  }
}

std::string metres(double length) {
  const long long tenths = std::llround(std::abs(length) * 10);
  return std::to_string(tenths / 10) + (tenths % 10 == 0 ? "" : "." + std::to_string(tenths % 10)) + " m";
}

}  // namespace crossway::layout::roads
