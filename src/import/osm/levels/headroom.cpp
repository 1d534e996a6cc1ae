// Limits are offered in order of need, as a later one may find no room: headroom at the middle of each crossing, then
// round it, then between roads that lie along each other on different layers, and last the ties between neighbours.

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>
#include <utility>

#include "import/osm/levels/passes.hpp"

namespace crossway::osm {
namespace {

using Kind = Heights::Kind;

/// Still more than layout takes for two levels.
constexpr double kLeastHeadroom = 4.5;
/// For pavements, and for the part of a long body that is not yet clear.
constexpr double kMargin = 3;
constexpr double kLongestCrossing = 30;
/// Untagged roads that cross this near to a junction of theirs, or to a dead end, are only drawn carelessly.
constexpr double kNearJunction = 40;
constexpr double kOvershoot = 8;
constexpr double kWidestMedian = 6;
constexpr double kTieGrade = 0.08;

/// Two stations that are near each other in plan.
struct Pair {
  std::size_t upper = 0;
  std::size_t lower = 0;
  double apart = 0;
};

class Separator {
 public:
  Separator(const Stations& stations, Heights& heights, Import& import)
      : stations_(stations), heights_(heights), import_(import) {}

  void run() && {
    for (std::size_t i = 0; i < stations_.size(); ++i) look_round(i);
    std::ranges::sort(crossings_, {}, [&](const Pair& pair) {
      return std::tuple(is_guess(pair), pair.upper, pair.lower);  // What the map says comes first.
    });
    std::vector<Pair> round;
    for (const Pair& crossing : crossings_) {
      const bool parted = part(crossing);
      if (parted) add_pairs_round(crossing, round);
      report(crossing, parted);
    }
    std::ranges::stable_sort(round, {}, &Pair::apart);
    for (const Pair& pair : round) part(pair);
    // With room to spare, or a road that only leaves another would drag that down with it.
    for (const Pair& pair : stacked_) heights_.offer(headroom(pair, kHeadroom), kHeadroom);
    for (const Pair& pair : beside_) tie(pair);
  }

 private:
  [[nodiscard]] const Layer& layer_of(std::size_t station) const { return stations_.line_of(station).layer; }
  [[nodiscard]] bool is_guess(const Pair& pair) const {
    return layer_of(pair.upper).order() == layer_of(pair.lower).order();
  }
  [[nodiscard]] double gap_of(const Pair& pair) const {
    return pair.apart - stations_.line_of(pair.upper).half_width - stations_.line_of(pair.lower).half_width;
  }

  /// Where the layers do not say, the lesser road goes over, and of two alike the longer.
  [[nodiscard]] Pair pair_of(std::size_t a, std::size_t b) const {
    const auto rank = [&](std::size_t i) {
      return std::tuple(layer_of(i).order(), import_.roads[stations_[i].line].street.road_class,
                        stations_[stations_.line_of(i).last].along, i);
    };
    if (rank(a) < rank(b)) std::swap(a, b);
    return {.upper = a, .lower = b, .apart = distance(stations_[a].at, stations_[b].at)};
  }

  [[nodiscard]] std::vector<std::size_t> junctions_within(std::size_t station, double reach) const {
    std::vector<std::size_t> junctions;
    for (const std::size_t end : {stations_.line_of(station).first, stations_.line_of(station).last}) {
      if (std::abs(stations_[end].along - stations_[station].along) < reach) junctions.push_back(stations_[end].place);
    }
    return junctions;
  }

  [[nodiscard]] bool is_real(const Pair& crossing) const {
    const double reach = is_guess(crossing) ? kNearJunction : 2 * Stations::kSpacing;
    const std::vector<std::size_t> ahead = junctions_within(crossing.upper, reach);
    const std::vector<std::size_t> behind = junctions_within(crossing.lower, reach);
    if (std::ranges::find_first_of(ahead, behind) != ahead.end()) return false;
    const auto overshoots = [&](std::size_t station) {
      return std::ranges::any_of(junctions_within(station, kOvershoot),
                                 [&](std::size_t junction) { return stations_.is_dead_end(junction); });
    };
    return !is_guess(crossing) || !(overshoots(crossing.upper) || overshoots(crossing.lower));
  }

  [[nodiscard]] bool is_divided_road(const Pair& pair) const {
    const Street& one = import_.roads[stations_[pair.upper].line].street;
    const Street& other = import_.roads[stations_[pair.lower].line].street;
    return (one.forward.empty() || one.backward.empty()) && (other.forward.empty() || other.backward.empty()) &&
           one.name == other.name && one.road_class == other.road_class && one.is_link == other.is_link;
  }

