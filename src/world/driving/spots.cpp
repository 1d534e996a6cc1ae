#include <algorithm>

#include "site/routing.hpp"
#include "traffic/kinematics.hpp"
#include "world/driving/driving.hpp"

namespace crossway::driving {
namespace {

constexpr double kRecoveryReach = 60;
constexpr double kSpacing = 3;
constexpr int kSpotsEachWay = 30;
/// Lanes are looked at that are up to this much further away than the nearest.
constexpr double kSearch = 90;
constexpr double kBeforeTheLine = 9;
constexpr double kBeforeADeadEnd = 40;
constexpr double kAfterTheStart = 8;
constexpr double kWrongWay = 8;
constexpr double kElbowRoom = 1.5;
constexpr double kNotice = 1.5;
constexpr double kEasyBraking = 3;
constexpr double kTrafficInSight = 120;

double room_at_end(const Track& lane) { return lane.exits.empty() ? kBeforeADeadEnd : kBeforeTheLine; }

/// The ground that others are on, or will need before they can stop with ease.
std::vector<Neighbour> claims_near(const WorldState& state, Vec2 near, double reach, CarId ignored) {
  std::vector<Neighbour> claims;
  for (const traffic::Ref ref : state.traffic.roll_call()) {
    const traffic::Vehicle& vehicle = state.traffic[ref];
    const Vec3 place = state.traffic.track(vehicle.track).path.at(state.traffic.slot(vehicle).position);
    if (distance(place.xy(), near) < reach + kTrafficInSight)
      claims.push_back(neighbour_of(state, vehicle, state.share()));
  }
  for (const CarId car : state.physics.cars()) {
    if (car == ignored) continue;
    claims.push_back({.box = state.physics.box_of(car),
                      .ground = ground_of(state, car),
                      .velocity = run_of(state, car).motion.velocity.xy()});
  }
  for (Neighbour& claim : claims) {
    const double speed = std::max(0.0, dot(claim.velocity, claim.box.axis));
    const double ahead = (speed * (kNotice + state.traffic.step)) + traffic::stopping_distance(speed, kEasyBraking);
    claim.box.centre = claim.box.centre + (claim.box.axis * (ahead / 2));
    claim.box.half_length += ahead / 2;
  }
  std::vector<Figure> walkers;
  state.crowd.capture(walkers);
  for (const Figure& walker : walkers) {
    if (distance(walker.centre.xy(), near) < reach + kTrafficInSight)
      claims.push_back(
          {.box = {.centre = walker.centre.xy(), .half_length = 0.5, .half_width = 0.5}, .ground = walker.centre.z});
  }
  return claims;
}

struct Candidate {
  TrackId lane;
  double abreast = 0;
  double away = 0;
};

std::vector<Candidate> lanes_near(const Site& site, const SpotWish& wish) {
  std::vector<Candidate> lanes;
  for (const TrackId id : site.tracks.ids()) {
    const Track& lane = site.tracks[id];
    if (!lane.is_lane() || !permits(site, id, VehicleClass::Car) || lane.length() < kAfterTheStart + room_at_end(lane))
      continue;
    if (wish.leads_on && lane.exits.empty()) continue;
    const double abreast = lane.path.project(wish.near.xy());
    lanes.push_back({id, abreast, distance(lane.path.at(abreast).xy(), wish.near.xy())});
  }
  if (lanes.empty()) return lanes;
  const double nearest = std::ranges::min(lanes, {}, &Candidate::away).away;
  std::erase_if(lanes, [&](const Candidate& each) { return each.away > std::min(wish.reach, nearest + kSearch); });
  return lanes;
}

/// Each with its cost, the best first.
std::vector<std::pair<double, Spot>> spots_near(const Site& site, const SpotWish& wish) {
  std::vector<std::pair<double, Spot>> spots;
  for (const Candidate& candidate : lanes_near(site, wish)) {
    const Track& lane = site.tracks[candidate.lane];
    for (int i = -kSpotsEachWay; i <= kSpotsEachWay; ++i) {
      const double position = candidate.abreast + (i * kSpacing);
      if (position < std::max(kAfterTheStart, lane.opens_at) || position > lane.length() - room_at_end(lane)) continue;
      const Spot spot{lane.path.at(position), lane.path.direction_at(position)};
      // A car that is on a road stays on that level.
      const double away = wish.car ? length_of(spot.place - wish.near) : distance(spot.place.xy(), wish.near.xy());
      if (away <= wish.reach) spots.emplace_back(away - (kWrongWay * dot(wish.heading, spot.heading)), spot);
    }
  }
  std::ranges::stable_sort(spots, {}, &std::pair<double, Spot>::first);
  return spots;
}

}  // namespace

std::optional<Spot> spot_in_lane(const WorldState& state, const SpotWish& wish) {
  const std::vector<std::pair<double, Spot>> spots = spots_near(*state.site, wish);
  if (spots.empty()) return std::nullopt;
  const std::vector<Neighbour> claims = claims_near(state, wish.near.xy(), spots.back().first + kWrongWay, wish.car);
  const double length = wish.car ? state.physics.model_of(wish.car).length : VehicleType().length;
  for (const Spot& spot : spots | std::views::values) {
    const Box box{spot.place.xy(), spot.heading, (length / 2) + kElbowRoom, 1.4};
    const auto takes_it = [&](const Neighbour& other) {
      return std::abs(other.ground - spot.place.z) < Intruder::kStorey && overlap_depth(box, other.box) > 0;
    };
    if (std::ranges::none_of(claims, takes_it)) return spot;
  }
  return std::nullopt;
}

bool reset_into_lane(WorldState& state, CarId car, bool leads_on) {
  const Box box = state.physics.box_of(car);
  // On a terrain, someone far from any road is there by choice.
  const bool has_terrain = state.site->physical && !state.site->physical->terrain.is_plain();
  const std::optional<Spot> spot = spot_in_lane(state, {.near = at_height(box.centre, ground_of(state, car)),
                                                        .heading = box.axis,
                                                        .reach = has_terrain && !leads_on ? kRecoveryReach : kForever,
                                                        .car = car,
                                                        .leads_on = leads_on});
  if (spot) state.physics.reset_to(car, spot->place, spot->heading);
  return spot.has_value();
}

void recover(WorldState& state, CarId car) {
  Ward* ward = ward_of(state, car);
  if (ward != nullptr) drop_escort(state, *ward);
  if (ward != nullptr && !run_of(state, car).piloted && reset_into_lane(state, car, false)) return;
  state.physics.control({.car = car, .order = ControlCar::Order::Reset});
}

}  // namespace crossway::driving
