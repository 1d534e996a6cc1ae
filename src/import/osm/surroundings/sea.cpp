// A coastline has the land on its left. So the sea's outline follows it to the edge of the map, and goes on clockwise
// along that edge to where a coastline next comes in.

#include <algorithm>
#include <cmath>

#include "core/path.hpp"
#include "import/osm/surroundings/areas.hpp"

namespace crossway::osm {
namespace {

using shapes::Region;
using shapes::Ring;

/// How far the sea is drawn beyond the map.
constexpr double kOffing = 3000;
/// A coastline that ends this near to the edge was cut by it.
constexpr double kAtEdge = 1;

/// The edge of the map, clockwise.
class Frame {
 public:
  explicit Frame(const Map& map)
      : path_(std::array{at_height(map.low, 0), Vec3{map.low.x, map.high.y, 0}, at_height(map.high, 0),
                         Vec3{map.high.x, map.low.y, 0}, at_height(map.low, 0)}) {}

  [[nodiscard]] Vec2 nearest(Vec2 point) const { return path_.at(path_.project(point)).xy(); }
  [[nodiscard]] double gap_to(Vec2 point) const { return distance(point, nearest(point)); }
  [[nodiscard]] double way_round(Vec2 from, Vec2 to) const {
    return std::fmod(path_.project(to) - path_.project(from) + path_.length(), path_.length());
  }
  /// Adds the edge between two points, far out.
  void go_round(Vec2 from, Vec2 to, Ring& ring) const {
    const double start = path_.project(from);
    const double finish = start + way_round(from, to);
    ring.push_back(nearest(from));
    ring.push_back(nearest(from) + outwards_at(start));
    for (const double lap : {0.0, path_.length()}) {
      for (std::size_t i = 1; i < path_.points().size(); ++i) {
        const double s = path_.stations()[i];
        if (s + lap > start && s + lap <= finish)
          ring.push_back(path_.points()[i].xy() + outwards_at(s - kAtEdge) + outwards_at(s + kAtEdge));
      }
    }
    ring.push_back(nearest(to) + outwards_at(finish));
    ring.push_back(nearest(to));
  }

 private:
  [[nodiscard]] Vec2 outwards_at(double s) const {
    return left_of(path_.direction_at(std::fmod(s, path_.length()))) * kOffing;
  }

  Path path_;
};

/// Follows the last of the `coasts` until it comes back to it, and removes those that it passes.
Ring take_shore(std::vector<Ring>& coasts, const Frame& frame, bool& is_guessed) {
  Ring shore = coasts.back();
  while (true) {
    const Vec2 end = shore.back();
    auto next = std::ranges::min_element(coasts, {}, [&](const Ring& coast) { return distance(end, coast.front()); });
    // A gap in the coastline is nearer to where that goes on than to the edge.
    if (distance(end, next->front()) >= frame.gap_to(end)) {
      next = std::ranges::min_element(coasts, {}, [&](const Ring& coast) {
        const bool follows_gap = std::ranges::any_of(coasts, [&](const Ring& other) {
          return distance(other.back(), coast.front()) < frame.gap_to(other.back());
        });
        return std::pair(follows_gap, frame.way_round(end, coast.front()));
      });
      frame.go_round(end, next->front(), shore);
    }
    is_guessed = is_guessed || frame.gap_to(end) > kAtEdge || frame.gap_to(next->front()) > kAtEdge;
    const bool is_back = next + 1 == coasts.end();
    if (!is_back) shore.append_range(*next);
    coasts.erase(next);
    if (is_back) return shore;
  }
}

}  // namespace

Region sea_of(Import& import) {
  const Map& map = *import.map;
  std::vector<Chain> lines;
  for (const Way& way : map.ways) {
    if (way.tags["natural"] == "coastline") lines.append_range(way.runs);
  }
  if (lines.empty() || std::min(map.high.x - map.low.x, map.high.y - map.low.y) <= 2 * kAtEdge) return {};
  std::vector<Ring> coasts;
  std::vector<Ring> shores;
  for (const Chain& chain : join_chains(lines, false))
    (chain.front() == chain.back() ? shores : coasts).push_back(points_of(map, chain));
  const Frame frame(map);
  bool is_guessed = false;
  while (!coasts.empty()) shores.push_back(take_shore(coasts, frame, is_guessed));
  if (is_guessed) import.note(ImportNote::Kind::Guessed, "", "the coastline stops short, and is carried straight on");

  std::vector<Region> waters;
  std::vector<Region> islands;
  for (const Ring& shore : shores) (shapes::signed_area(shore) < 0 ? waters : islands).emplace_back(shore);
  if (waters.empty()) waters.emplace_back(shapes::extent_of(std::array{map.low, map.high}, kOffing));
  return Region::all_of(waters) - Region::all_of(islands);
}

}  // namespace crossway::osm
