#include "layout/roads/approach.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace crossway::layout::roads {
namespace {

constexpr double kMostStraight = 45 * kDegree;
constexpr double kClearlyStraighter = 5 * kDegree;
constexpr double kLeastBack = 160 * kDegree;

/// At most one exit is straight on: the only one at a bend, or else the straightest, unless it forks evenly.
void mark_straight(std::vector<Exit>& exits, bool is_bend) {
  for (Exit& exit : exits) {
    const auto rivals = [&](const Exit& other) {
      return &other != &exit && std::abs(other.angle) < std::abs(exit.angle) + kClearlyStraighter;
    };
    const bool is_straightest = std::abs(exit.angle) < kMostStraight && std::ranges::none_of(exits, rivals);
    if (exit.turn != Turn::Back && (is_bend || is_straightest)) exit.turn = Turn::Straight;
  }
}

Exit exit_to(const Plan& plan, LinkId from, LinkId to) {
  const Site& site = plan.site();
  const Vec2 in = end_of(site.tracks[site.links[from].lanes.back()].path).heading;
  const Vec2 out = start_of(site.tracks[site.links[to].lanes.back()].path).heading;
  const double angle = plan.far_sign() * angle_between(in, out);
  const Way& way = *plan.ways[from];
  const bool is_way_back = plan.ways[to]->street == way.street && plan.ways[to] != &way;
  const bool is_sharp = std::abs(angle) > kLeastBack && !site.links[to].in_roundabout;
  if (is_way_back || is_sharp) return {.link = to, .angle = 180 * kDegree, .turn = Turn::Back};
  return {.link = to, .angle = angle, .turn = angle > 0 ? plan.far_turn() : plan.near_turn()};
}

std::vector<Exit> find_exits(const Plan& plan, LinkId link) {
  const Site& site = plan.site();
  const JunctionId junction = site.links[link].to;
  std::vector<Exit> exits;
  for (const LinkId to : site.junctions[junction].outgoing) exits.push_back(exit_to(plan, link, to));
  std::ranges::stable_sort(exits, {}, &Exit::angle);
  if (!plan.nodes[junction].in_ring) {
    mark_straight(exits, plan.nodes[junction].arms.size() == 2);
    return exits;
  }
  std::erase_if(exits, [&](const Exit& exit) { return exit.link == site.links[link].opposite; });
  for (Exit& exit : exits) {
    const bool circulates = plan.ways[link]->street->in_ring && plan.ways[exit.link]->street->in_ring;
    exit.turn = circulates ? Turn::Straight : plan.near_turn();
  }
  return exits;
}

}  // namespace

Approach survey_approach(const Plan& plan, LinkId link) {
  const Site& site = plan.site();
  Approach approach{.link = link, .exits = find_exits(plan, link)};
  std::uint32_t classes = 0;
  for (const TrackId lane : site.links[link].lanes) classes |= site.tracks[lane].allowed.bits;
  approach.main_class = static_cast<VehicleClass>(std::countr_zero(classes));
  for (const TrackId lane : site.links[link].lanes) {
    if (site.tracks[lane].allowed.allows(approach.main_class)) approach.ordinary_lanes.push_back(lane);
  }
  return approach;
}

std::vector<TrackId> open_lanes(const Site& site, LinkId link, VehicleClass vehicle_class) {
  std::vector<TrackId> lanes = site.links[link].lanes;
  std::erase_if(lanes, [&](TrackId lane) {
    return site.tracks[lane].opens_at > 0 || !site.tracks[lane].allowed.allows(vehicle_class);
  });
  return lanes;
}

}  // namespace crossway::layout::roads
