#pragma once

#include <vector>

#include "site/site.hpp"

namespace crossway::layout {

/// A track is sampled about every metre, at both ends too.
std::size_t sample_count(const Track& track);

/// Round each sample, a bound on the angle between a body and its path. A movement's takes in the corners at its ends,
/// so that a sharp turn into a lane does not count against those who come straight.
std::vector<double> lean_along(const Site& site, TrackId id, double wheelbase);

/// The parts of a track whose samples pass a test, each reaching half way to the next sample.
template <class Test>
std::vector<Span> spans_where(const Track& track, Test test) {
  const std::size_t count = sample_count(track);
  const double step = track.length() / static_cast<double>(count - 1);
  std::vector<Span> spans;
  bool open = false;
  for (std::size_t i = 0; i < count; ++i) {
    const double at = static_cast<double>(i) * step;
    const bool passes = test(i);
    if (passes && !open) spans.push_back({.from = at - (step / 2)});
    if (passes) spans.back().to = at + (step / 2);
    open = passes;
  }
  return spans;
}

}  // namespace crossway::layout
