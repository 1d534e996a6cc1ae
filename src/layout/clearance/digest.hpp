#pragma once

#include <bit>
#include <cstdint>

#include "core/random.hpp"

namespace crossway::layout {

/// Adds numbers to a hash, bit for bit. Each is scrambled by itself, so that the processor does several at once.
void mix_in(std::uint64_t& hash, auto... values) {
  std::uint64_t sum = 0;
  std::uint64_t place = 0;
  ((sum += scramble(std::bit_cast<std::uint64_t>(static_cast<double>(values)) + scramble(++place))), ...);
  hash = scramble(hash ^ sum);
}

/// To the nearest micrometre or so: far coarser than the rounding of coordinates, and far finer than any margin.
constexpr double rounded(double metres) {
  constexpr double kLeavesTwentyBits = 0x1.8p32;
  return (metres + kLeavesTwentyBits) - kLeavesTwentyBits;
}

}  // namespace crossway::layout
