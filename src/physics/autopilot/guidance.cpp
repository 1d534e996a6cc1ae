#include "physics/autopilot/guidance.hpp"

#include <algorithm>
#include <cmath>

namespace crossway::physics::autopilot {
namespace {

// The car heads for a point this far along the tangent, and turns towards it just short of critical damping.
constexpr double kLookSeconds = 0.8;
constexpr double kLookRadii = 0.75;
constexpr double kEagerness = 3.4;
constexpr double kBesideTheEnd = 1.5;
constexpr double kAcross = 0.25;
constexpr double kAstrayRadii = 0.4;
constexpr double kRoomyRadii = 4;
constexpr double kNoEnd = 1e6;

/// Of the line with its detour, whose own bend is averaged over `reach` each way.
double curvature_at(const DrivingPlan& plan, const Detour& detour, double station, double reach) {
  double curvature = plan.line.value_at(station, &Sample::curvature);
  if (detour.count > 0) {
    const Knot before = detour.at(station - reach);
    const Knot after = detour.at(station + reach);
    const double stretch = std::max(0.3, 1 - (curvature * (before.offset + after.offset) / 2));
    const double turn = angle_of(std::clamp(after.slope / stretch, -2.0, 2.0)) -
                        angle_of(std::clamp(before.slope / stretch, -2.0, 2.0));
    const double slope = (before.slope + after.slope) / 2;
    curvature = (curvature + (turn / (2 * reach))) / std::sqrt((stretch * stretch) + (slope * slope));
  }
  return std::clamp(curvature, -plan.car.tightest, plan.car.tightest);
}

}  // namespace

Aim aim(const DrivingPlan& plan, const Detour& detour, const Place& place, const Going& going) {
  const Outline& car = plan.car;
  const Knot shift = detour.at(place.station);
  const double miss = place.offset - shift.offset;
  const double left = plan.line.is_loop() ? kNoEnd : plan.line.length() - place.station - place.beyond;
  const double look = (kLookRadii / car.tightest) + (kLookSeconds * going.speed);
  double ahead = look + std::max(0.0, -place.beyond - look);
  if (std::abs(miss) > kBesideTheEnd) ahead = std::min(ahead, left);
  const double stretch = std::max(0.3, 1 - (plan.line.near(place.station).curvature * shift.offset));
  const Vec2 wanted =
      unit((place.tangent * ahead) + (left_of(place.tangent) * ((ahead * shift.slope / stretch) - miss)));

  // Far from the line, its bends are not the car's.
  const double near = std::max(0.0, dot(going.heading, place.tangent)) / (1 + (miss * miss / 16));
  const double share = std::min(1.0, 1.4 * near);
  // In a bend the centre of mass moves inwards of where the body points.
  const double crab = share * car.pivot * curvature_at(plan, detour, place.station - (0.8 * car.pivot), 1.5);
  const Vec2 travel = unit(going.heading + (left_of(going.heading) * (crab + going.slip)));
  const double alignment = dot(travel, wanted);
  const double sine = cross(travel, wanted);
  const double turn = alignment > 0 ? sine * (2 - alignment) : std::copysign(2.0, sine);
  const double bend =
      curvature_at(plan, detour, place.station + going.lead - (0.8 * car.pivot), 1.5 + (0.1 * going.speed));

  const Vec2 astray = (place.tangent * place.beyond) + (left_of(place.tangent) * miss);
  const double radii = norm(astray) * car.tightest;
  return {.curvature = std::clamp((share * bend) + (kEagerness * turn / look), -car.tightest, car.tightest),
          .alignment = alignment,
          .miss = miss,
          .to_go = std::max(left, std::abs(miss) - kBesideTheEnd),
          .must_turn =
              alignment < kAcross && radii > kAstrayRadii && radii < kRoomyRadii && dot(astray, going.heading) > 0};
}

double aim_backwards(const DrivingPlan& plan, const Detour& detour, const Place& place, Vec2 heading) {
  const Outline& car = plan.car;
  const double look = 1.5 / car.tightest;
  const double miss = place.offset - (car.pivot * cross(place.tangent, heading)) - detour.at(place.station).offset;
  const Vec2 wanted = unit((place.tangent * look) + (left_of(place.tangent) * std::clamp(miss, -look / 2, look / 2)));
  const double curvature = curvature_at(plan, detour, place.station - car.pivot, 1.5);
  return std::clamp(curvature - (kEagerness * cross(heading, wanted) / look), -car.tightest, car.tightest);
}

}  // namespace crossway::physics::autopilot
