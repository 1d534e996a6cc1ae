#pragma once

// Pieces of scenario text, and measures, for riders.

#include <algorithm>
#include <cmath>
#include <format>
#include <string>
#include <vector>

#include "support/scenes.hpp"

namespace crossway::testing {

inline std::string of_type(std::string_view type) { return std::format("type = '{}'\n", type); }
inline std::string all_riders() { return "type = { bike = 2, ebike = 2, scooter = 1 }\n"; }
inline std::string cycle_lanes(double width) { return std::format("defaults.road.cycle_lane_width={}", width); }

/// Every rider goes at the top speed of its type. "slow" is a bicycle at 12 km/h.
inline std::string steady_riders() {
  return alike() + "bike.speed_deviation = 0\nebike.speed_deviation = 0\n" +
         "slow = { kind = 'bike', max_speed_kmh = 12, speed_deviation = 0 }\n";
}

/// The most bodies, all heading east or west, that are level with one of them.
inline long most_abreast(const std::vector<Body>& bodies) {
  long most = 0;
  for (const Body& body : bodies) {
    const auto is_level = [&](const Body& other) { return std::abs(other.centre.x - body.centre.x) < 0.7; };
    most = std::max<long>(most, std::ranges::count_if(bodies, is_level));
  }
  return most;
}

inline double passes_x(const Trace& trace, double x) {
  return trace.first([&](const Sample& sample) { return sample.bumper.x >= x; }).time;
}

}  // namespace crossway::testing
