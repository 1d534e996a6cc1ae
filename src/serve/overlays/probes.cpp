#include "serve/overlays/probes.hpp"

#include <algorithm>
#include <ranges>

#include "physics/bodies.hpp"
#include "serve/overlays/drawings.hpp"
#include "traffic/sight.hpp"
#include "world/state.hpp"

namespace crossway::serve {
namespace {

constexpr std::size_t kMostAutopilots = 16;
/// A body is found by its front axle, which may be this far behind its nose.
constexpr double kLongestNose = 5;

bool is_occupied(const traffic::Traffic& traffic, const Detector& detector) {
  const auto is_over = [&](traffic::Seen seen) {
    return seen.front() >= -detector.span.to && seen.rear() - (seen.slot->speed * traffic.step) <= -detector.span.from;
  };
  traffic::Seen last_out = traffic::leaving(traffic, detector.lane);
  last_out.position -= traffic.track(detector.lane).length();
  bool found = last_out && is_over(last_out);
  auto visit = [&](traffic::Seen seen) {
    found = found || is_over(seen);
    return !found;
  };
  traffic::search_upstream(traffic, detector.lane, 0, detector.span.to + kLongestNose, visit);
  return found;
}

}  // namespace

std::vector<DetectorState> read_detectors(const World& world) {
  return read_detectors(world, detectors_of(world.site()));
}

std::vector<DetectorState> read_detectors(const World& world, const std::vector<Detector>& detectors) {
  const WorldState& state = world.state();
  std::vector<DetectorState> states;
  for (const Detector& detector : detectors) {
    const auto idle = state.signals.is_actuated(detector.signal) ? DetectorState::Free : DetectorState::Unheeded;
    states.push_back(is_occupied(state.traffic, detector) ? DetectorState::Occupied : idle);
  }
  return states;
}

std::vector<physics::SensorRay> rays_near(const World& world, Vec2 point) {
  const physics::Physics& physics = world.state().physics;
  const auto& cars = physics.bodies().cars;
  std::vector<CarId> piloted;
  for (const CarId id : physics.cars()) {
    if (cars[id].piloted) piloted.push_back(id);
  }
  std::ranges::stable_sort(piloted, {}, [&](CarId id) { return distance(cars[id].motion.position.xy(), point); });
  std::vector<physics::SensorRay> rays;
  for (const CarId id : piloted | std::views::take(kMostAutopilots)) rays.append_range(physics.rays_of(id));
  return rays;
}

}  // namespace crossway::serve
