#pragma once

// Experiments that traffic engineers make in the field. Each result is taken from the bodies in frames.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <format>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "layout/layout.hpp"
#include "scenario/toml.hpp"
#include "world/world.hpp"

namespace crossway::experiments {

inline std::shared_ptr<const Site> site_from(const std::string& text) {
  return std::make_shared<Site>(lay_out(parse_scenario("format = 1\n" + text, "experiment.toml", {})));
}

/// Notes when each front bumper passes the end of a lane, or a line some way beyond or before it.
class Tripwire {
 public:
  Tripwire(const Site& site, const std::string& lane, double beyond = 0) {
    const Path& path = std::ranges::find(site.tracks, lane, &Track::name)->path;
    along_ = path.direction_at(path.length());
    point_ = path.at(path.length() + beyond).xy();
  }

  void watch(const World& world, const Frame& frame) {
    for (const Body& body : frame.bodies) {
      const Vec2 bumper = body.centre.xy() + (body.facing * (world.site().types[body.type].length / 2)) - point_;
      if (std::abs(cross(along_, bumper)) > 1.5 || dot(along_, body.facing) < 0.5) continue;
      const double past = dot(along_, bumper);
      double& before = last_.try_emplace(body.serial, past).first->second;
      if (before < 0 && past >= 0) passed[body.serial] = frame.time - (world.settings().step * past / (past - before));
      before = past;
    }
  }

  [[nodiscard]] std::vector<double> times() const {
    std::vector<double> all = passed | std::views::values | std::ranges::to<std::vector>();
    std::ranges::sort(all);
    return all;
  }

  std::map<std::uint32_t, double> passed;  ///< By serial.

 private:
  Vec2 point_;
  Vec2 along_;
  std::map<std::uint32_t, double> last_;
};

inline void run_to(World& world, double time, const auto& watch) {
  Frame frame;
  while (!world.finished() && world.time() < time) {
    world.step();
    world.capture(frame);
    watch(frame);
  }
}

/// One lane, "in_0", through a signal that starts with its red.
inline std::string signalled_lane(double flow, double red, double green, double limit_kmh) {
  return std::format(R"(defaults.road = {{ one_way = true, saturation_flow = {}, speed_limit_kmh = {} }}
junction = [{{ id = "light" }}]
road = [{{ id = "in", from = [-600, 0], to = "light" }}, {{ id = "out", from = "light", to = [300, 0] }}]
[[signal]]
junction = "light"
phases = [{{ movements = [], green = {}, yellow = 0, all_red = 0 }}, {{ movements = ["in"], green = {}, yellow = 3, all_red = 1 }}]
)",
                     flow, limit_kmh, red, green);
}

struct Discharge {
  std::vector<double> headways;  ///< The mean for each place in the queue. The first is from the start of green.
  double flow = 0;               ///< An hour, from the fourth car on.
  double lost_time = 0;          ///< What the first four take beyond that.
};

/// A standing queue gets a green light.
inline Discharge discharge(double setting, double step, int seeds, int cars = 50, double limit_kmh = 50) {
  constexpr double kRed = 300;
  constexpr int kStarters = 4;
  const auto site = site_from(
      signalled_lane(setting, kRed, 300, limit_kmh) +
      std::format("[[flow]]\nfrom = 'in'\nper_hour = 1000\nspacing = 'even'\nend = {}\n", (cars - 0.5) * 3.6));
  Discharge result{.headways = std::vector<double>(cars)};
  for (int seed = 1; seed <= seeds; ++seed) {
    World world(site, {.step = step, .seed = static_cast<std::uint64_t>(seed)});
    Tripwire line(*site, "in_0");
    run_to(world, 2 * kRed, [&](const Frame& frame) { line.watch(world, frame); });
    const std::vector<double> times = line.times();
    for (int i = 0; i < cars; ++i) result.headways[i] += (times.at(i) - (i == 0 ? kRed : times[i - 1])) / seeds;
  }
  const auto sum = [](auto&& values) { return std::ranges::fold_left(values, 0.0, std::plus()); };
  const double headway = sum(result.headways | std::views::drop(kStarters)) / (cars - kStarters);
  result.flow = 3600 / headway;
  result.lost_time = sum(result.headways | std::views::take(kStarters)) - (kStarters * headway);
  return result;
}

