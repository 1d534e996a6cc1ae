// Trips start and end at the map's edges, and at one place inside for each square of it that has lesser roads.

#include <array>
#include <cmath>
#include <map>
#include <optional>
#include <tuple>
#include <utility>

#include "import/osm/demand/demand.hpp"

namespace crossway::osm::demand {
namespace {

// Vehicles an hour, in the order of `RoadClass`.
constexpr std::array<double, 8> kForEachLaneAtAnEdge{600, 450, 280, 220, 140, 50, 15, 12};
constexpr std::array<double, 8> kForEachKilometre{0, 0, 20, 20, 30, 50, 30, 25};
constexpr double kShareOnASlipRoad = 0.5;
constexpr std::size_t kFewRoads = 24;
constexpr double kSquare = 130;
// What junctions leave of a shorter road may not hold a car.
constexpr double kShortestDeadEnd = 22;
constexpr double kShortestKerbside = 40;

/// A main road does not end in a field: where the file has no more of it, that is the edge of the download. So is the
/// end of any road, on a map of only a few.
bool is_edge(const Network& network, std::size_t junction, const Link& link) {
  const Arms& arms = network.arms[junction];
  const bool is_small = network.links.size() <= 2 * kFewRoads;
  const bool ends = arms.roads == 1 || arms.in.empty() || arms.out.empty();
  return network.source->junctions[junction].is_edge || (ends && (link.is_main() || is_small));
}

double rate_at_edge(const Link& link) {
  const RoadClass road_class = link.is_public() ? link.street->road_class : RoadClass::Service;
  return kForEachLaneAtAnEdge.at(std::to_underlying(road_class)) * link.lanes *
         (link.street->is_link ? kShareOnASlipRoad : 1);
}

/// How well a link suits trips, at whose `junction` end they start or stop. None if it does not.
std::optional<Terminal::Kind> kind_inside(const Network& network, const Link& link, std::size_t junction) {
  const Street& street = *link.street;
  if (link.is_main() || street.is_roundabout || street.is_bridge || is_edge(network, link.from, link) ||
      is_edge(network, link.to, link)) {
    return std::nullopt;
  }
  if (network.arms[junction].roads == 1 && link.length >= kShortestDeadEnd) return Terminal::Kind::DeadEnd;
  if (!street.is_tunnel && link.length >= kShortestKerbside) return Terminal::Kind::Kerbside;
  return std::nullopt;
}

/// `outer` is the end of a link at which its trips start or stop, and `inner` the other.
std::vector<Terminal> terminals_at(const Network& network, std::size_t Link::* outer, std::size_t Link::* inner) {
  struct Square {
    double per_hour = 0;
    std::optional<Terminal> best;
  };
  const auto rank = [&](const Terminal& terminal) {
    const Link& link = network.links[terminal.link];
    return std::tuple(network.arms[link.*inner].roads == 1, terminal.kind, lot_of(link));
  };
  std::vector<Terminal> terminals;
  std::map<std::tuple<double, double, bool>, Square> squares;
  for (Direction id = 0; id < network.links.size(); ++id) {
    const Link& link = network.links[id];
    if (link.lanes == 0) continue;
    if (is_edge(network, link.*outer, link)) terminals.push_back({.link = id, .per_hour = rate_at_edge(link)});
    const Vec2 middle = (link.start + link.end) * (0.5 / kSquare);
    Square& square = squares[{std::floor(middle.x), std::floor(middle.y), link.is_public()}];
    const double kilometres = link.length / (network.links[id ^ 1U].lanes > 0 ? 2000 : 1000);
    square.per_hour += kForEachKilometre.at(std::to_underlying(link.street->road_class)) * kilometres;
    const auto kind = kind_inside(network, link, link.*outer);
    if (!kind) continue;
    const Terminal here{.link = id, .kind = *kind};
    if (!square.best || rank(here) < rank(*square.best)) square.best = here;
  }
  for (const auto& [place, square] : squares) {
    if (!square.best) continue;
    terminals.push_back({.link = square.best->link, .kind = square.best->kind, .per_hour = square.per_hour});
  }
  return terminals;
}

}  // namespace

Terminals find_terminals(const Network& network) {
  return {.origins = terminals_at(network, &Link::from, &Link::to),
          .destinations = terminals_at(network, &Link::to, &Link::from)};
}

}  // namespace crossway::osm::demand
