#include <algorithm>
#include <cmath>
#include <map>

#include "edit/paths/ops.hpp"
#include "scenario/physical.hpp"
#include "site/physical.hpp"

namespace crossway::edit::paths {
namespace {

constexpr double kSpacing = 2;
constexpr double kMostPointsOnALine = 4000;
constexpr double kCoursePickWidth = 3;
/// From its waypoint, so that both can be picked.
constexpr Vec2 kBesideWaypoint{2, 2};

/// A place on a way's middle line, and the way's width there.
struct Station {
  Vec3 at;
  Vec2 along;
  double width = kForever;
};

/// A footpath that has heights of its own keeps them, above the terrain if it is draped on that.
Vec3 settled(const Model& model, Vec3 point) {
  const auto& physical = model.scenario->physical;
  const bool is_draped = physical && physical->terrain && physical->terrain->drape;
  return point.z == 0 || is_draped ? model.on_ground(point.xy()) + Vec3{.z = point.z} : point;
}

void add_leg(std::vector<Station>& stations, const Model& model, const Station& from, const Station& to) {
  const Vec3 start = from.at;
  const double length = distance(start.xy(), to.at.xy());
  const bool is_level = !model.site->physical || model.site->physical->terrain.is_plain();
  const int pieces = is_level ? 1 : static_cast<int>(std::clamp(std::ceil(length / kSpacing), 1.0, kMostPointsOnALine));
  const Vec2 along = unit(to.at.xy() - start.xy());
  for (int i = 0; i <= pieces; ++i) {
    const double share = static_cast<double>(i) / pieces;
    stations.push_back(
        {.at = mix(start, to.at, share), .along = along, .width = std::lerp(from.width, to.width, share)});
  }
}

std::vector<Station> stations_of(const Course& course) {
  const Path& path = course.path;
  const int pieces = static_cast<int>(std::clamp(std::ceil(path.length() / kSpacing), 1.0, kMostPointsOnALine));
  std::vector<Station> stations;
  stations.reserve(pieces + 1);
  for (int i = 0; i <= pieces; ++i) {
    const double s = path.length() * i / pieces;
    stations.push_back({.at = at_height(path.at(s).xy(), 0),
                        .along = path.direction_at(s),
                        .width = course.widths.empty() ? kForever : course.widths[path.segment_at(s)]});
  }
  return stations;
}

/// The middle line, and the edges wherever it has a width.
void add_lines(Outline& outline, const Model& model, Line middle, const std::vector<Station>& stations) {
  for (const double side : {-0.5, 0.5}) {
    bool goes_on = false;
    for (const Station& station : stations) {
      const bool has_width = std::isfinite(station.width);
      if (has_width && !goes_on) outline.lines.push_back({.ref = middle.ref, .role = "width"});
      goes_on = has_width;
      if (!has_width) continue;
      const Vec3 edge = station.at + at_height(left_of(station.along) * (side * station.width), 0);
      outline.lines.back().points.push_back(settled(model, edge));
    }
  }
  for (const Station& station : stations) {
    const Vec3 point = settled(model, station.at);
    if (middle.points.empty() || distance(middle.points.back().xy(), point.xy()) > 1e-3) middle.points.push_back(point);
  }
  if (middle.points.size() > 1) outline.lines.push_back(std::move(middle));
}

std::map<std::string, Station> outline_footpaths(const Model& model, Outline& outline) {
  const std::vector<Way> ways = ways_of(model.document, kFootpath);
  std::map<std::string, Station> waypoints;
  for (const Way& way : ways) {
    for (std::size_t i = 0; i < way.points.size(); ++i) {
      waypoints[way.points[i].name] = {.at = way.points[i].at, .width = *way.width_at(i)};
      outline.handles.push_back({.ref = way.part(i), .role = "waypoint", .at = settled(model, way.points[i].at)});
    }
  }
  for (const Way& way : ways) {
    std::vector<Station> stations;
    for (std::size_t i = 0; i < way.points.size(); ++i) {
      const Station here = waypoints[way.points[i].name];
      if (i < way.legs()) add_leg(stations, model, here, waypoints[way.points[(i + 1) % way.points.size()].name]);
      for (const std::string& name : way.points[i].branches()) {
        const double width = std::min(here.width, waypoints[name].width);
        std::vector<Station> branch;
        add_leg(branch, model, {.at = here.at, .width = width}, {.at = waypoints[name].at, .width = width});
        add_lines(outline, model, {.ref = way.part(i), .role = "branch", .width = width, .arrows = true}, branch);
      }
    }
    add_lines(outline, model, {.ref = way.ref, .role = "footpath", .width = *way.width, .arrows = true}, stations);
  }
  return waypoints;
}

void outline_courses(const Model& model, Outline& outline) {
  const std::vector<Way> ways = ways_of(model.document, kCourse);
  const auto add = [&](const Ref& ref, const char* role, std::size_t course) {
    add_lines(outline, model, {.ref = ref, .role = role, .width = kCoursePickWidth, .arrows = true},
              stations_of(model.site->physical->courses[CourseId(course)]));
  };
  std::size_t branch = ways.size();
  for (const Way& way : ways) {
    add(way.ref, "course", way.index);
    for (std::size_t i = 0; i < way.points.size(); ++i) {
      outline.handles.push_back(
          {.ref = way.part(i), .role = "coursePoint", .at = model.on_ground(way.points[i].at.xy())});
      for (std::size_t left = way.points[i].branches().size(); left > 0; --left) add(way.part(i), "branch", branch++);
    }
  }
}

}  // namespace

void outline_paths(const Model& model, Outline& outline) {
  const std::map<std::string, Station> waypoints = outline_footpaths(model, outline);
  outline_courses(model, outline);
  const Site& site = *model.site;
  const std::vector<std::string> ids = model.document.ids("spawner");
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const std::vector<WalkwayId>& start_on = site.walker_groups[WalkerGroupId(i)].start_on;
    const Walkway& walkway = site.walkways[start_on[start_on.size() / 2]];
    Vec3 at = mix(site.waypoints[walkway.from].position, site.waypoints[walkway.to].position, 0.3);
    const std::vector<std::string>& on = model.scenario->spawners[i].on;
    if (!on.empty() && waypoints.contains(on.front())) {
      at = settled(model, waypoints.at(on.front()).at + at_height(kBesideWaypoint, 0));
    }
    outline.handles.push_back({.ref = {.kind = "spawner", .id = ids[i]}, .role = "spawner", .at = at});
  }
}

}  // namespace crossway::edit::paths
