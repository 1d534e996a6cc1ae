// A movement is legal if it can be driven on the pieces as they were mapped. Layout offers every other one too, so
// those are banned.

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

#include "import/osm/roads/passes.hpp"

namespace crossway::osm::roads {
namespace {

constexpr double kUTurn = 150 * kDegree;
constexpr double kUTurnOnOneRoad = 120 * kDegree;
constexpr std::size_t kMostSteps = 4000;  // Of the search from one approach.

/// Directions: into a junction, through its inside, and out.
using Route = std::vector<Arm>;

class Turns {
 public:
  explicit Turns(Network& network) : network_(&network), restrictions_(read_restrictions(network)) {
    for (const Restriction& restriction : restrictions_) ending_with_[restriction.path.back()].push_back(&restriction);
  }

  void settle(Knot& knot) {
    for (const Arm in : knot.arms) {
      if (network_->leads_in(in)) routes_[in] = legal_routes(knot, in);
    }
    drop_u_turns(knot);
    for (const Arm in : knot.arms) {
      if (!network_->leads_in(in)) continue;
      std::vector<Exit> exits;
      for (const Route& route : routes_[in]) exits.push_back({.arm = route.back(), .is_further_in = route.size() > 2});
      settle_arrows(*network_, in, exits);
      for (const Arm out : knot.arms) {
        const bool is_offered = network_->leads_out(out) && (out != in || has_u_turn_arrow(in));
        if (is_offered && !exits.empty() && !std::ranges::contains(exits, out, &Exit::arm)) {
          knot.banned.push_back({in.other(), out});
        }
      }
    }
  }

  /// Those that run over a road between two junctions.
  void ban_sequences() {
    for (const Restriction& restriction : restrictions_) {
      const Arm first = restriction.path.front();
      if (restriction.path.size() < 3 || restriction.exempt.allows(VehicleClass::Car)) continue;
      for (const Arm in : network_->knot(first.other()).arms) {
        for (const Route& route : routes_[in]) {
          const auto from = std::ranges::find(route.begin(), route.end() - 1, first);
          if (from != route.end() - 1) follow({from, route.end()}, restriction.path, {in.other()});
        }
      }
    }
  }

 private:
  [[nodiscard]] bool is_road(Arm arm) const { return network_->piece(arm).state == Piece::State::Road; }

  [[nodiscard]] bool has_u_turn_arrow(Arm in) const {
    return std::ranges::any_of(network_->side(in.other()).lanes, [](const scenario::Lane& lane) {
      return std::ranges::contains(lane.turns, Turn::Back);
    });
  }

  /// The class that stands for all who may drive the whole of a route.
  [[nodiscard]] std::optional<VehicleClass> user_of(std::span<const Arm> route) const {
    Permissions open;
    for (const Arm arm : route) open.bits &= open_to(network_->side(arm).lanes).bits;
    for (const VehicleClass which : {VehicleClass::Car, VehicleClass::Private, VehicleClass::Bus, VehicleClass::Bike}) {
      if (open.allows(which)) return which;
    }
    return std::nullopt;
  }

  /// A bus lane or a private drive is no way out for those who come by a public road.
  [[nodiscard]] bool is_for_most(const Route& route) const {
    const std::span<const Arm> all(route);
    return user_of(all.first(1)) == user_of(all);
  }

  [[nodiscard]] bool is_legal(const Route& route) const {
    const std::optional<VehicleClass> user = user_of(std::array{route.front(), route.back()});
    if (user != user_of(route)) return false;
    for (auto end = route.begin() + 1; end != route.end(); ++end) {
      const auto found = ending_with_.find(*end);
      if (found == ending_with_.end()) continue;
      for (const Restriction* restriction : found->second) {
        const std::vector<Arm>& path = restriction->path;
        if (user && restriction->exempt.allows(*user)) continue;
        if (std::ssize(path) <= end + 1 - route.begin() &&
            std::equal(path.begin(), path.end(), end + 1 - std::ssize(path))) {
          return false;
        }
      }
    }
    return true;
  }

