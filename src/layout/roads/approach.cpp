#include "layout/roads/approach.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>
#include "core/angle.hpp"

namespace crossway::layout::roads {
namespace {

constexpr double kMostStraight = 45 * kDegree;
constexpr double kClearlyStraighter = 5 * kDegree;
constexpr double kLeastBack = 160 * kDegree;
constexpr double kLeastIrregularBack = 150 * kDegree;  // The two sides of a divided road are seldom quite parallel.
// What counts against an exit's being straight on, at an irregular junction.
constexpr double kPerMetreAside = 1.5 * kDegree;
constexpr double kPerLaneLost = 4 * kDegree;
constexpr double kForLesserRoad = 15 * kDegree;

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
  const double angle = plan.far_sign() * turn_between(in, out);
  const Way& way = *plan.ways[from];
  const bool is_way_back = plan.ways[to]->street == way.street && plan.ways[to] != &way;
  const double least_back = plan.nodes[site.links[from].to].is_irregular ? kLeastIrregularBack : kLeastBack;
  const bool is_sharp = std::abs(angle) > least_back && !site.links[to].in_roundabout;
  if (is_way_back || is_sharp) return {.link = to, .angle = 180 * kDegree, .turn = Turn::Back};
  return {.link = to, .angle = angle, .turn = angle > 0 ? plan.far_turn() : plan.near_turn()};
}

/// Infinite for an exit that cannot be straight on.
double crookedness(const Plan& plan, LinkId link, const Exit& exit) {
  const Site& site = plan.site();
  const Link& from = site.links[link];
  const Link& to = site.links[exit.link];
  if (exit.turn == Turn::Back) return kForever;
  if (to.in_roundabout || plan.nodes[from.to].arms.size() == 2) return -1;
  if (from.in_roundabout || std::abs(exit.angle) > kMostStraight) return kForever;
  const Pose in = end_of(site.tracks[from.lanes[from.lanes.size() / 2]].path);
  const Pose out = start_of(site.tracks[to.lanes[to.lanes.size() / 2]].path);
  const double aside = std::abs(cross(unit(in.heading + out.heading), out.point.xy() - in.point.xy()));
  const auto lost = static_cast<double>(from.lanes.size() - std::min(from.lanes.size(), to.lanes.size()));
  const bool is_lesser = plan.ways[exit.link]->road->priority < plan.ways[link]->road->priority;
  return std::abs(exit.angle) + (kPerMetreAside * aside) + (kPerLaneLost * lost) + (is_lesser ? kForLesserRoad : 0);
}

/// Exits may be parallel, so it is their order that says on which side of the straightest each lies.
void class_by_order(const Plan& plan, LinkId link, std::vector<Exit>& exits) {
  std::ranges::stable_sort(exits, {}, [&](const Exit& exit) {
    return std::pair(exit.turn == Turn::Back, arms_between(plan, link, exit.link));
  });
  const auto straight =
      std::ranges::min_element(exits, {}, [&](const Exit& exit) { return crookedness(plan, link, exit); });
  if (straight == exits.end() || crookedness(plan, link, *straight) == kForever) return;
  for (auto exit = exits.begin(); exit != exits.end(); ++exit) {
    if (exit->turn != Turn::Back) exit->turn = exit < straight ? plan.near_turn() : plan.far_turn();
  }
  straight->turn = Turn::Straight;
}

std::vector<Exit> find_exits(const Plan& plan, LinkId link) {
  const Site& site = plan.site();
  const JunctionId junction = site.links[link].to;
  std::vector<Exit> exits;
  for (const LinkId to : site.junctions[junction].outgoing) exits.push_back(exit_to(plan, link, to));
  std::ranges::stable_sort(exits, {}, &Exit::angle);
  if (plan.nodes[junction].is_irregular && !plan.nodes[junction].in_ring) {
    class_by_order(plan, link, exits);
    return exits;
  }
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

std::size_t arms_between(const Plan& plan, LinkId link, LinkId exit) {
  const std::vector<Arm*>& arms = plan.nodes[plan.site().links[link].to].arms;
  if (arms.empty()) return 0;
  const auto anticlockwise =
      std::ranges::find(arms, &plan.ways[exit]->departure()) - std::ranges::find(arms, &plan.ways[link]->arrival());
  return static_cast<std::size_t>(std::ssize(arms) + (plan.far_sign() > 0 ? anticlockwise : -anticlockwise)) %
         arms.size();
}

bool is_banned(const Plan& plan, LinkId link, LinkId exit) {
  const Site& site = plan.site();
  return std::ranges::any_of(plan.nodes[site.links[link].to].described->banned_turns, [&](const auto& turn) {
    return turn.size() == 2 && turn[0] == site.links[link].name && turn[1] == site.links[exit].name;
  });
}

std::vector<TrackId> open_lanes(const Site& site, LinkId link, VehicleClass vehicle_class) {
  std::vector<TrackId> lanes = site.links[link].lanes;
  std::erase_if(lanes, [&](TrackId lane) {
    return site.tracks[lane].opens_at > 0 || !site.tracks[lane].allowed.allows(vehicle_class);
  });
  return lanes;
}

}  // namespace crossway::layout::roads
