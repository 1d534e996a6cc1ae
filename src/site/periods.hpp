#pragma once

#include <algorithm>
#include <span>

#include "core/span.hpp"
#include "core/vocabulary.hpp"

namespace crossway {

/// Whether they are those of one vehicle or one person.
inline bool is_for_one(std::span<const Period> periods) {
  return std::ranges::contains(periods, Period::Spacing::Single, &Period::spacing);
}

/// How many are expected in that time.
inline double vehicles_in(const Period& period, Span time) {
  if (period.spacing == Period::Spacing::Single) return period.begin >= time.from && period.begin < time.to ? 1 : 0;
  return period.per_second * std::max(0.0, std::min(period.end, time.to) - std::max(period.begin, time.from));
}

inline double vehicles_in(std::span<const Period> periods, Span time) {
  double count = 0;
  for (const Period& period : periods) count += vehicles_in(period, time);
  return count;
}

}  // namespace crossway
