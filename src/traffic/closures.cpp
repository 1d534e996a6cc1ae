#include "traffic/closures.hpp"

#include <algorithm>
#include <ranges>

#include "site/routing.hpp"
#include "traffic/gates.hpp"
#include "traffic/kinematics.hpp"
#include "traffic/lane_costs.hpp"
#include "traffic/planning.hpp"

namespace crossway::traffic {
namespace {

/// Gives up a grant into the lane, if the driver can still stop before the junction.
void stop_short_of(Traffic& traffic, Vehicle& vehicle, TrackId lane) {
  const Slot& slot = traffic.slot(vehicle);
  const double stop = traffic.mile(vehicle) + stopping_distance(slot.speed, slot.braking);
  for (const Leg& leg : vehicle.legs | std::views::drop(vehicle.at + 1)) {
    const double line = line_of(leg, traffic.size(vehicle));
    if (leg.lane || traffic.track(leg.track).to != lane || line >= vehicle.horizon) continue;
    const double gate = std::min(leg.gate, line - kStopLineGap);
    if (stop > gate + 1e-6) continue;
    retract(traffic, vehicle, gate);
    return;
  }
}

bool is_concerned(const Vehicle& vehicle, LinkId link) {
  return vehicle.at_closure || std::ranges::contains(vehicle.route | std::views::drop(vehicle.leg().route_index), link);
}

/// The route between the stops on either side of a link, or else its two ends.
std::pair<std::size_t, std::size_t> stage_round(const Vehicle& vehicle, std::size_t first, std::size_t index) {
  std::size_t last = vehicle.route.size() - 1;
  for (const Halt& halt : vehicle.halts) {
    if (halt.route_index <= index) first = std::max<std::size_t>(first, halt.route_index);
    if (halt.route_index > index) last = std::min<std::size_t>(last, halt.route_index);
  }
  return {first, last};
}

}  // namespace

void bar_closed_tracks(Traffic& traffic) {
  traffic.barred.assign(traffic.closed.empty() ? 0 : traffic.tracks.size(), false);
  if (traffic.closed.empty()) return;
  for (const TrackId lane : traffic.closed) traffic.barred[lane.index] = true;
  for (const TrackId id : traffic.tracks.ids()) {
    const TrackId to = traffic.track(id).to;
    if (to && traffic.barred[to.index]) traffic.barred[id.index] = true;
  }
}

void set_closed(Traffic& traffic, TrackId lane, bool closed) {
  if (is_closed(traffic, lane) == closed) return;
  if (closed) {
    traffic.closed.insert(std::ranges::upper_bound(traffic.closed, lane), lane);
  } else {
    std::erase(traffic.closed, lane);
    for (auto& [link, requests] : traffic.waiting) {
      for (Request& request : requests) request.shut_out = false;
    }
  }
  bar_closed_tracks(traffic);
  std::vector<Ref> concerned = traffic.roll_call();
  std::erase_if(concerned, [&](Ref ref) { return !is_concerned(traffic[ref], traffic.track(lane).link); });
  if (closed) {
    for (const Ref ref : concerned) stop_short_of(traffic, traffic[ref], lane);
  }
  for (const Ref ref : concerned) replan_under_way(traffic, traffic[ref]);
}

bool turn_from_closure(Traffic& traffic, Vehicle& vehicle) {
  const auto is_barred = [&](const Leg& leg) {
    return !leg.lane && is_closed(traffic, leg.track) && line_of(leg, traffic.size(vehicle)) >= vehicle.horizon;
  };
  if (std::ranges::none_of(vehicle.legs, is_barred)) return false;
  replan_under_way(traffic, vehicle);
  return true;
}

bool is_way_open(const Traffic& traffic, const Vehicle& vehicle, TrackId movement, TrackId own_lane) {
  const TrackId from = traffic.track(movement).from;
  return may_use(traffic, vehicle, movement) && (from == own_lane || !is_closed(traffic, from));
}

bool is_cut_off(const Traffic& traffic, const Vehicle& vehicle, std::size_t route_index, TrackId own_lane) {
  if (traffic.closed.empty() || route_index + 1 >= vehicle.route.size()) return false;
  bool has_closed_way = false;
  for (const LaneTable::Exit& exit :
       traffic.site->clearance.lane_tables[vehicle.size][vehicle.route[route_index]].exits) {
    if (exit.link != vehicle.route[route_index + 1]) continue;
    if (is_way_open(traffic, vehicle, exit.movement, own_lane)) return false;
    has_closed_way = true;
  }
  return has_closed_way;
}

bool find_detours(const Traffic& traffic, Vehicle& vehicle, std::size_t route_index, TrackId own_lane) {
  std::vector<LinkId>& route = vehicle.route;
  const auto usable = [&](TrackId movement) { return is_way_open(traffic, vehicle, movement, own_lane); };
  for (std::size_t index = route_index; index + 1 < route.size();) {
    if (!is_cut_off(traffic, vehicle, index, own_lane)) {
      ++index;
      continue;
    }
    const auto [first, last] = stage_round(vehicle, route_index, index);
    const std::vector<LinkId> way = quickest_route(*traffic.site, route[first], route[last], usable);
    if (way.empty()) return false;
    route.insert_range(route.erase(route.begin() + first, route.begin() + last + 1), way);
    index = first + way.size() - 1;
    for (Halt& halt : vehicle.halts) {
      if (halt.route_index >= last) halt.route_index = static_cast<std::uint32_t>(halt.route_index - last + index);
    }
    vehicle.missed_turns = std::max(vehicle.missed_turns, 1U);
  }
  return true;
}

}  // namespace crossway::traffic
