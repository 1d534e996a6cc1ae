// Where vehicles, walkers and autopilots can go.

#include <algorithm>
#include <array>
#include <cmath>

#include "scenery/footways.hpp"
#include "serve/overlays/drawings.hpp"
#include "site/physical.hpp"

namespace crossway::serve {
namespace {

constexpr double kPoint = 0.55;
constexpr double kFork = 0.9;
constexpr double kCourseSpacing = 5;

Vec3 place_of(const Waypoint& waypoint) { return waypoint.position + Vec3{.z = scenery::Footing::kPavingHeight}; }

Path path_of(const Site& site, const Walkway& walkway) {
  return straight_path(place_of(site.waypoints[walkway.from]), place_of(site.waypoints[walkway.to]));
}

std::vector<const Course*> courses_of(const Site& site) {
  std::vector<const Course*> courses;
  if (!site.physical) return courses;
  for (const Course& course : site.physical->courses) courses.push_back(&course);
  return courses;
}

void add_lane_graph(const Site& site, Drawing& drawing) {
  for (const Track& lane : site.tracks) {
    if (!lane.is_lane()) continue;
    const bool forks = lane.exits.size() > 1;
    const Path open = lane.path.slice(lane.opens_at, lane.length());
    drawing.add_line(open.points(), Drawing::kThin, Ink::Waypoint);
    drawing.add_dot(lane.path.at(lane.opens_at), kPoint, Ink::Waypoint);
    for (const TrackId exit : lane.exits) {
      drawing.add_line(site.tracks[exit].path.points(), Drawing::kThin, forks ? Ink::Branch : Ink::Waypoint);
    }
    drawing.add_dot(lane.path.at(lane.length()), forks ? kFork : kPoint, forks ? Ink::Branch : Ink::Waypoint);
  }
}

void add_walk_graph(const Site& site, Drawing& drawing) {
  for (const WalkwayId id : site.walkways.ids()) {
    const Walkway& walkway = site.walkways[id];
    const bool goes_on = site.waypoints[walkway.from].next == id;
    drawing.add_line(path_of(site, walkway).points(), Drawing::kThin, goes_on ? Ink::Waypoint : Ink::Branch);
  }
  for (const Waypoint& waypoint : site.waypoints) {
    const bool forks = !waypoint.branches.empty();
    drawing.add_dot(place_of(waypoint), forks ? kFork : kPoint, forks ? Ink::Branch : Ink::Waypoint);
  }
}

}  // namespace

Drawing draw_lanes(const Site& site) {
  Drawing drawing;
  for (const Track& track : site.tracks) {
    if (track.is_lane()) {
      drawing.add_way(track.path.slice(track.opens_at, track.length()), Ink::Lane);
    } else if (track.role != Track::Role::Entry) {
      drawing.add_way(track.path, Ink::Movement);
    }
  }
  // A walkway is walked either way, so it gets no arrows.
  for (const Walkway& walkway : site.walkways) {
    drawing.add_line(path_of(site, walkway).points(), Drawing::kBold, Ink::Walkway);
  }
  for (const Course* course : courses_of(site)) drawing.add_way(course->path, Ink::Course);
  return drawing;
}

Drawing draw_waypoints(const Site& site) {
  Drawing drawing;
  add_lane_graph(site, drawing);
  add_walk_graph(site, drawing);
  for (const Course* course : courses_of(site)) {
    const Path& path = course->path;
    drawing.add_line(path.points(), Drawing::kThin, Ink::Course);
    const int count = std::max(1, static_cast<int>(std::ceil(path.length() / kCourseSpacing)));
    for (int i = 0; i <= count; ++i) drawing.add_dot(path.at(i * path.length() / count), kPoint, Ink::Course);
  }
  return drawing;
}

}  // namespace crossway::serve
