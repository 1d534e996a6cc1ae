#pragma once

#include "core/span.hpp"
#include "site/network.hpp"

namespace crossway {

/// The near and the far end of a lane's detector, in metres before its stop line.
inline Span detector_span(const SignalPlan& plan, const Track& lane) {
  constexpr double kUsualSeconds = 2;
  const double near_end = plan.detector_setback.value_or(kUsualSeconds * lane.speed_limit);
  return {.from = near_end, .to = near_end + plan.detector_length};
}

}  // namespace crossway
