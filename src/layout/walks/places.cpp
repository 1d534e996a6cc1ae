#include "layout/walks/places.hpp"

#include <algorithm>
#include <cmath>

#include "scenario/names.hpp"

namespace crossway::layout::walks {
namespace {

constexpr double kNearReach = 4;
constexpr double kFarReach = 50;
constexpr double kDoorReach = 2;

std::string rounded(double metres) { return std::to_string(std::lround(metres)); }

/// A position from a road's start, or from its end, on a path that stands for the road.
double station_on(double length, double position, const scenario::Road* road) {
  const double nominal = road != nullptr ? road->nominal_length.value_or(length) : length;
  const double from_start = position < 0 ? nominal + position : position;
  return nominal > 0 ? std::clamp(from_start / nominal, 0.0, 1.0) * length : 0;
}

}  // namespace

Places::Places(const Work& work) : work_(&work) {
  const Scenario& given = work.scenario();
  const auto add = [&](Kind kind, const auto& things) {
    for (std::size_t i = 0; i < things.size(); ++i) names_.try_emplace(things[i].id, kind, i);
  };
  for (const auto& [name, node] : work.waypoints) names_.try_emplace(name, Kind::Waypoint, node.index);
  const std::vector<Building>& built = work.site().buildings;
  for (std::size_t i = 0; i < built.size(); ++i) names_.try_emplace(built[i].name, Kind::Building, i);
  add(Kind::Plot, given.buildings);
  add(Kind::BusStop, given.bus_stops);
  add(Kind::Junction, given.junctions);
  add(Kind::Road, given.roads);
  add(Kind::Footpath, given.footpaths);
  const std::vector<Draft::PavementOrigin>& origins = work.draft->pavement_origins;
  for (std::size_t i = 0; i < origins.size(); ++i) pavements_by_way_.emplace(origins[i].way, i);
  for (const scenario::Road& road : given.roads) {
    ++roads_at_[road.from];
    ++roads_at_[road.to];
  }
}

std::vector<WalkPlace> Places::points_of(const scenario::Place& place) const {
  if (place.point) return nearest({*place.point});
  return place.road.empty() ? named(place) : nearest({beside_road(place)});
}

std::vector<WalkPlace> Places::named(const scenario::Place& place) const {
  const auto [kind, index] = scenario::look_up(names_, place.name, "place called", place.source);
  switch (kind) {
    case Kind::Waypoint:
      return nearest({work_->sketch.nodes[work_->sketch.current(NodeId(index))].position});
    case Kind::Building:
      return doors_of(work_->site().buildings[index].outline);
    case Kind::Plot:
      return doors_of(work_->scenario().buildings[index].outline);
    case Kind::BusStop: {
      const BusStop& stop = work_->site().bus_stops[index];
      return nearest({beside_lane(stop.lane, (stop.from + stop.to) / 2)});
    }
    case Kind::Junction:
      return nearest(pavement_ends(place.name));
    case Kind::Road:
      return nearest(outer_ends(work_->scenario().roads[index], place.source));
    case Kind::Footpath:
      break;
  }
  return along(place.name);
}

std::vector<WalkPlace> Places::nearest(const std::vector<Vec3>& points) const {
  std::vector<WalkPlace> places;
  for (const Vec3& point : points) {
    const auto gap = [&](const Hit& hit) { return std::hypot(hit.distance, hit.point.z - point.z); };
    for (const double reach : {kNearReach, kFarReach}) {
      std::vector<Hit> hits = work_->sketch.hits(point, reach, kForever);
      std::erase_if(hits, [&](const Hit& hit) { return static_cast<bool>(work_->sketch.edges[hit.edge].crossing); });
      if (hits.empty()) continue;
      const Hit hit = std::ranges::min(hits, {}, gap);
      const WalkwayId walkway = work_->walkway_of[hit.edge];
      places.push_back({.walkway = walkway, .along = hit.share * work_->site().walkways[walkway].length});
      break;
    }
  }
  return places;
}

/// The footpaths that end at its walls, or else the walkway that comes nearest.
std::vector<WalkPlace> Places::doors_of(const std::vector<Vec3>& outline) const {
  const Sketch& sketch = work_->sketch;
  std::vector<Vec3> doors;
  for (const Node& node : sketch.nodes) {
    const bool is_end = node.edges.size() == 1 && sketch.line_of(node.edges.front()).is_drawn();
    if (is_end && gap_between({.from = node.position, .to = node.position}, outline) <= kDoorReach) {
      doors.push_back(node.position);
    }
  }
  if (!doors.empty()) return nearest(doors);
  double least = kForever;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    for (const double share : {0.5, 0.0}) {
      const Vec3 point = side_of(outline, i).at(share);
      const std::vector<Hit> hits = sketch.hits(point, kFarReach, kForever);
      // The middle of a wall goes before a corner that is about as near.
      const double gap = hits.empty() ? kForever : hits.front().distance - (share * kDoorReach);
      if (gap < least) doors = {point};
      least = std::min(least, gap);
    }
  }
  return nearest(doors);
}

