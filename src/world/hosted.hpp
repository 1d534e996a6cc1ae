#pragma once

#include <cstdint>

#include "core/vec.hpp"

namespace crossway {

/// A body that another engine moves, such as its player's car. Traffic and walkers heed it as they do a rigid-body car.
/// It is not in frames, and nothing here pushes it. Until it is placed again, it goes straight on at its velocity.
struct PlaceBody {
  static constexpr std::uint32_t kMost = 64;

  std::uint32_t id = 0;  ///< Below `kMost`, chosen by the host.
  bool present = true;   ///< False takes it away.
  Vec3 centre;           ///< Of its rectangle, on the ground.
  Vec2 facing{1, 0};
  Vec2 velocity;
  double turn_rate = 0;  ///< Radians a second, to the left.
  double length = 4.5;
  double width = 1.8;

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("id", self.id);
    visit("present", self.present);
    visit("centre", self.centre);
    visit("facing", self.facing);
    visit("velocity", self.velocity);
    visit("turn_rate", self.turn_rate);
    visit("length", self.length);
    visit("width", self.width);
  }
};

}  // namespace crossway
