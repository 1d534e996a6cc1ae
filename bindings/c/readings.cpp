#include "readings.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "core/json.hpp"
#include "live/readings.hpp"
#include "site/physical.hpp"
#include "world/driving/driving.hpp"

namespace crossway::embed {
namespace {

static_assert(std::to_underlying(Kind::Scooter) == CW_SCOOTER && kKindNames.size() == CW_PEDESTRIAN);
static_assert(std::to_underlying(Aspect::Advance) == CW_ADVANCE);
static_assert(std::to_underlying(Indicator::Hazard) * CW_INDICATES_LEFT == (CW_INDICATES_LEFT | CW_INDICATES_RIGHT));

constexpr float kPersonHeight = 1.7F;

/// Each family numbers its own. It is the upper half of an id.
enum class Family : std::uint8_t { Vehicle, Walker, SiteCar, Guest };

constexpr std::uint64_t id_in(Family family, std::uint32_t number) {
  return (std::uint64_t{std::to_underlying(family)} << 32U) | number;
}

std::uint64_t id_of(const World& world, CarId car) {
  const WorldState& state = world.state();
  if (!state.physics.has(car)) return 0;
  const driving::Ward* ward = driving::ward_of(state, car);
  const std::uint32_t guest = driving::run_of(state, car).guest.number;
  if (guest == 0) return id_in(Family::SiteCar, car.index);
  return ward != nullptr && ward->serial != 0 ? id_in(Family::Vehicle, ward->serial) : id_in(Family::Guest, guest);
}

CwPose upright(std::uint64_t id, Vec3 centre, Vec2 facing, double speed) {
  return {.id = id,
          .x = centre.x,
          .y = centre.y,
          .z = centre.z,
          .heading = std::atan2(static_cast<float>(facing.y), static_cast<float>(facing.x)),
          .speed = static_cast<float>(speed)};
}

void set_size(CwPose& pose, const auto& shape) {
  pose.length = static_cast<float>(shape.length);
  pose.width = static_cast<float>(shape.width);
  pose.height = static_cast<float>(shape.height);
}

CwPose pose_of(const Body& body, const VehicleType& type) {
  CwPose pose = upright(id_in(Family::Vehicle, body.serial), body.centre, body.facing, body.speed);
  pose.pitch = std::atan(static_cast<float>(body.slope));
  set_size(pose, type);
  pose.kind = std::to_underlying(type.kind);
  pose.flags = (body.braking ? CW_BRAKING : 0) | (std::to_underlying(body.indicator) * CW_INDICATES_LEFT);
  return pose;
}

CwPose pose_of(const Figure& walker) {
  CwPose pose = upright(id_in(Family::Walker, walker.serial), walker.centre, walker.facing, walker.speed);
  pose.length = pose.width = static_cast<float>(Figure::kDiameter);
  pose.height = kPersonHeight;
  pose.kind = CW_PEDESTRIAN;
  pose.flags = walker.waiting ? CW_WAITING : 0;
  return pose;
}

CwPose pose_of(const World& world, const CarPose& car) {
  const CarModel& model = world.state().physics.model_of(car.car);
  const Vec3 base = car.position + car.rotation.turn({-model.mass_ahead, 0, -model.mass_height});
  const Attitude attitude = attitude_of(car.rotation);
  CwPose pose = upright(id_of(world, car.car), base, car.rotation.ahead().xy(), car.speed);
  pose.pitch = static_cast<float>(attitude.pitch);
  pose.roll = static_cast<float>(attitude.roll);
  set_size(pose, model);
  pose.kind = CW_RIGID_CAR;
  pose.flags = car.braking ? CW_BRAKING : 0;
  return pose;
}

/// As HoldPhase counts those of the first plan: its phases or, if it was given as stages, those.
nlohmann::json describe_phases(const SignalPlan& plan) {
  nlohmann::json phases = nlohmann::json::array();
  const auto add = [&](const auto& phase) {
    nlohmann::json& groups = phases.emplace_back(nlohmann::json::array());
    for (std::size_t group = 0; group < phase.aspects.size(); ++group) {
      if (phase.aspects[group] == Aspect::Green || phase.aspects[group] == Aspect::Permitted) groups.push_back(group);
    }
  };
  if (plan.timings.empty()) return phases;
  const SignalTiming& timing = plan.timings.front();
  std::ranges::for_each(timing.phases, add);
  if (phases.empty())
    std::ranges::for_each(std::span(plan.stages).subspan(timing.first_stage, timing.stage_count), add);
  return phases;
}

}  // namespace

void list_poses(const World& world, const Frame& frame, std::vector<CwPose>& poses) {
  const Site& site = world.site();
  poses.clear();
  for (const Body& body : frame.bodies) poses.push_back(pose_of(body, site.types[body.type]));
  for (const Figure& walker : frame.walkers) poses.push_back(pose_of(walker));
  for (const CarPose& car : frame.cars) poses.push_back(pose_of(world, car));
  for (const GuestPose& guest : frame.guests) {
    CwPose& pose = poses.emplace_back(pose_of(world, guest.pose));
    if (guest.type) pose.kind = std::to_underlying(site.types[guest.type].kind);
    if (guest.hazard_lights) pose.flags |= CW_INDICATES_LEFT | CW_INDICATES_RIGHT;
  }
}

std::optional<std::string> name_of_body(const World& world, const Frame& frame, std::uint64_t id) {
  for (const Body& body : frame.bodies) {
    if (id_in(Family::Vehicle, body.serial) == id) return world.name_of(body);
  }
  for (const Figure& walker : frame.walkers) {
    if (id_in(Family::Walker, walker.serial) == id) return world.name_of(walker);
  }
  for (const CarPose& car : frame.cars) {
    if (id_of(world, car.car) == id) return world.site().physical->cars[car.car].name;
  }
  for (const GuestPose& guest : frame.guests) {
    if (id_of(world, guest.pose.car) == id) return guest.name;
  }
  return std::nullopt;
}

std::vector<CwLight> list_lights(const World& world) {
  const Site& site = world.site();
  const Signals& signals = world.state().signals;
  std::vector<CwLight> lights;
  for (const SignalId signal : site.signals.ids()) {
    const std::size_t first = lights.size();
    for (int group = 0; const Aspect aspect : signals.aspects(signal)) {
      lights.push_back({.signal = signal.index,
                        .group = static_cast<std::uint32_t>(group),
                        .aspect = std::to_underlying(aspect),
                        .countdown = static_cast<float>(signals.countdown(signal, group))});
      ++group;
    }
    for (const TrackId id : signals.movements(signal)) {
      const Track& movement = site.tracks[id];
      float& queue = lights[first + movement.signal_group].queue;
      if (movement.from) queue = std::max(queue, static_cast<float>(world.queue_length(movement.from)));
    }
  }
  return lights;
}

void append_events(const World& world, std::deque<CwEvent>& events) {
  const auto add = [&](CwEventKind kind, std::uint32_t place, double value, std::uint64_t body = 0) {
    events.push_back({.time = world.time(), .value = value, .body = body, .kind = kind, .place = place});
  };
  const Events& last = world.events();
  for (const Events::Crossed& each : last.crossed)
    add(CW_CROSSED_STOP_LINE, each.movement.index, each.on_red ? 1 : 0, id_in(Family::Vehicle, each.serial));
  for (const Events::Passed& each : last.passed) add(CW_PASSED_JUNCTION, each.movement.index, each.delay);
  for (const Events::Removed& each : last.removed) add(CW_REMOVED, each.track.index, 0);
  for (const Events::Walked& each : last.walked) add(CW_CROSSED_ON_FOOT, each.crossing.index, each.wait);
  for (const CarContact& each : world.car_contacts()) add(CW_CONTACT, 0, each.closing_speed, id_of(world, each.car));
}

std::string describe_site(const live::Directory& directory) {
  const Site& site = directory.site();
  nlohmann::json json = nlohmann::json::parse(site_json(directory));
  json["signals"] = nlohmann::json::array();
  for (const SignalId id : site.signals.ids()) {
    nlohmann::json groups = nlohmann::json::array();
    for (const SignalGroup& group : site.signals[id].groups) groups.push_back(group.name);
    json["signals"].push_back(
        {{"name", directory.name_of(id)}, {"groups", groups}, {"phases", describe_phases(site.signals[id])}});
  }
  return json_text(json);
}

}  // namespace crossway::embed
