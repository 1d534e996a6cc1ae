#pragma once

// The times of a period that asks for an exact number, for vehicles and walkers alike. They are independent and
// uniform, and are drawn in order: each is the earliest of those that are left.

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "core/vocabulary.hpp"

namespace crossway {

/// One without an end has no count, and is a random stream.
inline bool is_counted(const Period& period) {
  return period.spacing == Period::Spacing::Counted && period.end < kForever;
}

inline bool is_random(const Period& period) {
  return period.spacing == Period::Spacing::Random || period.spacing == Period::Spacing::Counted;
}

/// A run whose duration is a period's end may stop a trace short of it.
inline bool has_reached(double time, double now, double step) { return now > time - (step / 1000); }

struct Countdown {
  std::uint32_t left = 0;
  double next = 0;
  double scale = 0;       ///< Of demand, for which `left` holds. Zero at the start of a period.
  double fraction = 0.5;  ///< What rounding left over, so that many small counts scale truly.

  /// Calls `request(time)` for each that falls in the step up to `now`. `draw()` gives an exponential number with
  /// mean 1, and another one after each request.
  void run(const Period& period, double demand_scale, double now, double step, auto draw, auto request) {
    const double from = std::max({0.0, period.begin, now - step});
    if (demand_scale != scale) {
      rescale(period, demand_scale, from);
      if (left > 0) next = earliest(from, period.end, draw());
    }
    const bool is_over = has_reached(period.end, now, step);
    while (left > 0 && (is_over || next <= now)) {
      request(std::min(next, now));
      if (--left > 0) next = earliest(next, period.end, draw());
    }
  }

  void begin_period() { *this = {.fraction = fraction}; }

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("left", self.left);
    visit("next", self.next);
    visit("scale", self.scale);
    visit("fraction", self.fraction);
  }

 private:
  void rescale(const Period& period, double demand_scale, double from) {
    const double length = period.end - period.begin;
    const double to_come = from < period.end ? (period.end - from) / length : 0;
    const double unscaled = scale > 0 ? left / scale : std::round(period.per_second * length) * to_come;
    const double wanted = std::min((unscaled * demand_scale) + fraction, 1e9);
    left = static_cast<std::uint32_t>(wanted);
    fraction = wanted - left;
    scale = demand_scale;
  }

  /// The library's exp differs between platforms. This is a short series for a small part of x, squared back.
  static double exp_of_minus(double x) {
    const double part = x / 1024;
    double value = 1 - (part * (1 - (part / 2 * (1 - (part / 3)))));
    for (int i = 0; i < 10; ++i) value *= value;
    return value;
  }

  [[nodiscard]] double earliest(double from, double end, double exponential) const {
    return end - ((end - from) * exp_of_minus(exponential / left));
  }
};

}  // namespace crossway
