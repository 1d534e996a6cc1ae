#pragma once

// Terms of the ground and of props that a Scenario and a Site share.

#include <array>
#include <cstdint>
#include <string_view>

namespace crossway {

enum class Surface : std::uint8_t { Tarmac, Grass, Sand, Rock };
constexpr std::array<std::string_view, 4> kSurfaceNames{"tarmac", "grass", "sand", "rock"};

struct SurfaceFeel {
  double grip = 1;  ///< As a share of a tyre's friction on tarmac.
  double rolling_resistance = 0.012;
};
using SurfaceFeels = std::array<SurfaceFeel, kSurfaceNames.size()>;
constexpr SurfaceFeels kUsualFeels{{{1, 0.012}, {0.65, 0.05}, {0.55, 0.15}, {0.85, 0.025}}};

enum class PropKind : std::uint8_t { Fence, Rock, Tree, Ramp, Building, Block, Cone, Crate };
constexpr std::array<std::string_view, 8> kPropKindNames{"fence",    "rock",  "tree", "ramp",
                                                         "building", "block", "cone", "crate"};

/// What a driver does with a car's controls.
struct CarControls {
  double steer = 0;     ///< From -1, full right lock, to 1.
  double throttle = 0;  ///< From -1 to 1. Below zero it asks for reverse.
  double brake = 0;     ///< From 0 to 1.
  bool handbrake = false;

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("steer", self.steer);
    visit("throttle", self.throttle);
    visit("brake", self.brake);
    visit("handbrake", self.handbrake);
  }
};

}  // namespace crossway
