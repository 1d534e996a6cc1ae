#include "physics/autopilot/plan.hpp"

#include <algorithm>
#include <cmath>

#include "physics/car/handling.hpp"

namespace crossway::physics {
namespace autopilot {
namespace {

// The shares of the tyres' grip, and of what would roll the car, that a plan uses.
constexpr double kCorneringShare = 0.42;
constexpr double kBrakingShare = 0.3;
constexpr double kTippingShare = 0.42;
// How much lighter a crest, and how much heavier a dip, may make the car.
constexpr double kCrestLift = 0.25 * kGravity;
constexpr double kDipPress = 0.45 * kGravity;
constexpr double kGathering = 2;
constexpr double kSlowest = 2;
constexpr double kVerge = 3.5;

Outline outline_of(const CarModel& model) {
  const Steering steering = steering_of(model);
  double widest = model.width;
  double narrowest = model.axles.front().track;
  for (const Axle& axle : model.axles) {
    widest = std::max(widest, axle.track + model.tyre.width);
    narrowest = std::min(narrowest, axle.track);
  }
  const double step_over = std::clamp(std::min(0.7 * model.clearance, 0.6 * model.tyre.radius), 0.1, 0.4);
  return {.nose = std::max((model.length / 2) - model.mass_ahead, model.axles.front().ahead + model.tyre.radius),
          .tail = std::max((model.length / 2) + model.mass_ahead, model.tyre.radius - model.axles.back().ahead),
          .half_width = widest / 2,
          .wheelbase = steering.wheelbase,
          .pivot = -steering.pivot,
          .tightest = std::max(0.01, 1 / turning_radius(model)),
          .step_over = step_over,
          .wading = 0.7 * model.tyre.radius,
          .tipping = kGravity * narrowest / (2 * model.mass_height)};
}

/// Finds what the ground allows at one sample, whatever comes before and after it.
void survey(const Terrain& terrain, const CarModel& model, const Outline& car, Sample& sample) {
  const Vec2 left = left_of(sample.tangent);
  const auto height = [&](Vec2 shift) { return terrain.height_at(sample.point + shift); };
  const auto grip = [&](double reach) {
    const auto at = [&](double side) {
      return terrain.feels[static_cast<std::size_t>(terrain.surface_at(sample.point + (left * side)))].grip;
    };
    return model.tyre.friction * kGravity * std::min({at(-reach), at(0), at(reach)});
  };
  const double reach = std::max(3.0, model.length * 0.75);
  const double ahead = height(sample.tangent * reach);
  const double behind = height(sample.tangent * -reach);
  const double climb = (ahead - behind) / (2 * reach);
  const double hollow = (ahead + behind - (2 * height({}))) / (reach * reach);
  const double bank = (height(left * car.half_width) - height(left * -car.half_width)) / (2 * car.half_width);

  const auto cornering = [&](double friction, double adverse) {
    const double level = std::min(kCorneringShare * friction, kTippingShare * car.tipping);
    return std::max(level - (0.6 * kGravity * std::max(0.0, adverse)), level / 3);
  };
  const double on_line = grip(car.half_width);
  const double brakes = std::min(on_line, 1.5 * model.braking);
  sample.cornering = cornering(on_line, sample.curvature > 0 ? bank : -bank);
  sample.cornering_beside = cornering(std::min(on_line, grip(kVerge)), std::abs(bank));
  sample.braking = std::max((kBrakingShare * brakes) + (0.7 * kGravity * std::min(0.0, climb)), 0.08 * brakes);

  // A crest takes weight off the tyres, and so grip from a bend.
  const double bend = (std::abs(sample.curvature) / sample.cornering) + (std::max(0.0, -hollow) / kGravity);
  const double heave = hollow < 0 ? -hollow / kCrestLift : hollow / kDipPress;
  const double by_shape = 1 / std::sqrt(std::max({bend, heave, 1e-6}));
  const double by_sight = std::sqrt(2 * sample.braking * (kLongestSight - 25));
  const double steepness = std::max(-climb, std::abs(bank));
  const double by_slope = 2.2 / std::max(steepness, 1e-3);
  sample.speed = std::max(kSlowest, std::min({by_shape, by_sight, by_slope}));
}

/// Lowers speeds until each can be reached from its neighbours.
void join_speeds(Line& line) {
  std::vector<Sample>& samples = line.samples();
  const std::int64_t count = std::ssize(samples) * (line.is_loop() ? 2 : 1);
  const auto bound = [&](Sample& sample, const Sample& other, double acceleration) {
    sample.speed = std::min(sample.speed, std::sqrt((other.speed * other.speed) + (2 * acceleration * line.spacing())));
  };
  for (std::int64_t i = count - 1; i >= 0; --i) {
    Sample& sample = samples[line.index(i)];
    bound(sample, samples[line.index(i + 1)], sample.braking);
  }
  for (std::int64_t i = 0; i < count; ++i) bound(samples[line.index(i)], samples[line.index(i - 1)], kGathering);
}

}  // namespace
}  // namespace autopilot

std::shared_ptr<const DrivingPlan> plan_driving(const Physical& physical, CarId car) {
  const Car& given = physical.cars[car];
  const CarModel& model = physical.models[given.model];
  const autopilot::Outline outline = autopilot::outline_of(model);
  autopilot::Line line(physical.route_of(given), 1 / outline.tightest);
  const double limit = given.speed_limit > 0 ? std::min(given.speed_limit, model.top_speed) : model.top_speed;
  for (autopilot::Sample& sample : line.samples()) {
    autopilot::survey(physical.terrain, model, outline, sample);
    sample.speed = std::min(sample.speed, limit);
  }
  autopilot::join_speeds(line);
  return std::make_shared<DrivingPlan>(outline, std::move(line));
}

}  // namespace crossway::physics
