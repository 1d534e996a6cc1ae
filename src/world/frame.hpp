#pragma once

#include <cstdint>
#include <vector>

#include "core/vec.hpp"
#include "core/vocabulary.hpp"
#include "crowd/figure.hpp"
#include "physics/poses.hpp"
#include "site/ids.hpp"

namespace crossway {

enum class Indicator : std::uint8_t { Off, Left, Right, Hazard };

/// A road user as it is drawn. Its size and kind are those of its type.
struct Body {
  std::uint32_t serial = 0;  ///< Never used twice in a run.
  FlowId flow;
  std::uint32_t number = 0;  ///< Within its flow.
  TypeId type;
  Vec3 centre;       ///< Of its rectangle, on the ground.
  Vec2 facing;       ///< A unit vector.
  double slope = 0;  ///< Rise over run, nose up.
  double speed = 0;
  bool braking = false;
  Indicator indicator = Indicator::Off;
};

/// Everything that moves or changes, at one instant.
struct Frame {
  std::uint64_t tick = 0;
  double time = 0;  ///< From the start of the run.
  std::vector<Body> bodies;
  Table<SignalId, std::vector<Aspect>> aspects;    ///< By signal group.
  Table<SignalId, std::vector<float>> countdowns;  ///< Seconds, likewise. Zero where none is shown.
  std::vector<Figure> walkers;
  std::vector<CarPose> cars;      ///< Rigid-body cars, in the site's order.
  std::vector<PropPose> props;    ///< The loose ones.
  std::vector<GuestPose> guests;  ///< A vehicle that is among these is not among the `bodies`.
};

}  // namespace crossway
