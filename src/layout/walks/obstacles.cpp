#include <algorithm>
#include <cmath>

#include "layout/walks/steps.hpp"
#include "scenario/names.hpp"

namespace crossway::layout::walks {
namespace {

constexpr double kLeastGap = 0.6;
constexpr double kLongestLanding = 3;
constexpr double kHeadroom = 2;

/// The centre line of a walkway, with a crossing's landings.
Segment ground_of(const Site& site, const Walkway& walkway) {
  const Segment line{.from = site.waypoints[walkway.from].position, .to = site.waypoints[walkway.to].position};
  if (!walkway.crossing) return line;
  const Span landings = site.crossings[walkway.crossing].landings;
  return {.from = line.at(landings.from / walkway.length), .to = line.at(landings.to / walkway.length)};
}

double gap_to(const Obstacle& obstacle, const Segment& line) {
  return is_round(obstacle.kind) ? line.distance_to(obstacle.box.centre) - obstacle.box.half_width
                                 : gap_between(line, obstacle.box, kForever);
}

bool reaches(const Obstacle& obstacle, const Site& site, const Walkway& walkway) {
  const Segment line = ground_of(site, walkway);
  const double height = line.at(line.share_nearest(obstacle.box.centre)).z;
  if (height > obstacle.ground + std::max(obstacle.height, kOneFloor) || height < obstacle.ground - kHeadroom)
    return false;
  if (walkway.crossing) return overlap_depth(box_along(line, walkway.width), obstacle.box) > 0;
  return gap_to(obstacle, line) < walkway.width / 2;
}

std::array<Vec3, 4> outline_of(const Obstacle& obstacle, const Frame& frame) {
  Box box = obstacle.box;
  if (is_round(obstacle.kind)) box.axis = frame.axis;
  return corners_of(box);
}

/// The widest gap across a walkway beside one of its obstacles.
double widest_gap(const Site& site, const Walkway& walkway, const Obstacle& obstacle) {
  const Frame frame{.origin = site.waypoints[walkway.from].position.xy(), .axis = walkway.direction};
  const double half = walkway.width / 2;
  const auto along = frame.along(outline_of(obstacle, frame), {.from = -half, .to = half});
  if (!along || along->to < 0 || along->from > walkway.length) return walkway.width;
  std::vector<Span> blocked{{.from = half, .to = kForever}};
  for (const ObstacleId other : walkway.obstacles) {
    const Span beside{.from = along->from - (kLeastGap / 2), .to = along->to + (kLeastGap / 2)};
    if (const auto across = frame.across(outline_of(site.obstacles[other], frame), beside)) blocked.push_back(*across);
  }
  std::ranges::stable_sort(blocked, {}, &Span::from);
  double widest = 0;
  double free_from = -half;
  for (const Span span : blocked) {
    widest = std::max(widest, std::min(span.from, half) - free_from);
    free_from = std::max(free_from, span.to);
  }
  return widest;
}

}  // namespace

void list_obstacles(Work& work) {
  Site& site = work.site();
  if (site.obstacles.empty()) return;
  double widest = 0;
  for (const Walkway& walkway : site.walkways) widest = std::max(widest, walkway.width);
  for (const ObstacleId id : site.obstacles.ids()) {
    const Obstacle& obstacle = site.obstacles[id];
    const Vec3 centre = at_height(obstacle.box.centre, obstacle.ground);
    const double reach = obstacle.box.half_length + obstacle.box.half_width + (widest / 2) + kLongestLanding;
    for (const EdgeId edge : work.sketch.edges_near({.from = centre, .to = centre}, reach)) {
      Walkway& walkway = site.walkways[work.walkway_of[edge]];
      if (reaches(obstacle, site, walkway)) walkway.obstacles.push_back(id);
    }
    if (work.hazards.is_carriageway(centre)) {
      work.note("obstacles that stand in a road do not stop vehicles", obstacle.name);
    }
  }
  for (const EdgeId edge : work.sketch.all_edges()) {
    const Walkway& walkway = site.walkways[work.walkway_of[edge]];
    for (const ObstacleId id : walkway.obstacles) {
      if (widest_gap(site, walkway, site.obstacles[id]) > kLeastGap - 1e-6) continue;
      throw InputError(work.scenario().obstacles[id.index].source,
                       "obstacle " + in_quotes(site.obstacles[id].name) + " leaves no gap of 0.6 m on " +
                           in_quotes(work.sketch.line_of(edge).name),
                       "move it to one side, make it smaller, or widen the path");
    }
  }
}

}  // namespace crossway::layout::walks
