#include "import/osm/levels/stations.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>
#include "scenario/road_width.hpp"

namespace crossway::osm {
namespace {

constexpr double kCell = 16;
constexpr double kKerbs = 3;
/// Roads that are still side by side this many stations from their junction have left it all the same.
constexpr std::size_t kLongestFork = 10;

std::int32_t cell_of(double metres) { return static_cast<std::int32_t>(std::floor(metres / kCell)); }

std::uint64_t key_of(std::int32_t column, std::int32_t row) {
  return (std::uint64_t{static_cast<std::uint32_t>(column)} << 32U) | static_cast<std::uint32_t>(row);
}

}  // namespace

Stations::Stations(const Import& import)
    : arms_(import.scenario.junctions.size()), places_(import.scenario.junctions.size()) {
  const std::vector<scenario::Junction>& junctions = import.scenario.junctions;
  std::unordered_map<std::string_view, std::size_t> numbers;
  for (std::size_t i = 0; i < junctions.size(); ++i) numbers[junctions[i].id] = i;
  const auto station_at = [&](std::string_view id) {
    const std::size_t junction = numbers.at(id);
    return Station{
        .at = junctions[junction].position.xy(), .line = lines_.size(), .place = junction, .in_junction = true};
  };
  for (std::size_t i = 0; i < import.scenario.roads.size(); ++i) {
    const scenario::Road& road = import.scenario.roads[i];
    add_line(road, import.roads[i].street, station_at(road.from), station_at(road.to));
  }
  for (std::size_t i = 0; i < size(); ++i) {
    cells_[key_of(cell_of(stations_[i].at.x), cell_of(stations_[i].at.y))].push_back(i);
  }
  for (Line& line : lines_) {
    line.sloping = {.from = level_reach(line.first, junctions[stations_[line.first].place]),
                    .to = stations_[line.last].along - level_reach(line.last, junctions[stations_[line.last].place])};
  }
}

void Stations::add_line(const scenario::Road& road, const Street& street, Station first, Station last) {
  Line line{.first = size(),
            .half_width = half_width_of(road),
            .layer = {.number = street.layer, .is_bridge = street.is_bridge, .is_tunnel = street.is_tunnel}};
  stations_.push_back(first);
  const auto go_to = [&](Station target) {
    const Station from = stations_.back();
    const double length = distance(from.at, target.at);
    const int pieces = std::max(1, static_cast<int>(std::ceil(length / kSpacing)));
    for (int i = 1; i <= pieces; ++i) {
      stations_.push_back({.at = from.at + ((target.at - from.at) * (1.0 * i / pieces)),
                           .along = from.along + (length * i / pieces),
                           .line = first.line,
                           .place = places_++,
                           .is_via = i == pieces && target.is_via,
                           .in_junction = i == pieces ? !target.is_via : target.in_junction});
    }
  };
  if (road.start) go_to({.at = road.start->xy(), .in_junction = true});
  for (const Vec3 point : road.via) go_to({.at = point.xy(), .is_via = true});
  if (road.end) go_to({.at = road.end->xy()});
  go_to({.at = last.at, .in_junction = road.end.has_value()});
  --places_;
  stations_.back().place = last.place;
  line.last = size() - 1;
  arms_[first.place].push_back(line.first);
  arms_[last.place].push_back(line.last);
  widest_ = std::max(widest_, line.half_width);
  lines_.push_back(line);
}

/// Whether a station's road overlaps the one that has `end` as its first or last station, near that end.
bool Stations::touches_arm(std::size_t station, std::size_t end) const {
  const Line& arm = line_of(end);
  const std::size_t count = std::min(arm.last - arm.first, kLongestFork) + 1;
  const std::span<const Station> stretch = end == arm.first ? on(arm).first(count) : on(arm).last(count);
  return std::ranges::any_of(stretch, [&](const Station& other) {
    return distance(other.at, stations_[station].at) < arm.half_width + line_of(station).half_width + kKerbs;
  });
}

/// About how far a junction reaches along a road. Layout holds it level up to there.
double Stations::level_reach(std::size_t end, const scenario::Junction& junction) const {
  const Line& line = line_of(end);
  const std::vector<std::size_t>& arms = arms_[stations_[end].place];
  double reach = 0;
  for (std::size_t step = 0; step <= std::min(line.last - line.first, kLongestFork); ++step) {
    const std::size_t i = end == line.first ? end + step : end - step;
    const auto overlaps = [&](std::size_t arm) { return arm != end && touches_arm(i, arm); };
    const bool is_inside = stations_[i].in_junction && i != line.first + line.last - end;
    if (!is_inside && (arms.size() < 3 || std::ranges::none_of(arms, overlaps))) break;
    reach = std::abs(stations_[i].along - stations_[end].along);
  }
  // The corner between the arms of a fork takes more room.
  if (arms.size() > 2 && reach > (2 * line.half_width) + kKerbs) reach += junction.corner_radius;
  if (junction.control == scenario::Control::Roundabout) reach += junction.roundabout_radius;
  if (junction.crosswalk_width > 0) reach += junction.crosswalk_width;
  return arms.size() < 3 ? reach : reach + junction.corner_radius;
}

std::vector<std::size_t> Stations::near(Vec2 point, double reach) const {
  std::vector<std::size_t> found;
  const double most = reach + widest_;
  for (std::int32_t row = cell_of(point.y - most); row <= cell_of(point.y + most); ++row) {
    for (std::int32_t column = cell_of(point.x - most); column <= cell_of(point.x + most); ++column) {
      const auto cell = cells_.find(key_of(column, row));
      if (cell == cells_.end()) continue;
      std::ranges::copy_if(cell->second, std::back_inserter(found), [&](std::size_t i) {
        return distance(stations_[i].at, point) < reach + line_of(i).half_width;
      });
    }
  }
  return found;
}

std::optional<Vec2> Stations::crossing(std::size_t station, Vec2 from, Vec2 to) const {
  if (station == line_of(station).last) return std::nullopt;
  const Vec2 start = stations_[station].at;
  const Vec2 along = stations_[station + 1].at - start;
  const double area = cross(along, to - from);
  if (area == 0) return std::nullopt;
  const double mine = cross(from - start, to - from) / area;
  const double theirs = cross(from - start, along) / area;
  const auto is_within = [](double share) { return std::abs(share - 0.5) < 0.5 + 1e-9; };
  return is_within(mine) && is_within(theirs) ? std::optional(start + (along * mine)) : std::nullopt;
}

}  // namespace crossway::osm
