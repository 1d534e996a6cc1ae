#pragma once

#include <array>

#include "core/game_rules.hpp"

namespace crossway::game {

/// All that tells one difficulty from another.
struct Skill {
  double pace = 0;       ///< Its top speed.
  double cruise = 0;     ///< Its speed while it roams.
  double nerve = 0;      ///< The share of the tyres' grip that it uses in bends.
  double reaction = 0;   ///< Seconds from one look round to the next.
  double lead = 0;       ///< How much of a quarry's coming movement it allows for.
  double wobble = 0;     ///< Radians by which its aim may be out.
  double vigilance = 0;  ///< It dodges a car that would hit its tail within this many seconds.
  double rest = 0;       ///< Seconds for which it roams between chases.
};

constexpr std::array<Skill, kDifficultyNames.size()> kSkills{{
    {.pace = 12,
     .cruise = 6.5,
     .nerve = 0.65,
     .reaction = 0.3,
     .lead = 0.5,
     .wobble = 0.12,
     .vigilance = 0,
     .rest = 14},
    {.pace = 17,
     .cruise = 7.5,
     .nerve = 0.8,
     .reaction = 0.2,
     .lead = 0.85,
     .wobble = 0.04,
     .vigilance = 0.5,
     .rest = 13},
    {.pace = 23, .cruise = 9, .nerve = 0.9, .reaction = 0.1, .lead = 1, .wobble = 0, .vigilance = 1.5, .rest = 4},
}};

}  // namespace crossway::game
