// A level body needs each strut as long as the ground under its wheel is low, give or take a ride height that is the
// same for all. Probes give the first, and the tilt that remains trims it. The ride height is free, so it uses only the
// rate that levelling leaves over, unless a strut is about to run out.

#include "physics/levelling/levelling.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <span>

namespace crossway::physics {
namespace {

constexpr std::size_t kMostWheels = 6;
using Lengths = std::array<double, kMostWheels>;

// Of its range, kept at each end of a strut for the next bump.
constexpr double kReserve = 0.06;
constexpr double kProbeHeadroom = 0.4;
constexpr double kTrimRate = 1.2;
constexpr double kMostTrim = 0.1;
constexpr double kRideSeconds = 0.5;
// The valves shut below the first of each pair, and open again above the second.
constexpr Span kRestingSpeed{.from = 0.03, .to = 0.1};
constexpr Span kRestingTilt{.from = 0.001, .to = 0.004};
constexpr Span kRestingError{.from = 0.003, .to = 0.02};

Vec3 place_of(const CarModel& model, std::size_t wheel) {
  const Axle& axle = model.axles[wheel / 2];
  return {axle.ahead, (wheel % 2 == 0 ? 0.5 : -0.5) * axle.track, model.tyre.radius - model.mass_height};
}

/// The height of a wheel's centre on the ground that it will be over after this step.
double probe(const CarStep& step, std::size_t wheel, double length) {
  const CarModel& model = *step.model;
  const Strut& strut = *model.strut;
  const Vec3 now = step.motion.point(place_of(model, wheel) - Vec3{.z = length - strut.target});
  const Vec2 soon = now.xy() + (step.motion.velocity_at(now).xy() * step.seconds);
  const double top = now.z + kProbeHeadroom;
  const double reach = kProbeHeadroom + strut.most - length + model.droop_travel;
  const Wheel tyre{.centre = at_height(soon, top),
                   .axle = step.motion.rotation.left(),
                   .radius = model.tyre.radius,
                   .width = model.tyre.width};
  const std::optional<Hit> hit = step.space->cast_wheel(tyre, {0, 0, -1}, reach, Sight::Footing, step.body);
  return top - (hit ? std::max(0.0, hit->distance) : reach);
}

/// Sets the ride height, and says whether the struts are long enough to level the body.
bool fit_to_range(std::span<double> lengths, const Strut& strut) {
  const double reserve = kReserve * (strut.most - strut.least);
  const Span range{.from = std::min(strut.least + reserve, strut.target),
                   .to = std::max(strut.most - reserve, strut.target)};
  const auto [least, most] = std::ranges::minmax(lengths);
  const double scale = most - least > range.to - range.from ? (range.to - range.from) / (most - least) : 1;
  const double mean = std::ranges::fold_left(lengths, 0.0, std::plus()) / static_cast<double>(lengths.size());
  const double ride =
      std::min(std::max(strut.target, range.from + ((mean - least) * scale)), range.to - ((most - mean) * scale));
  for (double& length : lengths) length = ride + ((length - mean) * scale);
  return scale == 1;
}

/// Says whether the rate was enough to level the body in this step.
bool move_struts(const CarStep& step, std::span<const double> wanted, CarState& state) {
  const Strut& strut = *step.model->strut;
  const double stroke = strut.rate * step.seconds;
  Span errors{.from = kForever, .to = -kForever};
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    const double error = wanted[i] - state.wheels[i].strut;
    errors = {.from = std::min(errors.from, error), .to = std::max(errors.to, error)};
  }
  const double ride = (errors.from + errors.to) / 2;
  const double tilt = (errors.to - errors.from) / 2;
  // All move in proportion, so that the wheels stay on the ground.
  double share = tilt > stroke ? stroke / tilt : 1;
  double lift =
      std::clamp(ride * step.seconds / kRideSeconds, (tilt * share) - stroke, std::max(0.0, stroke - (tilt * share)));
  const auto runs_out = [&](std::size_t i) {
    const double length = state.wheels[i].strut + ((wanted[i] - state.wheels[i].strut - ride) * share) + lift;
    return length < strut.least || length > strut.most;
  };
  if (std::ranges::any_of(std::views::iota(std::size_t{0}, wanted.size()), runs_out)) {
    share = std::min(1.0, stroke / (tilt + std::abs(ride)));
    lift = ride * share;
  }
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    double& length = state.wheels[i].strut;
    const double move = std::clamp(((wanted[i] - length - ride) * share) + lift, -stroke, stroke);
    length = std::clamp(length + move, strut.least, strut.most);
  }
  return share == 1;
}

bool is_at_rest(const CarStep& step, std::span<const double> wanted, const CarState& state, bool was, bool can_level) {
  const auto is_small = [&](double value, Span limits) { return value < (was ? limits.to : limits.from); };
  double error = 0;
  for (std::size_t i = 0; i < wanted.size(); ++i) error = std::max(error, std::abs(wanted[i] - state.wheels[i].strut));
  return is_small(length_of(step.motion.velocity), kRestingSpeed) && is_small(error, kRestingError) &&
         (!can_level || is_small(norm(step.motion.rotation.up().xy()), kRestingTilt));
}

void retract(const CarStep& step, CarState& state) {
  const Strut& strut = *step.model->strut;
  double furthest = 0;
  for (const WheelState& wheel : state.wheels) furthest = std::max(furthest, std::abs(wheel.strut - strut.target));
  const double kept = std::max(0.0, 1 - (strut.rate * step.seconds / std::max(furthest, 1e-9)));
  for (WheelState& wheel : state.wheels) wheel.strut = strut.target + ((wheel.strut - strut.target) * kept);
}

}  // namespace

void level(const CarStep& step, bool on, CarState& state, Leveller& leveller) {
  // On its side, a car has nothing to push against.
  if (!on || step.motion.rotation.up().z < 0.5) {
    leveller = {};
    retract(step, state);
    return;
  }
  Lengths lengths{};
  const std::span wanted = std::span(lengths).first(state.wheels.size());
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    const Vec3 place = place_of(*step.model, i);
    wanted[i] =
        (leveller.pitch_trim * place.x) + (leveller.roll_trim * place.y) - probe(step, i, state.wheels[i].strut);
  }
  const bool can_level = fit_to_range(wanted, *step.model->strut);
  leveller.resting = is_at_rest(step, wanted, state, leveller.resting, can_level);
  if (leveller.resting || !move_struts(step, wanted, state) || !can_level) return;
  const auto trim = [&](double& slope, double rise) {
    slope = std::clamp(slope - (kTrimRate * rise * step.seconds), -kMostTrim, kMostTrim);
  };
  trim(leveller.pitch_trim, step.motion.rotation.ahead().z);
  trim(leveller.roll_trim, step.motion.rotation.left().z);
}

}  // namespace crossway::physics
