#pragma once

// What one vehicle or walker is doing, and why it waits. Asking changes nothing.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "world/world.hpp"

namespace crossway {

struct Party {
  std::optional<Kind> kind;  ///< None for a walker.
  std::uint32_t serial = 0;
  std::string name;
};

enum class WaitReason : std::uint8_t {
  RedLight,
  YellowLight,
  StopSign,
  Queue,
  NoRoom,           ///< Beyond the junction or the crosswalk.
  CrossingTraffic,  ///< Another was granted the same ground first.
  GivingWay,
  LaneChange,
  LettingIn,
  Walkers,
  AtStop,
  NoWay,
  WalkSignal,
  Gap,  ///< A walker waits for vehicles.
  Crowd,
  Resting,
  RigidCar  ///< One is in the way, or coming.
};

struct Waiting {
  WaitReason reason = WaitReason::Queue;
  std::optional<Party> by;
  double seconds = 0;
};

struct FacedSignal {
  SignalId signal;
  JunctionId junction;  ///< None for a crosswalk that belongs to no junction.
  Aspect aspect = Aspect::Dark;
  double distance = 0;  ///< To the stop line or the kerb.
};

struct AgentReport {
  Party who;
  double speed = 0;
  std::optional<Waiting> wait;  ///< None while it moves, or is about to.
  std::optional<FacedSignal> signal;
  std::vector<std::string> route;  ///< From the present road or path.
  std::vector<Vec3> path;
};

struct VehicleReport : AgentReport {
  enum class State : std::uint8_t { Driving, Braking, Stopped, Turning, ChangingLane, AtStop };
  State state = State::Driving;
  TypeId type;
};

struct WalkerReport : AgentReport {
  enum class State : std::uint8_t { Walking, Crossing, Waiting, Standing };
  State state = State::Walking;
};

/// Nothing for one that is not there.
std::optional<VehicleReport> inspect_vehicle(const World& world, std::uint32_t serial);
std::optional<WalkerReport> inspect_walker(const World& world, std::uint32_t serial);
std::vector<std::optional<std::string>> names_of_vehicles(const World& world, std::span<const std::uint32_t> serials);

}  // namespace crossway
