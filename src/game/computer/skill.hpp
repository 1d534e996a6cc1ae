#pragma once

#include <array>

#include "core/game_rules.hpp"

namespace crossway::game {

/// All that tells one difficulty from another.
struct Skill {
  double pace = 0;       ///< Its top speed.
  double nerve = 0;      ///< The share of the tyres' grip that it uses in bends.
  double reaction = 0;   ///< Seconds from one look round to the next.
  double lead = 0;       ///< How much of a quarry's coming movement it allows for.
  double wobble = 0;     ///< Radians by which its aim may be out.
  double vigilance = 0;  ///< It dodges a car that would hit its tail within this many seconds.
  double rest = 0;       ///< Seconds for which it roams between chases.
};

constexpr std::array<Skill, kDifficultyNames.size()> kSkills{{
    {.pace = 11, .nerve = 0.55, .reaction = 0.35, .lead = 0.3, .wobble = 0.16, .vigilance = 0, .rest = 6},
    {.pace = 16, .nerve = 0.75, .reaction = 0.2, .lead = 0.75, .wobble = 0.06, .vigilance = 0.7, .rest = 4},
    {.pace = 22, .nerve = 0.95, .reaction = 0.1, .lead = 1, .wobble = 0, .vigilance = 1.5, .rest = 1.5},
}};

}  // namespace crossway::game
