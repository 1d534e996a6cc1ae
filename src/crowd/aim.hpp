#pragma once

#include "crowd/scene.hpp"

namespace crossway::crowd {

/// What a walker would do if nobody stood in its way.
struct Aim {
  enum class Mode : std::uint8_t { Walking, Queueing, Staying };

  Mode mode = Mode::Walking;
  Point heading;
  float speed = 0;
  float stop = kFar;    ///< The distance to where it must stand.
  float near_room = 0;  ///< How far it may stray to the side that people keep to.
  float far_room = 0;   ///< And to the other.
  bool astray = false;  ///< It is on the side of those who come the other way.
};

void clear_tallies(Scene& scene);
void tally(Scene& scene, const Walker& walker);
/// Also takes the walker's turn at a narrow.
Aim take_aim(Scene& scene, Walker& walker);

/// How far a walker may go before it must wait for its turn at a narrow.
float take_turn(Scene& scene, Walker& walker, float x);
void tally_turn(Scene& scene, const Walker& walker, float x);

/// A velocity that takes a walker out of the way of one who presses on.
Point give_way(const Scene& scene, const Walker& walker, const Walker& pusher, std::span<const std::uint32_t> around);

}  // namespace crossway::crowd