  /// Every route that passes no node twice, the shortest first.
  [[nodiscard]] std::vector<Route> all_routes(const Knot& knot, Arm in) const {
    std::vector<Arm> onwards = knot.arms;
    for (const PieceId id : knot.inside) onwards.append_range(std::array{Arm{id, false}, Arm{id, true}});
    std::erase_if(onwards, [&](Arm arm) { return !network_->leads_out(arm); });
    const auto last_node = [&](Arm arm) { return network_->side(arm).nodes.back(); };
    std::vector<Route> open{{in.other()}};
    std::vector<Route> done;
    for (std::size_t i = 0; i < open.size() && i < kMostSteps; ++i) {
      for (const Arm next : onwards) {
        if (network_->side(next).nodes.front() != last_node(open[i].back())) continue;
        if (!is_road(next) && std::ranges::contains(open[i], last_node(next), last_node)) continue;
        Route longer = open[i];
        longer.push_back(next);
        (is_road(next) ? done : open).push_back(std::move(longer));
      }
    }
    return done;
  }

  [[nodiscard]] std::vector<Route> legal_routes(const Knot& knot, Arm in) const {
    std::vector<Route> all = all_routes(knot, in);
    if (!has_u_turn_arrow(in)) std::erase_if(all, [&](const Route& route) { return route.back() == in; });
    const bool has_way_out = std::ranges::any_of(
        all, [&](const Route& route) { return route.back() != in && is_for_most(route) && is_legal(route); });
    const bool is_trapped = !has_way_out && std::ranges::any_of(all, [&](const Route& route) {
      return route.back() != in && is_for_most(route);
    });
    if (is_trapped) {
      network_->import->note(ImportNote::Kind::Dropped, *network_->piece(in).ways.front(),
                             "turn restrictions that leave no way out");
    }
    std::vector<Route> routes;
    for (Route& route : all) {
      const bool is_new =
          std::ranges::none_of(routes, [&](const Route& known) { return known.back() == route.back(); });
      if (is_new && (is_trapped || is_legal(route))) routes.push_back(std::move(route));
    }
    return routes;
  }

  /// Round the end of a median, or back along a slip lane.
  [[nodiscard]] bool is_u_turn(Arm in, Arm out) const {
    const Piece& from = network_->piece(in);
    const Piece& to = network_->piece(out);
    if (from.street.is_roundabout || to.street.is_roundabout || (!from.is_one_way() && !to.is_one_way())) return false;
    const bool is_one_road = from.is_one_way() && to.is_one_way() && from.street.name == to.street.name;
    return std::abs(network_->turn(in, out)) > (is_one_road && !from.street.name.empty() ? kUTurnOnOneRoad : kUTurn);
  }

  /// Unless an arrow shows one, or it is the only way out of an approach or into an exit.
  void drop_u_turns(const Knot& knot) {
    const auto is_plain = [&](const Route& route) { return !is_u_turn(route.front().other(), route.back()); };
    const auto is_way_out = [&](const Route& route) { return is_plain(route) && is_for_most(route); };
    std::vector<Arm> reached;
    for (const Arm in : knot.arms) {
      for (const Route& route : routes_[in]) {
        if (is_way_out(route)) reached.push_back(route.back());
      }
    }
    for (const Arm in : knot.arms) {
      if (has_u_turn_arrow(in) || std::ranges::none_of(routes_[in], is_way_out)) continue;
      std::erase_if(routes_[in], [&](const Route& route) {
        return !is_plain(route) && std::ranges::contains(reached, route.back());
      });
    }
  }

  /// Matches what is left of a restriction with what is left of a route, and goes on to the next junction's.
  void follow(std::span<const Arm> route, std::span<const Arm> rest, std::vector<Arm> roads) {
    const std::size_t common = std::min(route.size(), rest.size());
    if (!std::ranges::equal(route.first(common), rest.first(common))) return;
    const Arm in = roads.back().other();
    roads.push_back(route.back());
    if (rest.size() > route.size()) {
      for (const Route& next : routes_[route.back().other()]) follow(next, rest.subspan(common - 1), roads);
    } else if (roads.size() > 2 && routes_[in].size() > 1) {
      network_->knot(in).banned.push_back(std::move(roads));
    } else if (roads.size() > 2) {
      // With no other way out at the last junction, it is the turn towards it that is banned.
      roads.pop_back();
      const Arm earlier = roads[roads.size() - 2].other();
      if (routes_[earlier].size() > 1) network_->knot(earlier).banned.push_back(std::move(roads));
    }
  }

  Network* network_;
  std::vector<Restriction> restrictions_;
  std::map<Arm, std::vector<const Restriction*>> ending_with_;
  std::map<Arm, std::vector<Route>> routes_;  ///< By the arm that they come in by.
};

}  // namespace

void ban_turns(Network& network) {
  Turns turns(network);
  for (Knot& knot : network.knots) turns.settle(knot);
  turns.ban_sequences();
}

}  // namespace crossway::osm::roads