  void look_round(std::size_t own) {
    const Station& mine = stations_[own];
    const Line& line = stations_.line_of(own);
    for (const std::size_t other : stations_.near(mine.at, line.half_width + (2 * Stations::kSpacing))) {
      const Station& theirs = stations_[other];
      if (other <= own || mine.place == theirs.place) continue;
      if (theirs.line == mine.line && theirs.along - mine.along < kNearJunction) continue;
      const Pair pair = pair_of(own, other);
      if (own < line.last && stations_.crossing(other, mine.at, stations_[own + 1].at) && is_real(pair)) {
        crossings_.push_back(pair);
      } else if (is_guess(pair)) {
        if (gap_of(pair) < (is_divided_road(pair) ? kWidestMedian : 0)) beside_.push_back(pair);
      } else if (gap_of(pair) < 0 && (layer_of(pair.upper).is_bridge || layer_of(pair.lower).is_tunnel)) {
        stacked_.push_back(pair);
      }
    }
  }

  [[nodiscard]] std::vector<std::size_t> stretch_round(std::size_t station) const {
    const auto is_near = [&](std::size_t i) {
      return std::abs(stations_[i].along - stations_[station].along) < kLongestCrossing;
    };
    const Line& line = stations_.line_of(station);
    std::vector<std::size_t> stretch;
    std::size_t i = station;
    while (i > line.first && is_near(i - 1)) --i;
    for (; i <= line.last && is_near(i); ++i) stretch.push_back(i);
    return stretch;
  }

  void add_pairs_round(const Pair& crossing, std::vector<Pair>& pairs) const {
    const std::vector<std::size_t> below = stretch_round(crossing.lower);
    for (const std::size_t upper : stretch_round(crossing.upper)) {
      for (const std::size_t lower : below) {
        const Pair pair{.upper = upper, .lower = lower, .apart = distance(stations_[upper].at, stations_[lower].at)};
        if (gap_of(pair) < kMargin) pairs.push_back(pair);
      }
    }
  }

  [[nodiscard]] Heights::Limit headroom(const Pair& pair, double height) const {
    return {.from = stations_[pair.lower].place,
            .to = stations_[pair.upper].place,
            .gain = height,
            .kind = layer_of(pair.lower).is_sunk() ? Kind::Under : Kind::Over};
  }

  bool part(const Pair& pair) {
    return heights_.insist(headroom(pair, kHeadroom)) || heights_.insist(headroom(pair, kLeastHeadroom));
  }

  /// Each may be above the other by what a ramp rises between them.
  void tie(const Pair& pair) {
    const std::size_t from = std::min(pair.upper, stations_.line_of(pair.upper).last - 1);
    const Vec2 along = unit(stations_[from + 1].at - stations_[from].at);
    const double most = 0.01 + (kTieGrade * std::abs(dot(along, stations_[pair.upper].at - stations_[pair.lower].at)));
    const std::size_t a = stations_[pair.upper].place;
    const std::size_t b = stations_[pair.lower].place;
    // Two that cross each other are not neighbours.
    if (is_parted(pair)) return;
    heights_.offer({.from = a, .to = b, .gain = -most, .kind = Kind::Beside});
    heights_.offer({.from = b, .to = a, .gain = -most, .kind = Kind::Beside});
  }

  [[nodiscard]] std::pair<std::size_t, std::size_t> lines_of(const Pair& pair) const {
    return {stations_[pair.upper].line, stations_[pair.lower].line};
  }
  [[nodiscard]] bool is_parted(const Pair& pair) const { return parted_.contains(lines_of(pair)); }

  void report(const Pair& crossing, bool parted) {
    const bool is_new = (parted ? parted_ : left_).insert(lines_of(crossing)).second;
    const Way* way = import_.map->way(import_.roads[stations_[crossing.upper].line].way);
    if (!is_new || way == nullptr || (parted && !is_guess(crossing))) return;
    import_.note(ImportNote::Kind::Guessed, *way,
                 parted ? "it crosses a road of its own layer with no junction, and is taken to pass over"
                        : "it crosses a road with no junction and no room for ramps, so their traffic takes turns");
  }

  const Stations& stations_;
  Heights& heights_;
  Import& import_;
  std::vector<Pair> crossings_;
  std::vector<Pair> stacked_;
  std::vector<Pair> beside_;
  std::set<std::pair<std::size_t, std::size_t>> parted_;
  std::set<std::pair<std::size_t, std::size_t>> left_;
};

}  // namespace

void add_headroom(const Stations& stations, Heights& heights, Import& import) {
  Separator(stations, heights, import).run();
}

}  // namespace crossway::osm
