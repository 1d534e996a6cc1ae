#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "scenery/ribbon.hpp"

namespace crossway::scenery {

template <class Kind>
struct Run {
  Stretch stretch;
  Kind kind;
};

/// Splits a length where `kind_at` changes. It looks every `spacing`, so it may miss anything shorter.
template <class Test>
auto runs_of(double length, double spacing, const Test& kind_at) {
  constexpr double kPrecision = 0.01;
  std::vector<Run<decltype(kind_at(0.0))>> runs;
  if (length <= 2 * kPrecision) return runs;
  double known = kPrecision;
  runs.push_back({{0, length}, kind_at(known)});
  while (known < length - kPrecision) {
    double next = std::min(known + spacing, length - kPrecision);
    if (kind_at(next) != runs.back().kind) {
      while (next - known > kPrecision) {
        const double middle = (known + next) / 2;
        (kind_at(middle) == runs.back().kind ? known : next) = middle;
      }
      runs.back().stretch.to = next;
      runs.push_back({{next, length}, kind_at(next)});
    }
    known = next;
  }
  return runs;
}

}  // namespace crossway::scenery
