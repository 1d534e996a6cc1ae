#include <algorithm>

#include "site/routing.hpp"
#include "traffic/kinematics.hpp"
#include "world/driving/driving.hpp"

namespace crossway::driving {
namespace {

constexpr double kRecoveryReach = 60;
constexpr double kSpacing = 3;
constexpr double kBeforeTheLine = 9;
constexpr double kBeforeADeadEnd = 40;
constexpr double kAfterTheStart = 8;
constexpr double kWrongWay = 8;
constexpr double kElbowRoom = 1.5;
constexpr double kNotice = 1.5;
constexpr double kEasyBraking = 3;
constexpr double kTrafficInSight = 120;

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

}  // namespace

std::optional<Spot> spot_in_lane(const WorldState& state, Vec3 near, Vec2 heading, double reach, CarId ignored) {
  const Site& site = *state.site;
  std::vector<std::pair<double, Spot>> spots;
  for (const TrackId id : site.tracks.ids()) {
    const Track& lane = site.tracks[id];
    if (!lane.is_lane() || !permits(site, id, VehicleClass::Car)) continue;
    if (distance(lane.path.at(0).xy(), near.xy()) > lane.length() + reach) continue;
    const double abreast = lane.path.project(near.xy());
    const double last = lane.length() - (lane.exits.empty() ? kBeforeADeadEnd : kBeforeTheLine);
    for (int i = -static_cast<int>(reach / kSpacing); i * kSpacing <= reach; ++i) {
      const double position = abreast + (i * kSpacing);
      if (position < std::max(kAfterTheStart, lane.opens_at) || position > last) continue;
      const Spot spot{lane.path.at(position), lane.path.direction_at(position)};
      // A car that is on a road stays on that level.
      const double away = ignored ? length_of(spot.place - near) : distance(spot.place.xy(), near.xy());
      if (away <= reach) spots.emplace_back(away - (kWrongWay * dot(heading, spot.heading)), spot);
    }
  }
  if (spots.empty()) return std::nullopt;
  std::ranges::stable_sort(spots, {}, &std::pair<double, Spot>::first);
  const std::vector<Neighbour> claims = claims_near(state, near.xy(), reach, ignored);
  const double length = ignored ? state.physics.model_of(ignored).length : VehicleType().length;
  for (const auto& [cost, spot] : spots) {
    const Box box{spot.place.xy(), spot.heading, (length / 2) + kElbowRoom, 1.4};
    const auto takes_it = [&](const Neighbour& other) {
      return std::abs(other.ground - spot.place.z) < Intruder::kStorey && overlap_depth(box, other.box) > 0;
    };
    if (std::ranges::none_of(claims, takes_it)) return spot;
  }
  return std::nullopt;
}

void recover(WorldState& state, CarId car) {
  Ward* ward = ward_of(state, car);
  if (ward != nullptr) drop_escort(state, *ward);
  const Box box = state.physics.box_of(car);
  const std::optional<Spot> spot =
      ward == nullptr || run_of(state, car).piloted
          ? std::nullopt
          : spot_in_lane(state, at_height(box.centre, ground_of(state, car)), box.axis, kRecoveryReach, car);
  if (spot) {
    state.physics.reset_to(car, spot->place, spot->heading);
  } else {
    state.physics.control({.car = car, .order = ControlCar::Order::Reset});
  }
}

}  // namespace crossway::driving
