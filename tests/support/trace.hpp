#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "world/frame.hpp"

namespace crossway::testing {

struct Sample : Body {
  double time = 0;
  Vec2 bumper;

  [[nodiscard]] bool stands() const { return speed < 0.1; }
};

/// One vehicle at every step.
struct Trace {
  std::vector<Sample> samples;

  [[nodiscard]] const Sample& first(const auto& holds) const {
    const auto found = std::ranges::find_if(samples, holds);
    if (found == samples.end()) throw std::out_of_range("the vehicle never did what the test looks for");
    return *found;
  }
  [[nodiscard]] const Sample& at(double time) const {
    return first([&](const Sample& sample) { return sample.time > time - 1e-6; });
  }
  [[nodiscard]] double left_at() const { return samples.back().time; }
  [[nodiscard]] double slowest() const { return std::ranges::min(samples, {}, &Sample::speed).speed; }
  [[nodiscard]] double fastest() const { return std::ranges::max(samples, {}, &Sample::speed).speed; }

  /// The most that `change(before, after)` comes to in a second.
  [[nodiscard]] double highest_rate(const auto& change) const {
    double highest = 0;
    for (std::size_t i = 1; i < samples.size(); ++i) {
      highest = std::max(highest, change(samples[i - 1], samples[i]) / (samples[i].time - samples[i - 1].time));
    }
    return highest;
  }
  [[nodiscard]] double hardest_braking() const {
    return highest_rate([](const Sample& was, const Sample& is) { return was.speed - is.speed; });
  }
  [[nodiscard]] double hardest_cornering() const {
    return highest_rate(
        [](const Sample& was, const Sample& is) { return is.speed * std::abs(cross(was.facing, is.facing)); });
  }
};

using Traces = std::map<std::string, Trace>;

}  // namespace crossway::testing
