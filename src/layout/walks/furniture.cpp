#include <algorithm>
#include <cmath>

#include "layout/plots.hpp"
#include "layout/walks/steps.hpp"
#include "layout/walks/walks.hpp"
#include "scenario/names.hpp"

namespace crossway::layout {
namespace {

constexpr double kLeastFloorArea = 0.01;
constexpr double kLongestWall = 5000;
constexpr double kHeadroom = 4;
/// Beyond this, two one-way roads each need a crosswalk of their own.
constexpr double kWidestGap = 20;

/// Empty for an outline that will do.
std::string_view fault_of(const std::vector<Vec3>& outline) {
  for (std::size_t i = 0; i < outline.size(); ++i) {
    if (walks::side_of(outline, i).length() > kLongestWall) return "has a side of more than 5 km";
    for (std::size_t j = i + 2; j + (i == 0 ? 1 : 0) < outline.size(); ++j) {
      if (crossing_share(walks::side_of(outline, i), walks::side_of(outline, j))) return "crosses itself";
    }
  }
  return std::abs(walks::signed_area(outline)) < kLeastFloorArea ? "encloses nothing" : "";
}

std::vector<Vec3> box_round(const std::vector<Vec3>& outline) {
  const auto [west, east] = std::ranges::minmax(outline, {}, &Vec3::x);
  const auto [south, north] = std::ranges::minmax(outline, {}, &Vec3::y);
  const auto corners = walks::corners_of({.centre = {(west.x + east.x) / 2, (south.y + north.y) / 2},
                                          .half_length = std::max(1.0, east.x - west.x) / 2,
                                          .half_width = std::max(1.0, north.y - south.y) / 2},
                                         west.z);
  return {corners.begin(), corners.end()};
}

Building building_of(const scenario::Building& given, bool makes_do) {
  Building building{.name = given.id, .outline = Path(given.outline).points(), .height = given.height};
  std::vector<Vec3>& outline = building.outline;
  if (outline.size() > 1 && outline.front().xy() == outline.back().xy()) outline.pop_back();
  if (const std::string_view fault = fault_of(outline); !fault.empty()) {
    if (!makes_do || outline.empty()) {
      throw InputError(given.source, "the outline of building " + in_quotes(given.id) + " " + std::string(fault),
                       "list its corners in order round it, in metres");
    }
    outline = box_round(outline);
  }
  if (walks::signed_area(outline) < 0) std::ranges::reverse(outline);
  return building;
}

void warn_if_on_road(Site& site, const Building& building, const Source& source) {
  const auto [west, east] = std::ranges::minmax(building.outline, {}, &Vec3::x);
  const auto is_through = [&](const Track& track) {
    for (std::size_t i = 1; i < track.path.points().size(); ++i) {
      const walks::Segment piece{track.path.points()[i - 1], track.path.points()[i]};
      if (std::max(piece.from.x, piece.to.x) < west.x || std::min(piece.from.x, piece.to.x) > east.x) continue;
      const bool is_level = piece.from.z > west.z - kHeadroom && piece.from.z < west.z + building.height;
      if (is_level && walks::gap_between(piece, building.outline) <= 0) return true;
    }
    return false;
  };
  const auto track = std::ranges::find_if(site.tracks, is_through);
  if (track == site.tracks.end()) return;
  const std::string place = track->is_lane() ? "road " + in_quotes(site.links[track->link].name)
                                             : "junction " + in_quotes(site.junctions[track->junction].name);
  site.warnings.push_back(scenario::describe_source(source) + ": building " + in_quotes(building.name) + " stands on " +
                          place + ", and traffic will drive through it. Move it, or make it smaller");
}

Obstacle obstacle_of(const scenario::Obstacle& given) {
  return {.name = given.id,
          .kind = given.kind,
          .box = {.centre = given.position.xy(),
                  .axis = {std::cos(given.angle), std::sin(given.angle)},
                  .half_length = given.length / 2,
                  .half_width = given.width / 2},
          .ground = given.position.z,
          .height = given.height};
}

/// How far to the left of the frame's axis the lanes of a link reach.
Span breadth_of(const Site& site, LinkId link, const walks::Frame& frame) {
  Span breadth{.from = kForever, .to = -kForever};
  for (const TrackId id : site.links[link].lanes) {
    const Track& lane = site.tracks[id];
    const double left = cross(frame.axis, lane.path.at(lane.path.project(frame.origin)).xy() - frame.origin);
    breadth = walks::hull(breadth, {.from = left - (lane.width / 2), .to = left + (lane.width / 2)});
  }
  return breadth;
}

Crosswalk crosswalk_of(const Draft& draft, const scenario::RoadCrosswalk& given) {
  const Site& site = draft.site;
  const LinkId link = draft.link_named(given.road, given.source);
  const Path& lane = site.tracks[site.links[link].lanes.front()].path;
  const double length = lane.length();
  if (!draft.scenario->from_map && (std::abs(given.position) > length + 1 || given.width > length)) {
    throw InputError(given.source,
                     "crosswalk " + in_quotes(given.id) + " does not fit on road " + in_quotes(given.road) +
                         ", whose lanes are " + std::to_string(std::lround(length)) + " m long",
                     "give it a position and a width within that");
  }
  const double wanted = given.position < 0 ? length + given.position : given.position;
  const double half = std::min(given.width, length) / 2;
  const double station = std::clamp(wanted, half, length - half);
  const Vec3 centre = lane.at(station);
  const walks::Frame frame{.origin = centre.xy(), .axis = unit((lane.at(station + 1) - lane.at(station - 1)).xy())};
  Span breadth = breadth_of(site, link, frame);
  if (const LinkId opposite = site.links[link].opposite) {
    const Span other = breadth_of(site, opposite, frame);
    const bool is_same_road = draft.link_origins[opposite].road == draft.link_origins[link].road;
    if (is_same_road || walks::are_within(breadth, other, kWidestGap)) breadth = walks::hull(breadth, other);
  }
  return {.from = at_height(frame.at(0, breadth.from), centre.z),
          .to = at_height(frame.at(0, breadth.to), centre.z),
          .width = given.width,
          .name = given.id,
          .priority = given.priority};
}

}  // namespace

void place_furniture(Draft& draft) {
  const Scenario& given = *draft.scenario;
  Site& site = draft.site;
  for (const scenario::Building& building : given.buildings) {
    site.buildings.push_back(building_of(building, given.from_map));
    if (!given.from_map) warn_if_on_road(site, site.buildings.back(), building.source);
  }
  if (given.from_map) cut_back_buildings(site);
  for (const scenario::Obstacle& obstacle : given.obstacles) site.obstacles.add(obstacle_of(obstacle));
  for (const scenario::WalkingArea& area : given.walking_areas) site.paved_areas.push_back({.outline = area.outline});
  walks::UniqueNames names;
  for (Junction& junction : site.junctions) {
    for (Crosswalk& crosswalk : junction.crosswalks) crosswalk.name = names.claim(crosswalk.name);
  }
  for (const scenario::RoadCrosswalk& crosswalk : given.road_crosswalks) {
    site.road_crosswalks.push_back(crosswalk_of(draft, crosswalk));
    site.road_crosswalks.back().name = names.claim(crosswalk.id);
  }
  if (given.from_map) walks::join_carriageways(draft);
}

}  // namespace crossway::layout
