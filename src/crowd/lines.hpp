#pragma once

#include <algorithm>
#include <bit>
#include <cmath>

#include "crowd/ground.hpp"

namespace crossway::crowd {

constexpr int kLastLine = 63;

/// The lines from `low` to `high`, both included.
constexpr Lines lines_between(int low, int high) { return (~Lines{0} << low) & (~Lines{0} >> (kLastLine - high)); }
constexpr bool has_line(Lines lines, int line) { return ((lines >> line) & 1U) != 0; }
constexpr int lowest(Lines lines) { return std::countr_zero(lines); }
constexpr int highest(Lines lines) { return kLastLine - std::countl_zero(lines); }

/// The unbroken run of lines round one of them.
constexpr Lines run_at(Lines lines, int line) {
  return lines_between(line + 1 - std::countl_one(lines << (kLastLine - line)),
                       line - 1 + std::countr_one(lines >> line));
}

/// Of some lines, the nearest to `line`.
constexpr int nearest_line(Lines lines, int line) {
  const Lines above = lines & lines_between(line, kLastLine);
  const Lines below = lines & lines_between(0, line);
  if (below == 0) return lowest(above);
  if (above == 0) return highest(below);
  return lowest(above) - line <= line - highest(below) ? lowest(above) : highest(below);
}

inline float offset_of(const Way& way, int line) { return way.reach * ((2.0F * line / kLastLine) - 1); }
inline int line_at(const Way& way, float offset) {
  return nearest_up_to(((offset / way.reach) + 1) * kLastLine / 2, kLastLine);
}

}  // namespace crossway::crowd
