#include <cstdint>

#include "scenario/toml/sections.hpp"
#include "scenario/toml/time_of_day.hpp"

namespace crossway::scenario {

void read_run(const Value& table, RunSettings& run) {
  Reader reader(table, "the run settings");
  reader.read("duration", run.duration, kTimes);
  reader.read("step", run.step, {0.02, 1});
  if (const auto seed = reader.find("seed")) run.seed = static_cast<std::uint64_t>(seed->whole({0, 9e18}));
  reader.read("threads", run.threads, {1, 1024});
  reader.read("demand_scale", run.demand_scale, {0, 1000});
  reader.read("warm_up", run.warm_up, kTimes);
  reader.read("interval", run.interval, {10, 1e9});
  if (const auto start = reader.find("clock_start")) {
    const std::optional<double> time = time_of_day(*start);
    run.clock_start = time ? *time : start->number(kTimes);
  }
  reader.finish();
}

}  // namespace crossway::scenario
