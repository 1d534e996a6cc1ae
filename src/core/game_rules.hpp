#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace crossway {

enum class Difficulty : std::uint8_t { Easy, Normal, Hard };
constexpr std::array<std::string_view, 3> kDifficultyNames{"easy", "normal", "hard"};

constexpr int kMostOpponents = 7;
constexpr double kShortestRound = 5;
constexpr double kLongestRound = 900;

/// A scenario's `[game]`.
struct GameRules {
  std::vector<std::string> cars;  ///< The models that may be chosen, the usual one first.
  int opponents = 3;
  Difficulty difficulty = Difficulty::Normal;
  double round_seconds = 120;
  /// The first computer drivers have these, whatever the round's difficulty.
  std::vector<Difficulty> lineup;
};

}  // namespace crossway
