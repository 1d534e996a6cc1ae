#include "physics/autopilot/state.hpp"

#include <algorithm>
#include <cmath>

namespace crossway::physics {

Knot Detour::at(double station) const {
  if (count == 0 || station >= knots[count - 1].station) return {.station = station};
  if (station <= knots[0].station) return {.station = station, .offset = knots[0].offset, .slope = knots[0].slope};
  std::size_t next = 1;
  while (knots[next].station < station) ++next;
  const Knot& from = knots[next - 1];
  const Knot& to = knots[next];
  const double span = to.station - from.station;
  const double t = (station - from.station) / span;
  const double mean = (to.offset - from.offset) / span;
  const double square = (3 * mean) - (2 * from.slope) - to.slope;
  const double cube = from.slope + to.slope - (2 * mean);
  return {.station = station,
          .offset = from.offset + (span * t * (from.slope + (t * (square + (t * cube))))),
          .slope = from.slope + (t * ((2 * square) + (3 * t * cube)))};
}

bool Detour::covers(double station) const {
  for (std::size_t i = 0; i + 1 < count; ++i) {
    if (station <= knots[i + 1].station) {
      return knots[i].offset != 0 || (station >= knots[i].station && knots[i + 1].offset != 0);
    }
  }
  return false;
}

void Detour::add(const Knot& knot) { knots.at(count++) = knot; }

void Detour::forget_before(double station) {
  while (count > 1 && knots[1].station < station) {
    std::ranges::rotate(knots, knots.begin() + 1);
    --count;
  }
  if (count == 1) *this = {};
}

double Slowing::allows() const { return std::sqrt((speed * speed) + (2 * braking * std::max(0.0, distance))); }

}  // namespace crossway::physics
