#include "traffic/escort.hpp"

#include <algorithm>

#include "core/random.hpp"
#include "site/routing.hpp"
#include "traffic/admission.hpp"
#include "traffic/closures.hpp"
#include "traffic/lane_costs.hpp"
#include "traffic/legs.hpp"
#include "traffic/planning.hpp"

namespace crossway::traffic {
namespace {

// Only classes up to this length are baked for every movement.
constexpr double kLongestGuide = 5.6;
constexpr std::size_t kWanderLinks = 40;
constexpr double kFurthestBerth = 45;
constexpr double kFurthestAside = 9;
constexpr double kOffRoute = 3;
constexpr double kOnItsLine = 0.25;
constexpr double kAligned = 0.997;
constexpr double kWayIn = 0.25;  // The least cosine between a car's heading and its lane, or the way to its berth.
constexpr std::uint8_t kWanderPurpose = 200;

/// Its serial comes back, and must not bring to life what others had noted of it.
void forget(Traffic& traffic, Ref gone) {
  for (const Ref ref : traffic.roll_call()) {
    Vehicle& other = traffic[ref];
    std::erase_if(other.waits, [&](const Wait& wait) { return wait.foe == gone; });
    if (other.lets_in == gone) other.lets_in = {};
    if (other.blocker == gone) other.blocker = {};
  }
  for (TrackState& track : traffic.tracks) {
    if (track.promised_to == gone) track.promised_to = {};
  }
  std::erase(traffic.passing, gone);
  std::erase_if(traffic.cautions, [&](const Caution& caution) { return caution.vehicle == gone; });
}

void wander(const Traffic& traffic, Vehicle& vehicle, TrackId lane) {
  Random random(traffic.seed, vehicle.self.serial, traffic.tick, kWanderPurpose);
  vehicle.route.assign(1, traffic.track(lane).link);
  while (vehicle.route.size() < kWanderLinks) {
    std::vector<LinkId> ways;
    for (const TrackId from : traffic.site->links[vehicle.route.back()].lanes) {
      // It may be too late to leave the lane that it is in.
      if (vehicle.route.size() == 1 && from != lane) continue;
      for (const TrackId exit : traffic.track(from).exits) {
        if (may_use(traffic, vehicle, exit)) ways.push_back(traffic.track(traffic.track(exit).to).link);
      }
    }
    if (ways.empty()) return;
    vehicle.route.push_back(ways[random.bits() % ways.size()]);
  }
}

void find_route(const Traffic& traffic, const Trip& trip, Vehicle& vehicle, TrackId lane) {
  const LinkId link = traffic.track(lane).link;
  if (trip.is_counted) {
    vehicle.route.assign(std::ranges::find(trip.route, link), trip.route.end());
    const auto usable = [&](TrackId movement) { return may_use(traffic, vehicle, movement); };
    if (vehicle.route.empty()) vehicle.route = quickest_route(*traffic.site, link, trip.route.back(), usable);
  }
  if (vehicle.route.empty()) wander(traffic, vehicle, lane);
}

std::optional<Berth> berth_on(const Traffic& traffic, TrackId id, const SizeClass& size, const Seeker& car) {
  const Track& lane = traffic.track(id);
  const Vec2 axle = car.centre.xy() + (car.facing * ((size.length / 2) - size.nose()));
  if (distance(lane.path.at(0).xy(), axle) > lane.length() + kFurthestBerth) return std::nullopt;
  const double abreast = lane.path.project(axle);
  const double first = std::max(size.tail(), lane.opens_at);
  const double last = lane.length() - size.nose() - kStopLineGap - 0.01;
  const Vec2 along = lane.path.direction_at(abreast);
  const double aside = std::abs(cross(along, axle - lane.path.at(abreast).xy()));
  const double agreement = dot(along, car.facing);
  if (last < first || abreast > last + kStopLineGap || aside > kFurthestAside || agreement < kWayIn)
    return std::nullopt;

  const double run_in = aside < kOnItsLine && agreement > kAligned ? 0 : 2 + (3 * aside) + (8 * (1 - agreement));
  const double position = std::clamp(abreast + run_in, first, last);
  const Vec3 point = lane.path.at(position);
  const double away = distance(point.xy(), axle);
  const bool is_ahead = away < lane.width || dot(point.xy() - axle, car.facing) > kWayIn * away;
  if (!is_ahead || away > kFurthestBerth || std::abs(point.z - car.centre.z) > Intruder::kStorey) return std::nullopt;
  return Berth{.lane = id, .position = position, .cost = aside + (10 * (1 - agreement)) + (0.3 * away)};
}

}  // namespace

Trip trip_of(const Traffic& traffic, const Vehicle& vehicle) {
  return {.serial = vehicle.self.serial,
          .is_counted = vehicle.duty != Duty::Guide,
          .request = vehicle.request,
          .type = vehicle.type,
          .speed_factor = vehicle.speed_factor,
          .route = {vehicle.route.begin() + vehicle.leg().route_index, vehicle.route.end()},
          .halts = vehicle.halts,
          .missed_turns = vehicle.missed_turns,
          .entered_at = vehicle.entered_at,
          .due_at = vehicle.due_at + ((traffic.mile(vehicle) - vehicle.due_mile) / vehicle.leg().wish),
          .metres = vehicle.earlier_metres + traffic.mile(vehicle),
          .track = vehicle.track,
          .position = traffic.slot(vehicle).position};
}

Trip suspend(Traffic& traffic, Vehicle& vehicle) {
  const Ref self = vehicle.self;
  Trip trip = trip_of(traffic, vehicle);
  take_off(traffic, vehicle);
  forget(traffic, self);
  return trip;
}

std::optional<Trip> guide_for(Traffic& traffic, double length) {
  const Site& site = *traffic.site;
  std::optional<Trip> best;
  const auto misfit = [&](TypeId type) { return std::abs(site.types[type].length - length); };
  for (const FlowId flow : traffic.flows_by_start) {
    for (const Journey& journey : site.flows[flow].journeys) {
      const VehicleType& type = site.types[journey.type];
      if ((type.kind != Kind::Car && type.kind != Kind::Van) || type.length > kLongestGuide) continue;
      if (!best || misfit(journey.type) < misfit(best->type)) best = {.request = {.flow = flow}, .type = journey.type};
    }
  }
  if (best) best->serial = ++traffic.last_serial;
  return best;
}

std::vector<Berth> berths_for(const Traffic& traffic, const Trip& trip, const Seeker& car) {
  const Site& site = *traffic.site;
  const SizeId size = site.clearance.size_of[trip.type];
  std::vector<Berth> berths;
  for (const TrackId id : site.tracks.ids()) {
    const Track& lane = site.tracks[id];
    if (!lane.is_lane() || is_closed(traffic, id) || !site.clearance.passages[size][id].open ||
        !permits(site, id, site.types[trip.type].vehicle_class))
      continue;
    std::optional<Berth> berth = berth_on(traffic, id, site.clearance.sizes[size], car);
    if (!berth) continue;
    if (trip.is_counted && !std::ranges::contains(trip.route, lane.link)) berth->cost += kOffRoute;
    berths.push_back(*berth);
  }
  std::ranges::stable_sort(berths, {}, &Berth::cost);
  return berths;
}

Ref resume(Traffic& traffic, const Trip& trip, const Berth& berth, double speed) {
  Vehicle& vehicle = traffic.create(trip.serial);
  vehicle.duty = trip.is_counted ? Duty::Escort : Duty::Guide;
  vehicle.request = trip.request;
  vehicle.type = trip.type;
  vehicle.size = traffic.site->clearance.size_of[trip.type];
  vehicle.speed_factor = trip.speed_factor;
  vehicle.entered_at = trip.entered_at;
  vehicle.due_at = trip.due_at;
  vehicle.earlier_metres = std::max(trip.metres, kLeastGap);
  vehicle.halts = trip.halts;
  find_route(traffic, trip, vehicle, berth.lane);
  place_halts(traffic, vehicle, 0);
  // A trip is counted as off its route once at most, and a guide's never.
  const bool strays = trip.is_counted && vehicle.route.back() != trip.route.back();
  vehicle.missed_turns = trip.is_counted && !strays ? trip.missed_turns : 1;
  const std::uint64_t off_route = traffic.totals.off_route;
  const Ref self = vehicle.self;
  const bool fits = place(traffic, vehicle, berth.lane, berth.position, speed);
  traffic.totals.off_route =
      off_route + (fits && trip.is_counted && trip.missed_turns == 0 && vehicle.missed_turns > 0 ? 1 : 0);
  if (fits) return self;
  take_off(traffic, vehicle);
  forget(traffic, self);
  return {};
}

}  // namespace crossway::traffic
