#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <optional>
#include <tuple>
#include <utility>

#include "import/osm/driving_side_regions.hpp"
#include "import/osm/import.hpp"
#include "import/osm/street_values.hpp"

namespace crossway::osm {
namespace {

constexpr double kWidestMedian = 40;  ///< Metres between the centre lines of two carriageways.
constexpr double kSampleSpacing = 10;
constexpr double kLeastDividedLength = 100;
constexpr double kClearShare = 0.8;

struct Votes {
  double left = 0;
  double right = 0;

  void add(bool is_left, double weight) { (is_left ? left : right) += weight; }
  void add(std::string_view side, double weight) {
    if (is_among(side, {"left", "right"})) add(side == "left", weight);
  }
  [[nodiscard]] std::optional<DrivingSide> winner(double least) const {
    const double most = std::max(left, right);
    if (most <= 0 || most < least || most < kClearShare * (left + right)) return std::nullopt;
    return left > right ? DrivingSide::Left : DrivingSide::Right;
  }
};

/// Service roads are not: car parks and drive-throughs go round either way.
bool is_public_road(const Way& way) {
  const std::string_view kind = way.tags["highway"];
  return kind.ends_with("_link") ||
         is_among(kind, {"motorway", "trunk", "primary", "secondary", "tertiary", "unclassified", "residential"});
}

/// The tag marks countries, but also single streets that differ from their country. Those must not decide.
std::optional<DrivingSide> by_tags(const Map& map) {
  Votes of_roads;
  double roads = 0;
  for (const Way& way : map.ways) {
    if (!is_public_road(way) && way.tags["highway"] != "service") continue;
    ++roads;
    of_roads.add(way.tags["driving_side"], 1);
  }
  if (const auto side = of_roads.winner(roads / 4)) return side;
  Votes of_regions;
  for (const Relation& relation : map.relations) of_regions.add(relation.tags["driving_side"], 1);
  return of_regions.winner(1);
}

/// A ring may be made of many ways, so this adds up how far each bends.
std::optional<DrivingSide> by_roundabouts(const Map& map) {
  constexpr double kHalfTurn = std::numbers::pi;
  Votes votes;
  for (const Way& way : map.ways) {
    if (way.tags["junction"] != "roundabout" || !is_public_road(way) || !way.is_whole) continue;
    double bend = 0;
    for (std::size_t i = 2; i < way.nodes.size(); ++i) {
      const Vec2 corner = map.nodes[way.nodes[i - 1]].at;
      const Vec2 in = corner - map.nodes[way.nodes[i - 2]].at;
      const Vec2 out = map.nodes[way.nodes[i]].at - corner;
      bend += std::atan2(cross(in, out), dot(in, out));
    }
    votes.add(bend * one_way_of(way.tags) < 0, std::abs(bend));
  }
  for (const Node& node : map.nodes) {
    if (node.tags["highway"] != "mini_roundabout" || !node.tags["direction"].ends_with("clockwise")) continue;
    votes.add(node.tags["direction"] == "clockwise", kHalfTurn);
  }
  return votes.winner(kHalfTurn);
}

struct Sample {
  Vec2 at;
  Vec2 heading;
  double length = 0;
};

/// A street's name, and a square.
using Cell = std::tuple<std::string_view, int, int>;
using Samples = std::map<Cell, std::vector<Sample>>;

void add_samples(std::string_view name, Vec2 from, Vec2 to, Samples& samples) {
  const double length = distance(from, to);
  const int count = static_cast<int>(std::ceil(length / kSampleSpacing));
  for (int i = 0; i < count; ++i) {
    const Vec2 at = from + ((to - from) * ((i + 0.5) / count));
    const Cell cell{name, static_cast<int>(std::floor(at.x / kWidestMedian)),
                    static_cast<int>(std::floor(at.y / kWidestMedian))};
    samples[cell].push_back({at, unit(to - from), length / count});
  }
}

Samples sample_one_way_roads(const Map& map) {
  Samples samples;
  for (const Way& way : map.ways) {
    if (!is_public_road(way) || way.tags.has("junction") || way.tags["highway"].ends_with("_link")) continue;
    const int one_way = one_way_of(way.tags);
    const std::string_view name = first_of(way.tags, {"name", "ref", "highway"});
    if (one_way == 0 || is_among(name, {"residential", "unclassified"})) continue;
    for (const auto& run : way.runs) {
      for (std::size_t i = 1; i < run.size(); ++i) {
        add_samples(name, map.nodes[run[one_way > 0 ? i - 1 : i]].at, map.nodes[run[one_way > 0 ? i : i - 1]].at,
                    samples);
      }
    }
  }
  return samples;
}

/// How far to the left the nearest oncoming carriageway of the same street lies.
std::optional<double> oncoming_offset(const Sample& sample, const Cell& cell, const Samples& samples) {
  std::optional<double> nearest;
  const auto& [name, x, y] = cell;
  for (int i = 0; i < 9; ++i) {
    const auto others = samples.find({name, x + (i % 3) - 1, y + (i / 3) - 1});
    if (others == samples.end()) continue;
    for (const Sample& other : others->second) {
      const Vec2 apart = other.at - sample.at;
      const double offset = cross(sample.heading, apart);
      const bool is_abreast = std::abs(dot(sample.heading, apart)) < kSampleSpacing && std::abs(offset) > 2;
      if (is_abreast && dot(sample.heading, other.heading) < -0.95 &&
          std::abs(offset) < std::abs(nearest.value_or(kWidestMedian))) {
        nearest = offset;
      }
    }
  }
  return nearest;
}

std::optional<DrivingSide> by_divided_roads(const Map& map) {
  const Samples samples = sample_one_way_roads(map);
  Votes votes;
  for (const auto& [cell, within] : samples) {
    for (const Sample& sample : within) {
      if (const auto offset = oncoming_offset(sample, cell, samples)) votes.add(*offset < 0, sample.length);
    }
  }
  return votes.winner(kLeastDividedLength);
}

std::pair<DrivingSide, std::string> choose(const Map& map, const Options& options) {
  if (options.driving_side) return {*options.driving_side, "as was asked"};
  if (const auto side = by_tags(map)) return {*side, "as the map's driving_side tags say"};
  if (const auto side = by_roundabouts(map)) {
    return {*side,
            side == DrivingSide::Left ? "since roundabouts run clockwise" : "since roundabouts run anticlockwise"};
  }
  if (const auto side = by_divided_roads(map)) return {*side, "as it does on the map's divided roads"};
  const std::string_view region = left_driving_region(map.origin);
  if (!region.empty()) return {DrivingSide::Left, "since the map lies in " + std::string(region)};
  return {DrivingSide::Right, "since the map lies in no region that is known to keep left"};
}

}  // namespace

void choose_driving_side(Import& import) {
  const auto [side, why] = choose(*import.map, import.options);
  import.scenario.driving_side = side;
  import.sheet.driving_side_reason =
      (side == DrivingSide::Left ? "traffic keeps left, " : "traffic keeps right, ") + why;
}

}  // namespace crossway::osm
