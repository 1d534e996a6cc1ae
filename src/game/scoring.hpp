#pragma once

// What a collision is worth.

#include <cstdint>

#include "core/box.hpp"
#include "game/state.hpp"

namespace crossway::game {

/// A car in the moment before a collision, seen from above.
struct Party {
  Box body;  ///< Its axis points ahead.
  Vec2 velocity;
  bool safe = false;
};

/// As one of the two cars would claim it.
struct Collision {
  Phase phase = Phase::Playing;
  Party striker;
  Party target;
  Vec2 point;
  double closing_speed = 0;
  bool same_shove = false;  ///< The striker has scored on this target, and they have hardly parted since.
};

enum class Ruling : std::uint8_t {
  Scores,
  OutsideRound,
  Safe,  ///< One or the other is.
  SameShove,
  NotWithFront,
  HeadOn,
  Side,
  ReversedInto,
  TooSoft
};

struct Verdict {
  Ruling ruling = Ruling::Scores;
  int points = 0;
};

Verdict judge(const Collision& collision);

}  // namespace crossway::game
