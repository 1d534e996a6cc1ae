#include <algorithm>
#include <cmath>
#include <tuple>

#include "layout/roads/approach.hpp"
#include "layout/roads/special_lanes.hpp"

namespace crossway::layout::roads {
namespace {

/// Lanes that go to one exit together, and that exit's lanes. Both are from the kerb.
struct Bundle {
  std::vector<TrackId> from;
  std::vector<TrackId> to;
  Exit exit;

  /// The shift that pairs the lanes from the far side.
  [[nodiscard]] std::ptrdiff_t far_shift() const { return std::ssize(to) - std::ssize(from); }
  [[nodiscard]] TrackId target(std::size_t lane, std::ptrdiff_t shift) const {
    const std::ptrdiff_t index = static_cast<std::ptrdiff_t>(lane) + shift;
    return to[static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(index, 0, std::ssize(to) - 1))];
  }
};

/// Leaves out U-turns, unless the junction or an arrow asks for them or a hairpin is the only way on.
void drop_unwanted_u_turns(const Plan& plan, Approach& approach) {
  const Link& link = plan.site().links[approach.link];
  const auto has_arrow = [&](TrackId lane) { return std::ranges::contains(plan.described(lane).turns, Turn::Back); };
  if (plan.nodes[link.to].described->u_turns || std::ranges::any_of(link.lanes, has_arrow)) return;
  const bool has_other = std::ranges::any_of(approach.exits, [](const Exit& exit) { return exit.turn != Turn::Back; });
  std::erase_if(approach.exits,
                [&](const Exit& exit) { return exit.turn == Turn::Back && (has_other || exit.link == link.opposite); });
}

void warn_of_idle_arrows(const Plan& plan, const Approach& approach) {
  for (const TrackId lane : plan.site().links[approach.link].lanes) {
    const auto is_idle = [&](Turn turn) { return !std::ranges::contains(approach.exits, turn, &Exit::turn); };
    if (approach.exits.empty() || std::ranges::none_of(plan.described(lane).turns, is_idle)) continue;
    plan.site().warnings.push_back("lane " + in_quotes(plan.site().tracks[lane].name) +
                                   " has an arrow for a turn that its junction does not have");
  }
}

/// The shift with the least sideways movement; on a tie, the lane that is dropped or gained is the kerb lane.
std::ptrdiff_t straightest_shift(const Site& site, const Bundle& bundle) {
  std::ptrdiff_t best = bundle.far_shift();
  double least = kForever;
  for (std::ptrdiff_t shift = best;; shift += shift > 0 ? -1 : 1) {
    double total = 0;
    for (std::size_t i = 0; i < bundle.from.size(); ++i)
      total += sidestep(site, bundle.from[i], bundle.target(i, shift));
    if (total < least - 0.01) std::tie(best, least) = std::pair(shift, total);
    if (shift == 0) return best;
  }
}

/// Where one-way roads merge, each keeps to its own side.
std::optional<std::ptrdiff_t> merging_shift(const Plan& plan, LinkId link, const Bundle& bundle) {
  const Junction& junction = plan.site().junctions[plan.site().links[link].to];
  if (junction.outgoing.size() != 1 || junction.incoming.size() != 2) return std::nullopt;
  const LinkId other = junction.incoming[junction.incoming[0] == link ? 1 : 0];
  const Exit theirs = survey_approach(plan, other).exits.front();
  if (theirs.turn == Turn::Back) return std::nullopt;
  if (plan.nodes[plan.site().links[link].to].is_irregular) {
    return arms_between(plan, other, theirs.link) < arms_between(plan, link, theirs.link) ? bundle.far_shift() : 0;
  }
  return theirs.angle < bundle.exit.angle ? bundle.far_shift() : 0;
}

std::ptrdiff_t choose_shift(const Plan& plan, const Approach& approach, const Bundle& bundle) {
  const Turn turn = bundle.exit.turn;
  const bool is_ring =
      plan.nodes[plan.site().links[approach.link].to].is_irregular && plan.site().links[bundle.exit.link].in_roundabout;
  if (is_ring && !plan.site().links[approach.link].in_roundabout) return 0;
  if (turn == Turn::Straight) {
    return merging_shift(plan, approach.link, bundle).value_or(straightest_shift(plan.site(), bundle));
  }
  // A U-turn takes the kerb lane for the room that it gives, except where all lanes go round together.
  const bool from_far_side = turn == Turn::Back ? approach.exits.size() == 1 : turn == plan.far_turn();
  return from_far_side ? bundle.far_shift() : 0;
}

void connect(const Plan& plan, const Approach& approach, const Bundle& bundle, std::vector<Connection>& connections) {
  const std::ptrdiff_t shift = choose_shift(plan, approach, bundle);
  const auto add = [&](TrackId from, TrackId to) {
    connections.push_back({.from = from, .to = to, .turn = bundle.exit.turn});
  };
  for (std::size_t i = 0; i < bundle.from.size(); ++i) add(bundle.from[i], bundle.target(i, shift));

  // Lanes that a road gains branch off their neighbours, and so does a ring's inner lane at a narrow entry.
  const Node& node = plan.nodes[plan.site().links[approach.link].to];
  const bool widens = node.arms.size() == 2 && bundle.exit.turn == Turn::Straight;
  const Way& exit = *plan.ways[bundle.exit.link];
  const bool enters_ring =
      node.is_irregular && exit.road->in_roundabout && !plan.ways[approach.link]->road->in_roundabout;
  if (!widens && !enters_ring && !exit.street->in_ring) return;
  for (const TrackId to : bundle.to) {
    if (to < bundle.target(0, shift)) add(bundle.from.front(), to);
    if (to > bundle.target(bundle.from.size() - 1, shift)) add(bundle.from.back(), to);
  }
}

/// Spreads the lanes that make a turn over the exits that lie that way, in order.
std::vector<Bundle> bundle_lanes(const Plan& plan, const Approach& approach, std::span<const TrackId> lanes,
                                 Turn turn) {
  std::vector<Bundle> bundles;
  for (const Exit& exit : approach.exits) {
    Bundle bundle{.to = open_lanes(plan.site(), exit.link, approach.main_class), .exit = exit};
    if (exit.turn == turn && !bundle.to.empty() && !lanes.empty()) bundles.push_back(std::move(bundle));
  }
  for (std::size_t j = 0; j < bundles.size(); ++j) {
    for (std::size_t i = 0; i < lanes.size(); ++i) {
      const bool overlap = i * bundles.size() < (j + 1) * lanes.size() && j * lanes.size() < (i + 1) * bundles.size();
      if (overlap) bundles[j].from.push_back(lanes[i]);
    }
  }
  return bundles;
}

}  // namespace