/// A fixed cycle of 60 s with 30 s of green, 3 s of yellow and 1 s of all-red. With the Manual's 4 s lost in each
/// phase, the effective green is 30 s too.
struct FixedCycle {
  static constexpr double kCycle = 60;
  static constexpr double kGreen = 30;
  static constexpr double kFlow = 1900;
  static constexpr double kCapacity = kFlow * kGreen / kCycle;
  static constexpr double kPeriod = 900;
};

/// The mean time that random arrivals in a quarter of an hour lose, from 550 m before the line to 250 m after it.
/// Each driver's own time without delay comes from the same seed, with the signal green and so few cars that none meet.
inline double control_delay(double saturation, double step, int seeds) {
  constexpr double kWarmUp = 120;
  const auto demand = [](double per_hour, const char* spacing) {
    return std::format("[[flow]]\nfrom = 'in'\nper_hour = {}\nspacing = '{}'\n", per_hour, spacing);
  };
  const double red = FixedCycle::kCycle - FixedCycle::kGreen - 4;
  const std::string alike = "vehicle_type.car.speed_deviation = 0\n";
  const auto site = site_from(alike + signalled_lane(FixedCycle::kFlow, red, FixedCycle::kGreen, 50) +
                              demand(saturation * FixedCycle::kCapacity, "random"));
  double lost = 0;
  double cars = 0;
  for (int seed = 1; seed <= seeds; ++seed) {
    World world(site, {.step = step, .seed = static_cast<std::uint64_t>(seed)});
    Tripwire start(*site, "in_0", -550);
    Tripwire end(*site, "in_0", 250);
    run_to(world, kWarmUp + FixedCycle::kPeriod + 400, [&](const Frame& frame) {
      start.watch(world, frame);
      end.watch(world, frame);
    });
    for (const auto& [serial, time] : start.passed) {
      if (time < kWarmUp || time > kWarmUp + FixedCycle::kPeriod) continue;
      lost += end.passed.at(serial) - time - (800 / (50 / 3.6));
      ++cars;
    }
  }
  return lost / cars;
}

/// Left turns an hour from an endless queue, on an endless green, across random oncoming traffic.
inline double permitted_left_capacity(double oncoming, double step, int seeds, int oncoming_lanes = 1) {
  constexpr double kWarmUp = 120;
  constexpr double kSeconds = 1800;
  const auto site = site_from(std::format(R"([[junction]]
id = "centre"
arms = [{{ id = "west", lanes = [{{ turns = ["left"] }}], back_lanes = {1} }},
        {{ id = "east", lanes = {1}, back_lanes = 1 }}, "north", "south"]
[[signal]]
junction = "centre"
phases = [{{ movements = ["west", "east"], green = 3000 }}, {{ movements = ["north", "south"] }}]
[[flow]]
from = "west"
to = "north"
per_hour = 1900
spacing = "even"
[[flow]]
from = "east"
to = "west"
per_hour = {0}
)",
                                          oncoming, oncoming_lanes));
  double turns = 0;
  for (int seed = 1; seed <= seeds; ++seed) {
    World world(site, {.step = step, .seed = static_cast<std::uint64_t>(seed)});
    Tripwire line(*site, "west_0");
    run_to(world, kWarmUp + kSeconds, [&](const Frame& frame) { line.watch(world, frame); });
    turns += static_cast<double>(std::ranges::count_if(line.times(), [&](double time) { return time > kWarmUp; }));
  }
  return turns / seeds * 3600 / kSeconds;
}

}  // namespace crossway::experiments
