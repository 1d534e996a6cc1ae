#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "serve/overlays/drawing.hpp"
#include "site/site.hpp"

namespace crossway::serve {

Drawing draw_lanes(const Site& site);
Drawing draw_waypoints(const Site& site);
/// Signal groups are numbered through all signals, in the order of a frame.
Drawing draw_stop_zones(const Site& site);
Drawing draw_conflicts(const Site& site);
/// Numbered as `detectors_of` lists them.
Drawing draw_detectors(const Site& site);
Drawing draw_fixed_colliders(const Site& site);
/// Each in its own axes. The car models are numbered first, and then the loose props.
Drawing draw_moving_colliders(const Site& site);

struct Detector {
  TrackId lane;
  SignalId signal;
  Span span;  ///< In metres before the stop line.
};

/// None unless the lane ends at a signal.
std::optional<Detector> detector_on(const Site& site, TrackId id);
/// One for each lane that ends at a signal.
std::vector<Detector> detectors_of(const Site& site);

}  // namespace crossway::serve