std::vector<WalkPlace> Places::along(const std::string& footpath) const {
  std::vector<WalkPlace> places;
  for (const EdgeId edge : work_->sketch.all_edges()) {
    const Line& line = work_->sketch.line_of(edge);
    if (line.kind != Line::Kind::Footpath || line.name != footpath) continue;
    const double length = work_->sketch.segment(edge).length();
    places.push_back({.walkway = work_->walkway_of[edge], .along = length / 2, .share = length});
  }
  return places;
}

std::vector<Vec3> Places::pavement_ends(const std::string& junction) const {
  const Site& site = work_->site();
  const Vec3 middle = site.junctions[work_->draft->junctions_by_name.at(junction)].position;
  std::vector<Vec3> ends;
  for (std::size_t i = 0; i < site.pavements.size(); ++i) {
    const scenario::Road* road = work_->draft->pavement_origins[i].road;
    if (road == nullptr || (road->from != junction && road->to != junction)) continue;
    const std::vector<Vec3>& points = site.pavements[i].path.points();
    const bool starts_here = distance(points.front().xy(), middle.xy()) < distance(points.back().xy(), middle.xy());
    ends.push_back(starts_here ? points.front() : points.back());
  }
  if (ends.empty()) ends.push_back(middle);
  return ends;
}

std::vector<Vec3> Places::outer_ends(const scenario::Road& road, const Source& source) const {
  for (const std::string& junction : {road.from, road.to}) {
    if (roads_at_.at(junction) == 1) return pavement_ends(junction);
  }
  throw InputError(source, "road " + in_quotes(road.id) + " does not reach the edge of the site, so it is no one place",
                   "write { road = " + in_quotes(road.id) + ", position = ... }");
}

Vec3 Places::beside_road(const scenario::Place& place) const {
  const Draft& draft = *work_->draft;
  const auto [first, last] = pavements_by_way_.equal_range(place.road);
  if (first != last && draft.pavement_origins[first->second].is_lane) {
    const Path& footway = draft.site.pavements[first->second].path;
    return footway.at(station_on(footway.length(), place.position, draft.pavement_origins[first->second].road));
  }
  const LinkId id = draft.link_named(place.road, place.source);
  const Link& link = draft.site.links[id];
  const double length = draft.site.tracks[link.lanes.front()].length() - link.lead_in;
  return beside_lane(link.lanes.front(),
                     link.lead_in + station_on(length, place.position, draft.link_origins[id].road));
}

/// At the kerb of the lane's road.
Vec3 Places::beside_lane(TrackId lane, double position) const {
  const Site& site = work_->site();
  const Track& outer = site.tracks[site.links[site.tracks[lane].link].lanes.front()];
  const double station = outer.path.project(site.tracks[lane].path.at(position).xy());
  const double left = site.driving_side == DrivingSide::Right ? -outer.width / 2 : outer.width / 2;
  return outer.path.at(station) + at_height(left_of(outer.path.direction_at(station)) * left, 0);
}

std::string describe(const scenario::Place& place) {
  if (place.point) return "[" + rounded(place.point->x) + ", " + rounded(place.point->y) + "]";
  return place.road.empty() ? in_quotes(place.name)
                            : "road " + in_quotes(place.road) + " at " + rounded(place.position) + " m";
}

}  // namespace crossway::layout::walks