std::vector<Connection> assign_lanes(const Plan& plan, LinkId link) {
  Approach approach = survey_approach(plan, link);
  std::erase_if(approach.exits, [&](const Exit& exit) { return is_banned(plan, link, exit.link); });
  drop_unwanted_u_turns(plan, approach);
  // Every lane may enter a ring, and every lane of a ring may stay on it or leave it.
  const bool at_ring = plan.nodes[plan.site().links[link].to].in_ring;
  if (!at_ring && !plan.from_map()) warn_of_idle_arrows(plan, approach);
  const std::vector<std::vector<Turn>> turns = choose_turns(plan, approach);
  std::vector<Connection> connections;
  for (const Turn turn : {plan.near_turn(), Turn::Straight, plan.far_turn(), Turn::Back}) {
    std::vector<TrackId> lanes;
    for (std::size_t i = 0; i < turns.size(); ++i) {
      if (at_ring || std::ranges::contains(turns[i], turn)) lanes.push_back(approach.ordinary_lanes[i]);
    }
    for (const Bundle& bundle : bundle_lanes(plan, approach, lanes, turn)) connect(plan, approach, bundle, connections);
  }
  connect_special_lanes(plan, approach, connections);
  return connections;
}

std::vector<Connection> ways_into(const Plan& plan, LinkId exit) {
  const Site& site = plan.site();
  std::vector<Connection> connections;
  for (const LinkId link : site.junctions[site.links[exit].from].incoming) {
    const Approach approach = survey_approach(plan, link);
    const Turn turn = std::ranges::find(approach.exits, exit, &Exit::link)->turn;
    const std::vector<TrackId> lanes = open_lanes(site, exit, approach.main_class);
    if (lanes.empty() || is_banned(plan, link, exit) || plan.ways[link]->street == plan.ways[exit]->street) continue;
    const bool is_far = turn == plan.far_turn() || turn == Turn::Back;
    connections.push_back({.from = is_far ? approach.ordinary_lanes.back() : approach.ordinary_lanes.front(),
                           .to = turn == plan.far_turn() ? lanes.back() : lanes.front(),
                           .turn = turn});
  }
  // The two sides of a divided road that end together are an edge of the map.
  if (site.junctions[site.links[exit].from].outgoing.size() == 1) {
    std::erase_if(connections, [](const Connection& connection) { return connection.turn == Turn::Back; });
  }
  return connections;
}

}  // namespace crossway::layout::roads
