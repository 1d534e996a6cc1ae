// A vehicle enters under the same invariant as it drives: with room before and behind it, and a grant for any zone
// that it starts in.

#include "traffic/admission.hpp"

#include <algorithm>

#include "traffic/closures.hpp"
#include "traffic/crossings.hpp"
#include "traffic/demand.hpp"
#include "traffic/driver.hpp"
#include "traffic/files.hpp"
#include "traffic/gap.hpp"
#include "traffic/intruders.hpp"
#include "traffic/lane_costs.hpp"
#include "traffic/legs.hpp"
#include "traffic/loops.hpp"
#include "traffic/phases.hpp"
#include "traffic/planning.hpp"
#include "traffic/rider_lanes.hpp"
#include "traffic/rules.hpp"
#include "traffic/timekeeping.hpp"

namespace crossway::traffic {
namespace {

// A lane that the scenario asks for is kept unless it costs this much more than the best.
constexpr double kGivenLaneTolerance = 6;
constexpr double kBestLaneTolerance = 0.9;
// A rider starts at the kerb even if it has several lanes to cross.
constexpr double kRiderLaneTolerance = 40;
constexpr double kBacklogInterval = 0.3;

double draw_speed_factor(const Spread& spread, Random random) {
  for (int attempt = 0; attempt < 20; ++attempt) {
    const double factor = spread.mean + (spread.deviation * random.normal());
    if (factor >= spread.low && factor <= spread.high) return factor;
  }
  return std::max(spread.low, std::min(spread.mean, spread.high));
}

void equip(const Traffic& traffic, const Request& request, Vehicle& vehicle) {
  const Site& site = *traffic.site;
  vehicle.request = request;
  vehicle.type = draw_journey(traffic, request, vehicle.route);
  vehicle.size = site.clearance.size_of[vehicle.type];
  vehicle.speed_factor =
      draw_speed_factor(site.types[vehicle.type].speed_factor, random_for(traffic, request, Purpose::Driver));
  vehicle.entered_at = traffic.now();
  vehicle.due_at = request.time;
  for (std::uint32_t stop = 0; stop < flow_of(traffic, request).stops.size(); ++stop)
    vehicle.halts.push_back({.stop = stop});
  place_halts(traffic, vehicle, 0);
}

const Departure& departure_of(const Traffic& traffic, const Vehicle& vehicle) {
  return flow_of(traffic, vehicle.request).departure;
}

/// Where the front axle starts. At 0 the tail hangs off the lane, and the vehicle comes by the lane's Entry.
double start_position(const Traffic& traffic, const Vehicle& vehicle, TrackId lane) {
  const SizeClass& size = traffic.size(vehicle);
  const Departure& departure = departure_of(traffic, vehicle);
  const double first = size.tail();
  const double last = traffic.tracks[lane].length - size.nose() - kStopLineGap;
  double position = first;
  if (departure.place == Departure::Place::Given) position = departure.position - size.nose();
  if (departure.place == Departure::Place::Random) {
    position =
        Random(traffic.seed, vehicle.request.flow.index, vehicle.request.number, traffic.tick, Purpose::Departure)
            .between(first, last);
  }
  const TrackId entry = traffic.site->clearance.entry_to[lane];
  if ((position < first || last < first) && entry && traffic.passage(vehicle, entry).open) return 0;
  return std::max(first, std::min(position, last));
}

double space_ahead(const Traffic& traffic, TrackId lane, double position) {
  const Seen leader = leader_at(traffic, lane, position - traffic.longest_shadow);
  return leader ? leader.rear() : 1e6;
}

TrackId choose_lane(Traffic& traffic, const Vehicle& vehicle) {
  using Choose = Departure::LaneChoice;
  const Departure& departure = departure_of(traffic, vehicle);
  const std::vector<TrackId>& lanes = traffic.site->links[vehicle.route.front()].lanes;
  const LaneCosts costs(traffic, vehicle, 0);
  const auto cost_of = [&](TrackId lane) {
    const double position = start_position(traffic, vehicle, lane);
    if (!may_use(traffic, vehicle, lane) || traffic.track(lane).opens_at > position) return kForever;
    if (!traffic.intruders.empty() && is_start_blocked(traffic, vehicle, lane, position)) return kForever;
    return std::min(4 * kMissedTurn, costs.advise(traffic.track(lane).index, position).cost);
  };
  thread_local std::vector<double> lane_costs;
  lane_costs.assign_range(lanes | std::views::transform(cost_of));
  const double least = std::ranges::min(lane_costs);
  double tolerance = departure.lane_choice == Choose::Best ? kBestLaneTolerance : kGivenLaneTolerance;
  int wanted = departure.lane_choice == Choose::Given ? departure.lane : -1;
  if (departure.lane_choice == Choose::Kerb) wanted = 0;
  if (const TrackId called = vehicle.request.call.lane; called && std::ranges::contains(lanes, called)) {
    tolerance = kGivenLaneTolerance;
    wanted = traffic.track(called).index;
  }
  if (keeps_to_kerb(traffic, vehicle)) {
    tolerance = kRiderLaneTolerance;
    if (departure.lane_choice == Choose::Best) wanted = home_lane(traffic, vehicle, vehicle.route.front());
  }
  Random random = random_for(traffic, vehicle.request, Purpose::Departure);
  TrackId chosen;
  double best = -kForever;
  for (const auto [lane, cost] : std::views::zip(lanes, lane_costs)) {
    if (least == kForever || cost > least + tolerance) continue;
    double merit = space_ahead(traffic, lane, start_position(traffic, vehicle, lane));
    if (departure.lane_choice == Choose::Random) merit = random.uniform();
    if (wanted >= 0) merit = -std::abs(traffic.track(lane).index - wanted);
    if (merit > best) {
      best = merit;
      chosen = lane;
    }
  }
  return chosen;
}

double departure_speed(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot) {
  const Departure& departure = departure_of(traffic, vehicle);
  double speed = slot.wish;
  if (departure.pace == Departure::Pace::Given)
    speed = std::min(departure.speed, traffic.site->types[vehicle.type].max_speed);
  if (departure.pace == Departure::Pace::Random)
    speed *= random_for(traffic, vehicle.request, Purpose::Departure).uniform();
  return speed;
}

/// Sets the speed that it enters at, and says whether the road ahead allows it.
bool set_speed(const Traffic& traffic, const Vehicle& vehicle, Slot& slot, double speed) {
  const Seen me{.slot = &slot, .position = 0};
  const Seen leader = leader_of(traffic, vehicle, slot, vehicle.horizon);
  if (leader && leader.rear() - me.front() < spacing_behind(traffic, slot, *leader.slot)) return false;
  // Rather than crawl in behind a faster vehicle, it waits a moment for that one to pull away.
  const double pace = leader ? std::min(speed, leader.slot->speed) : 0;
  for (slot.speed = speed; slot.speed > 0; slot.speed = slot.speed < 1 ? 0 : 0.9 * slot.speed) {
    Choice choice;
    look_ahead(traffic, vehicle, slot, choice);
    if (choice.wish >= slot.speed - 1e-6 && choice.room >= stopping_distance(slot.speed) + (slot.speed * traffic.step))
      break;
    if (choice.held_by && slot.speed <= pace) return false;
  }
  return true;
}

/// `tried` has a bit for each lane that an earlier vehicle waits for, which later ones must leave to it.
bool admit(Traffic& traffic, Request& request, std::uint64_t& tried) {
  Vehicle& vehicle = traffic.create(traffic.last_serial + 1);
  equip(traffic, request, vehicle);
  request.shut_out = !traffic.closed.empty() && !find_detours(traffic, vehicle, 0);
  const bool may_start = !request.shut_out && (traffic.loops.empty() || !leads_into_full_loop(traffic, vehicle.route));
  const TrackId lane = may_start ? choose_lane(traffic, vehicle) : TrackId();
  const std::uint64_t bit = lane ? std::uint64_t{1} << (static_cast<unsigned>(traffic.track(lane).index) % 64) : 0;
  if (!lane || (tried & bit) != 0) {
    traffic.destroy(vehicle);
    return false;
  }
  if (!place(traffic, vehicle, lane, start_position(traffic, vehicle, lane), kForever)) {
    tried |= bit;
    take_off(traffic, vehicle);
    return false;
  }
  ++traffic.last_serial;
  if (!traffic.crossing_uses.empty()) traffic.errands.front().crossers.push_back(vehicle.self);
  --traffic.totals.waiting_to_enter;
  ++traffic.totals.running;
  return true;
}

/// Where riders have a lane of their own, they do not wait outside behind cars, nor cars behind them.
void admit_past_backlog(Traffic& traffic, LinkId link, std::deque<Request>& requests, std::uint64_t tried) {
  const Site& site = *traffic.site;
  const auto is_for_riders = [&](TrackId lane) {
    return site.tracks[lane].allowed.allows(VehicleClass::Bike) && !site.tracks[lane].allowed.allows(VehicleClass::Car);
  };
  if (!traffic.every(kBacklogInterval) || std::ranges::none_of(site.links[link].lanes, is_for_riders)) return;
  const auto rides = [&](const Request& request) { return is_rider(site.types[draw_type(traffic, request)].kind); };
  const auto head = std::ranges::find(requests, false, &Request::shut_out);
  if (head == requests.end()) return;
  const bool head_rides = rides(*head);
  const auto first = std::find_if(head, requests.end(),
                                  [&](const Request& each) { return !each.shut_out && rides(each) != head_rides; });
  if (first != requests.end() && admit(traffic, *first, tried)) requests.erase(first);
}

}  // namespace

bool place(Traffic& traffic, Vehicle& vehicle, TrackId lane, double position, double speed) {
  if (position == 0) vehicle.legs.push_back(make_leg(traffic, vehicle, traffic.site->clearance.entry_to[lane], 0, 0));

  vehicle.legs.push_back(make_leg(traffic, vehicle, lane, -position, 0));
  vehicle.stand_on(static_cast<std::uint32_t>(vehicle.legs.size() - 1));

  if (rides_in_files(*traffic.site, vehicle.size)) {
    vehicle.riding.from_file = vehicle.riding.file = file_to_start_in(traffic, vehicle, lane, position);
  }
  Slot& slot = traffic.insert(lane, make_slot(traffic, vehicle, position));
  const Seen me{.slot = &slot, .position = position};
  const Seen near = ahead_on_track(traffic, lane, slot);
  if (near && !is_safe_behind(me, near)) return false;

  // Planning may send it off its route, which counts only if it enters.
  const std::uint64_t off_route = traffic.totals.off_route;
  extend_plan(traffic, vehicle, vehicle.leg().end() + kPlanAhead);
  refresh(traffic, vehicle, slot);
  set_horizon(traffic, vehicle, 0);
  const auto covers_start = [&](const Zone& zone) { return zone.start < position && zone.end >= position; };
  const bool in_zone = position == 0 || std::ranges::any_of(zones_on(traffic, vehicle, lane), covers_start);
  vehicle.partial = false;
  bool fits = (!in_zone || try_grant(traffic, vehicle, -kForever, true)) &&
              take_crossings_underfoot(traffic, vehicle) &&
              set_speed(traffic, vehicle, slot, speed == kForever ? departure_speed(traffic, vehicle, slot) : speed);
  fits = fits && (traffic.intruders.empty() || may_enter_among_intruders(traffic, vehicle, slot));
  if (fits && slot.files != 0) cover_others(traffic, vehicle);
  fits = fits && !bothered_follower(traffic, lane, me, 1);
  slot.rolling = slot.speed >= kAtRest;
  traffic.totals.off_route = off_route + (fits && vehicle.missed_turns > 0 ? 1 : 0);
  return fits;
}

void admit_vehicles(Traffic& traffic) {
  for (auto& [link, requests] : traffic.waiting) {
    const std::size_t lanes = traffic.site->links[link].lanes.size();
    std::uint64_t tried = 0;
    for (std::size_t i = 0, refused = 0; i < requests.size() && refused < lanes;) {
      if (!requests[i].shut_out && admit(traffic, requests[i], tried)) {
        requests.erase(requests.begin() + i);
      } else if (!requests[i++].shut_out) {
        ++refused;
      }
    }
    if (requests.size() > lanes && traffic.site->clearance.rider_files)
      admit_past_backlog(traffic, link, requests, tried);
  }
  std::erase_if(traffic.waiting, [](const auto& entry) { return entry.second.empty(); });
}

}  // namespace crossway::traffic
