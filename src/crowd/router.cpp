#include "crowd/router.hpp"

#include <algorithm>
#include <functional>

namespace crossway::crowd {
namespace {

// In metres of walking.
constexpr double kZebraCost = 10;
constexpr double kWaitingCost = 25;
constexpr double kBarrierCost = 1e6;

constexpr std::size_t kMostKnown = 10000;

}  // namespace

Router::Router(const Site& site, const Ground& ground)
    : site_(&site), ground_(&ground), visits_(site.waypoints.size()) {}

const std::vector<Leg>& Router::route(const WalkPlace& from, const WalkPlace& to) {
  if (known_.size() >= kMostKnown) known_.clear();
  const auto [found, fresh] = known_.try_emplace({from.walkway, from.along, to.walkway, to.along});
  if (fresh) found->second = search(from, to);
  return found->second;
}

double Router::cost(WalkwayId id, double from, double to) const {
  const Way& way = (*ground_)[{id}];
  double total = std::abs(to - from);
  if (way.crossing) {
    const Crossing& crossing = site_->crossings[way.crossing];
    total += crossing.priority && !crossing.signal ? kZebraCost : kWaitingCost;
  }
  const auto between = [&](double x) { return x >= std::min(from, to) && x <= std::max(from, to); };
  if (way.clutter != Way::kClear && std::ranges::any_of(ground_->clutter(way).passage.barriers, between))
    total += kBarrierCost;
  return total;
}

void Router::reach(Leg by, double cost, bool first, Vec2 goal) {
  const WaypointId waypoint = end_of(*site_, by);
  Visit& visit = visits_[waypoint];
  if (visit.search == searches_ && visit.cost <= cost) return;
  visit = {.search = searches_, .cost = cost, .by = by, .first = first};
  frontier_.emplace_back(cost + distance(site_->waypoints[waypoint].position.xy(), goal), cost, waypoint);
  std::ranges::push_heap(frontier_, std::greater{});
}

std::vector<Leg> Router::trace(Leg last) const {
  std::vector<Leg> legs{last};
  for (bool first = false; !first;) {
    const Visit& visit = visits_[start_of(*site_, legs.back())];
    legs.push_back(visit.by);
    first = visit.first;
  }
  std::ranges::reverse(legs);
  return legs;
}

std::vector<Leg> Router::search(const WalkPlace& from, const WalkPlace& to) {
  const Vec2 goal = position_of(*site_, to);
  const double direct = from.walkway == to.walkway ? cost(to.walkway, from.along, to.along) : kForever;
  double best = direct;
  Leg last;
  ++searches_;
  frontier_.clear();
  reach({from.walkway, false}, cost(from.walkway, from.along, site_->walkways[from.walkway].length), true, goal);
  reach({from.walkway, true}, cost(from.walkway, from.along, 0), true, goal);

  const auto follow = [&](Leg leg, double so_far) {
    const double length = site_->walkways[leg.walkway].length;
    reach(leg, so_far + cost(leg.walkway, 0, length), false, goal);
    if (leg.walkway != to.walkway) return;
    const double total = so_far + cost(leg.walkway, leg.backward ? length : 0, to.along);
    if (total >= best) return;
    best = total;
    last = leg;
  };
  while (!frontier_.empty() && std::get<0>(frontier_.front()) < best) {
    std::ranges::pop_heap(frontier_, std::greater{});
    const double so_far = std::get<1>(frontier_.back());
    const WaypointId id = std::get<2>(frontier_.back());
    frontier_.pop_back();
    if (so_far > visits_[id].cost) continue;
    for_each_leg_from(*site_, id, [&](Leg leg) { follow(leg, so_far); });
  }
  if (last) return trace(last);
  if (direct == kForever) return {};
  return {Leg{to.walkway, to.along < from.along}};
}

}  // namespace crossway::crowd
