#pragma once

// Small networks, and ways to ask about what is built from them.

#include <algorithm>
#include <cmath>
#include <numbers>
#include <stdexcept>
#include <string>
#include <vector>

#include "layout/draft.hpp"

namespace crossway {

using Names = std::vector<std::string>;

inline scenario::Road two_way(const std::string& id, const std::string& from, const std::string& to,
                              std::size_t lanes) {
  return {.id = id,
          .source = {.file = "site.toml", .line = 7},
          .from = from,
          .to = to,
          .lanes = std::vector<scenario::Lane>(lanes),
          .back_lanes = std::vector<scenario::Lane>(lanes)};
}

/// Junction "X" at the origin, and roads "A", "B"... that lead to it from 100 m away, at angles from east in degrees.
inline Scenario star(const std::vector<double>& angles, std::size_t lanes = 1) {
  Scenario scenario;
  scenario.junctions.push_back({.id = "X", .source = {.file = "site.toml", .line = 3}});
  for (const double degrees : angles) {
    const std::string name(1, static_cast<char>('A' + scenario.roads.size()));
    const double angle = degrees * std::numbers::pi / 180;
    scenario.junctions.push_back(
        {.id = "end" + name, .position = {.x = 100 * std::cos(angle), .y = 100 * std::sin(angle)}});
    scenario.roads.push_back(two_way(name, "end" + name, "X", lanes));
  }
  return scenario;
}

/// "A" comes from the east, "B" from the north, "C" from the west and "D" from the south.
inline Scenario crossroads(std::size_t lanes = 2) {
  Scenario scenario = star({0, 90, 180, 270}, lanes);
  scenario.junctions[0].crosswalk_width = 4;
  for (scenario::Road& road : scenario.roads) road.pavement_width = 2;
  return scenario;
}

inline Site build(const Scenario& scenario) {
  layout::Draft draft{.scenario = &scenario};
  layout::build_roads(draft);
  return draft.site;
}

/// The message with which a scenario is refused.
inline std::string refusal(const Scenario& scenario) {
  try {
    build(scenario);
  } catch (const InputError& error) {
    return error.what();
  }
  return "not refused";
}

inline const Track& track(const Site& site, std::string_view name) {
  const auto found = std::ranges::find(site.tracks, name, &Track::name);
  if (found == site.tracks.end()) throw std::out_of_range("no track " + std::string(name));
  return *found;
}

inline Names sorted_names(const Site& site, const std::vector<TrackId>& tracks) {
  Names names;
  for (const TrackId id : tracks) names.push_back(site.tracks[id].name);
  std::ranges::sort(names);
  return names;
}

/// The lanes that a lane leads to.
inline Names targets(const Site& site, const std::string& lane) {
  std::vector<TrackId> lanes;
  for (const TrackId exit : track(site, lane).exits) lanes.push_back(site.tracks[exit].to);
  return sorted_names(site, lanes);
}

inline double gap_between(const Path& a, const Path& b) {
  double least = kForever;
  for (const Vec3& point : a.points()) least = std::min(least, distance(point.xy(), b.at(b.project(point.xy())).xy()));
  return least;
}

/// The largest change of direction from one segment to the next, in degrees, along tracks that follow each other.
inline double sharpest_kink(const Site& site, const Track& movement) {
  std::vector<Vec3> points = site.tracks[movement.from].path.points();
  for (const Path* path : {&movement.path, &site.tracks[movement.to].path}) {
    points.insert(points.end(), path->points().begin(), path->points().end());
  }
  points = Path(points).points();
  double sharpest = 0;
  for (std::size_t i = 2; i < points.size(); ++i) {
    const Vec2 before = (points[i - 1] - points[i - 2]).xy();
    const Vec2 after = (points[i] - points[i - 1]).xy();
    sharpest = std::max(sharpest, std::abs(std::atan2(cross(before, after), dot(before, after))));
  }
  return sharpest * 180 / std::numbers::pi;
}

}  // namespace crossway
