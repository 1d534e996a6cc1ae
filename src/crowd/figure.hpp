#pragma once

#include <cstdint>

#include "core/vec.hpp"
#include "site/ids.hpp"

namespace crossway {

/// A walker as it is drawn: a disc.
struct Figure {
  static constexpr double kDiameter = 0.44;

  std::uint32_t serial = 0;  ///< Never used for another walker in a run. Vehicles have serials of their own.
  WalkerGroupId group;
  std::uint32_t number = 0;  ///< Within its group.
  Vec3 centre;               ///< On the ground.
  Vec2 facing;               ///< A unit vector.
  double speed = 0;
  bool waiting = false;  ///< At a kerb.
};

/// Counts since the start of the run. requested = waiting_to_enter + walking + arrived.
struct WalkerTotals {
  std::uint64_t requested = 0;
  std::uint64_t waiting_to_enter = 0;
  std::uint64_t walking = 0;
  std::uint64_t arrived = 0;
  std::uint64_t crossings = 0;  ///< Completed.
  double wait_seconds = 0;      ///< At kerbs, summed over those crossings.
  double longest_wait = 0;      ///< At a kerb or stuck anywhere else, those still waiting included.

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("requested", self.requested);
    visit("waiting_to_enter", self.waiting_to_enter);
    visit("walking", self.walking);
    visit("arrived", self.arrived);
    visit("crossings", self.crossings);
    visit("wait_seconds", self.wait_seconds);
    visit("longest_wait", self.longest_wait);
  }
};

}  // namespace crossway
