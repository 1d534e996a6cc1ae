// Wanderers fill the site from the start. Trips between its edges and its largest buildings add half as many again.

#include <algorithm>
#include <cmath>

#include "import/osm/walks/footways.hpp"

namespace crossway::osm {
namespace {

constexpr double kMetresEach = 220;
constexpr double kPeoplePerBuilding = 0.1;
constexpr double kFewest = 8;
constexpr double kShortestNetwork = 30;
constexpr double kMostWanderers = 100'000;
constexpr double kTripShare = 0.5;
constexpr double kShortestTrip = 100;
// Few places mean few routes to find.
constexpr std::size_t kMostBuildings = 60;
constexpr std::size_t kMostEdges = 40;
constexpr double kAtEdge = 1;

double walkable_length(const Import& import, const walks::Roads& roads) {
  double length = 0;
  for (const scenario::Footpath& path : import.scenario.footpaths) {
    for (std::size_t i = 1; i < path.waypoints.size(); ++i) {
      length += distance(path.waypoints[i - 1].position.xy(), path.waypoints[i].position.xy());
    }
  }
  for (const walks::RoadPiece& piece : roads.pieces()) {
    const scenario::Road& road = import.scenario.roads[piece.road];
    for (const double width : {walks::left_pavement(road), walks::right_pavement(road)}) {
      if (width > 0) length += distance(piece.from.xy(), piece.to.xy());
    }
  }
  return length;
}

/// Where pavements and footpaths leave the map.
std::vector<scenario::Place> edges_of(const Import& import, const walks::Roads& roads) {
  const Scenario& scenario = import.scenario;
  std::vector<Vec3> points;
  for (std::size_t i = 0; i < scenario.junctions.size(); ++i) {
    const auto is_walked = [&](std::size_t road) { return walks::has_pavement(scenario.roads[road]); };
    if (import.junctions[i].is_edge && std::ranges::any_of(roads.roads_at(i), is_walked)) {
      points.push_back(scenario.junctions[i].position);
    }
  }
  const Map& map = *import.map;
  for (const scenario::Footpath& path : scenario.footpaths) {
    for (const Vec3 end : {path.waypoints.front().position, path.waypoints.back().position}) {
      const double inside = std::min({end.x - map.low.x, map.high.x - end.x, end.y - map.low.y, map.high.y - end.y});
      if (inside < kAtEdge) points.push_back(end);
    }
  }
  const std::size_t count = std::min(points.size(), kMostEdges);
  std::vector<scenario::Place> places;
  places.reserve(count);
  for (std::size_t i = 0; i < count; ++i) places.push_back({.point = points[i * points.size() / count]});
  return places;
}

/// The largest, with shares that grow with their size and come to 1 each on average.
std::vector<scenario::Place> buildings_of(const Scenario& scenario) {
  std::vector<scenario::Place> places;
  for (const scenario::Building& building : scenario.buildings) {
    const std::vector<Vec3>& outline = building.outline;
    Vec3 middle;
    double twice_area = 0;
    for (std::size_t i = 0; i < outline.size(); ++i) {
      middle = middle + (outline[i] * (1 / static_cast<double>(outline.size())));
      twice_area += cross(outline[i].xy(), outline[(i + 1) % outline.size()].xy());
    }
    const double size = std::sqrt(std::abs(twice_area) * building.height);
    if (size > 0) places.push_back({.point = at_height(middle.xy(), 0), .share = size});
  }
  std::ranges::stable_sort(places, std::greater{}, &scenario::Place::share);
  places.resize(std::min(places.size(), kMostBuildings));
  double total = 0;
  for (const scenario::Place& place : places) total += place.share;
  for (scenario::Place& place : places) place.share *= static_cast<double>(places.size()) / total;
  return places;
}

}  // namespace

void add_people(Import& import) {
  Scenario& scenario = import.scenario;
  const walks::Roads roads(import);
  const double length = walkable_length(import, roads);
  if (length < kShortestNetwork) return;
  const double by_length = length / kMetresEach;
  const double by_buildings = std::min(by_length, kPeoplePerBuilding * static_cast<double>(scenario.buildings.size()));
  const double people = std::min(std::max(kFewest, by_length + by_buildings) * import.options.people, kMostWanderers);
  if (people <= 0) return;
  const Source source{.file = import.map->file};
  scenario.spawners.push_back({.id = "walker", .source = source, .count = static_cast<int>(std::ceil(people))});

  std::vector<scenario::Place> places = edges_of(import, roads);
  places.append_range(buildings_of(scenario));
  if (places.size() < 2) return;
  for (scenario::Place& place : places) place.source = source;
  const double metres = std::max(kShortestTrip, distance(import.map->low, import.map->high) / 2);
  scenario.walks.push_back({.id = "walk",
                            .source = source,
                            .periods = {{.per_second = kTripShare * people * Gait{}.speed.mean / metres}},
                            .from = places,
                            .to = places});
}

}  // namespace crossway::osm
