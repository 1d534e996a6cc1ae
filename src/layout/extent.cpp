// Layout samples every half metre of road, so a mistyped coordinate would take all the memory that there is.

#include <algorithm>
#include <cmath>
#include <format>
#include <map>
#include <span>

#include <array>
#include "core/text.hpp"
#include "layout/extent.hpp"

namespace crossway::layout {
namespace {

constexpr double kLongestRoad = 100'000;
constexpr double kWidestJunction = 5000;
constexpr double kWidestSite = 2'000'000;
constexpr double kMostLaneMetres = 1e9;
constexpr double kWidestLane = 100;
constexpr std::size_t kMostArms = 64;
constexpr std::string_view kCheckCoordinates = "check its coordinates, which are metres from the middle of the site";

double length_of(std::span<const Vec3> line) {
  double metres = 0;
  for (std::size_t i = 1; i < line.size(); ++i)
    metres += distance(line[i - 1].xy(), line[i].xy()) + std::abs(line[i - 1].z - line[i].z);
  return metres;
}

/// Refuses NaN too.
void limit(double metres, double most, const auto& thing, std::string_view kind, std::string_view measure) {
  if (metres <= most) return;
  throw InputError(thing.source,
                   std::format("{} {} {} {:.6g} km, and the limit is {:g} km", kind, in_quotes(thing.id), measure,
                               metres / 1000, most / 1000),
                   kCheckCoordinates);
}

void check_junction(const scenario::Junction& junction) {
  const auto check = [&](std::span<const Vec3> points) {
    for (const Vec3 point : points)
      limit(length_of(std::array{junction.position, point}), kWidestJunction, junction, "junction", "reaches out");
  };
  check(junction.outline);
  for (const scenario::Crosswalk& crosswalk : junction.crosswalks) check(std::array{crosswalk.from, crosswalk.to});
  if (!junction.movements) return;
  for (const scenario::Movement& movement : *junction.movements) check(movement.shape);
}

/// Gives the metres of its lanes.
double check_road(const scenario::Road& road, Vec3 from, Vec3 to) {
  std::vector<Vec3> line{from, road.start.value_or(from)};
  line.append_range(road.via);
  line.append_range(std::array{road.end.value_or(to), to});
  const double length = length_of(line);
  limit(length, kLongestRoad, road, "road", "runs for");
  for (const std::vector<scenario::Lane>* lanes : {&road.lanes, &road.back_lanes}) {
    for (const scenario::Lane& lane : *lanes) {
      limit(lane.width, kWidestLane, road, "road", "has a lane with a width of");
      if (lane.shape.empty()) continue;
      const Vec3 start = lanes == &road.lanes ? from : to;
      limit(length_of(std::array{start, lane.shape.front()}) + length_of(lane.shape), kLongestRoad, road, "road",
            "has a lane that runs for");
    }
  }
  return length * static_cast<double>(road.lanes.size() + road.back_lanes.size());
}

}  // namespace

void check_extent(const Scenario& scenario) {
  struct End {
    const scenario::Junction* junction = nullptr;
    std::size_t arms = 0;
  };
  std::map<std::string_view, End> ends;
  for (const scenario::Junction& junction : scenario.junctions) ends[junction.id].junction = &junction;
  double lane_metres = 0;
  for (const scenario::Road& road : scenario.roads) {
    const std::array own{&ends[road.from], &ends[road.to]};
    if (own[0]->junction == nullptr || own[1]->junction == nullptr) continue;  // The next pass says so.
    lane_metres += check_road(road, own[0]->junction->position, own[1]->junction->position);
    if (lane_metres > kMostLaneMetres)
      throw InputError(road.source, "the site has more than a million km of lanes", "divide it into several sites");
    for (End* end : own) {
      if (++end->arms <= kMostArms) continue;
      throw InputError(end->junction->source,
                       std::format("junction {} has more than {} roads", in_quotes(end->junction->id), kMostArms),
                       "check the ends of the roads that name it");
    }
  }
  for (const scenario::Junction& junction : scenario.junctions) {
    check_junction(junction);
    limit(length_of(std::array{scenario.junctions.front().position, junction.position}), kWidestSite, junction,
          "junction", "is far from the first one:");
  }
}

}  // namespace crossway::layout
