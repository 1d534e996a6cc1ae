#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace crossway {

enum class Difficulty : std::uint8_t { Easy, Normal, Hard };
constexpr std::array<std::string_view, 3> kDifficultyNames{"easy", "normal", "hard"};

/// A scenario's `[game]`.
struct GameRules {
  std::vector<std::string> cars;  ///< The models that may be chosen, the usual one first.
  int opponents = 3;
  Difficulty difficulty = Difficulty::Normal;
  double round_seconds = 120;
};

}  // namespace crossway
