#include "layout/field/counts_routes.hpp"

#include <algorithm>
#include <tuple>

#include "layout/demand/router.hpp"
#include "site/routing.hpp"

namespace crossway::layout {
namespace {

constexpr double kRoomToQueue = 300;
constexpr double kRoomToLeave = 150;
/// With less than this, a route goes on even where it must turn or give way, and with less than that past a signal.
constexpr double kLeastRoom = 40;
constexpr double kRoomBeforeSignal = 100;
constexpr double kLeavesAt = 25;
constexpr double kStartsAt = 40;

}  // namespace

CountedRoutes::CountedRoutes(const Site& site, std::span<const CountedJunction> junctions) : site_(&site) {
  for (const CountedJunction& junction : junctions) counted_.insert_range(junction.legs.parts);
  for (const CountedJunction& junction : junctions) {
    for (const Leg& leg : junction.legs.approaches) feeders_.insert_range(up_to(leg.link, VehicleClass::Car));
  }
}

std::vector<LinkId> CountedRoutes::through(const Leg& leg, const LegExit& exit, VehicleClass vehicle_class) const {
  std::vector<LinkId> route = up_to(leg.link, vehicle_class);
  for (const LinkId next : exit.links) {
    if (!joins(*site_, route.back(), next, vehicle_class)) return {};
    route.push_back(next);
  }
  double covered = length_of(route.back());
  while (covered < kRoomToLeave) {
    const TrackId movement = way_on(route.back(), false, covered, vehicle_class);
    const LinkId next = movement ? site_->tracks[site_->tracks[movement].to].link : LinkId();
    if (!next || feeders_.contains(next) || std::ranges::contains(route, next)) break;
    route.push_back(next);
    covered += length_of(next);
  }
  return route;
}

bool CountedRoutes::is_shared(LinkId link) const {
  return counted_.contains(site_->links[link].from) && counted_.contains(site_->links[link].to);
}

Departure CountedRoutes::departure_for(std::span<const Journey> journeys) const {
  Departure departure;
  if (const LinkId first = journeys.front().route.front(); is_shared(first)) {
    departure.place = Departure::Place::Given;
    departure.position = std::min(kStartsAt, length_of(first) / 2);
  }
  if (std::ranges::none_of(journeys, [&](const Journey& journey) { return is_shared(journey.route.back()); }))
    return departure;
  double end = kLeavesAt;
  for (const Journey& journey : journeys) end = std::min(end, length_of(journey.route.back()) / 3);
  departure.arrival_position = end;
  return departure;
}

std::vector<LinkId> CountedRoutes::up_to(LinkId approach, VehicleClass vehicle_class) const {
  std::vector<LinkId> route{approach};
  double covered = length_of(approach);
  while (covered < kRoomToQueue) {
    const TrackId movement = way_on(route.back(), true, covered, vehicle_class);
    const LinkId before = movement ? site_->tracks[site_->tracks[movement].from].link : LinkId();
    if (!before || counted_.contains(site_->links[before].from) || std::ranges::contains(route, before)) break;
    route.push_back(before);
    covered += length_of(before);
  }
  std::ranges::reverse(route);
  return route;
}

TrackId CountedRoutes::way_on(LinkId link, bool is_upstream, double covered, VehicleClass vehicle_class) const {
  const Site& site = *site_;
  if (counted_.contains(is_upstream ? site.links[link].from : site.links[link].to)) return {};
  const auto beyond = [&](TrackId id) {
    return site.tracks[is_upstream ? site.tracks[id].from : site.tracks[id].to].link;
  };
  std::vector<TrackId> ways;
  for (const TrackId lane : site.links[link].lanes)
    ways.append_range(is_upstream ? site.tracks[lane].entries : site.tracks[lane].exits);
  std::erase_if(ways, [&](TrackId id) {
    return site.tracks[id].turn == Turn::Back || !permits(site, id, vehicle_class) ||
           site.links[beyond(id)].in_roundabout;
  });
  if (ways.empty()) return {};
  const TrackId best = std::ranges::max(ways, {}, [&](TrackId id) {
    return std::tuple(site.tracks[id].turn == Turn::Straight, site.links[beyond(id)].lanes.size(),
                      site.tracks[id].yields_to.empty());
  });
  if (covered < kLeastRoom) return best;
  const Track& movement = site.tracks[best];
  const bool is_only = std::ranges::all_of(ways, [&](TrackId id) { return beyond(id) == beyond(best); });
  const bool is_clear =
      movement.signal ? covered < kRoomBeforeSignal : movement.yields_to.empty() && !movement.must_stop;
  return is_clear && (is_only || movement.turn == Turn::Straight) ? best : TrackId();
}

double CountedRoutes::length_of(LinkId link) const {
  double length = kForever;
  for (const TrackId lane : site_->links[link].lanes) length = std::min(length, site_->tracks[lane].length());
  return length;
}

}  // namespace crossway::layout
