// Wanderers fill the site from the start. Trips add about half as many again. Each keeps to one district, so that it
// is as short as a walk usually is, and its route is soon found.

#include <algorithm>
#include <cmath>
#include <format>
#include <functional>
#include <map>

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
constexpr double kWidestDistrict = 600;
constexpr std::size_t kMostBuildings = 20;  // In a district.
constexpr double kUsualVolume = 10'000;     // A building of this size draws as many people as an edge of the map.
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
  std::vector<scenario::Place> places;
  places.reserve(points.size());
  for (const Vec3& point : points) places.push_back({.point = point});
  return places;
}

/// The largest first, with shares that grow with their size.
std::vector<scenario::Place> buildings_of(const Scenario& scenario) {
  std::vector<scenario::Place> places;
  for (const scenario::Building& building : scenario.buildings) {
    const std::vector<Vec3>& outline = building.outline;
    Vec2 middle;
    double twice_area = 0;
    for (std::size_t i = 0; i < outline.size(); ++i) {
      middle = middle + (outline[i].xy() * (1 / static_cast<double>(outline.size())));
      twice_area += cross(outline[i].xy(), outline[(i + 1) % outline.size()].xy());
    }
    const double share = std::sqrt(std::abs(twice_area) / 2 * building.height / kUsualVolume);
    if (share > 0) places.push_back({.point = at_height(middle, 0), .share = share});
  }
  std::ranges::stable_sort(places, std::greater{}, &scenario::Place::share);
  return places;
}

void add_trips(Import& import, const walks::Roads& roads, double people) {
  const Source source{.file = import.map->file};
  const Vec2 size = import.map->high - import.map->low;
  const auto parts = [](double metres) { return std::max(1.0, std::ceil(metres / kWidestDistrict)); };
  const auto part = [&](double at, double metres) {
    return static_cast<int>(std::clamp(at / std::max(metres, 1.0) * parts(metres), 0.0, parts(metres) - 1));
  };
  std::map<std::pair<int, int>, std::vector<scenario::Place>> districts;
  const auto add = [&](scenario::Place place, bool is_building) {
    const Vec2 at = place.point.value_or(Vec3{}).xy() - import.map->low;
    std::vector<scenario::Place>& places = districts[{part(at.x, size.x), part(at.y, size.y)}];
    place.source = source;
    if (!is_building || places.size() < kMostBuildings) places.push_back(std::move(place));
  };
  for (const scenario::Place& place : buildings_of(import.scenario)) add(place, true);
  for (const scenario::Place& place : edges_of(import, roads)) add(place, false);
  std::erase_if(districts, [](const auto& district) { return district.second.size() < 2; });

  double count = 0;
  for (const auto& [where, places] : districts) count += static_cast<double>(places.size());
  const double metres = std::max(kShortestTrip, norm({size.x / parts(size.x), size.y / parts(size.y)}) / 2);
  const double per_second = people * Gait{}.speed.mean / metres;
  for (const auto& [where, places] : districts) {
    import.scenario.walks.push_back(
        {.id = std::format("walk_{}_{}", where.first, where.second),
         .source = source,
         .periods = {{.per_second = per_second * static_cast<double>(places.size()) / count}},
         .from = places,
         .to = places});
  }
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
  scenario.spawners.push_back(
      {.id = "walker", .source = Source{.file = import.map->file}, .count = static_cast<int>(std::ceil(people))});
  add_trips(import, roads, kTripShare * people);
}

}  // namespace crossway::osm
