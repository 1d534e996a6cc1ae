#pragma once

#include "support/random_traffic.hpp"

namespace crossway::testing {

/// `random_traffic` with pavements, zebras, riders, and people who wander for as long as the run lasts.
inline Scenario random_streets(std::uint64_t seed) {
  Scenario scenario = random_traffic(seed);
  Random random(seed, 2);
  for (scenario::Road& road : scenario.roads) {
    road.pavement_width = random.between(1.5, 3.5);
    road.saturation_flow = random.between(1400, 2000) / 3600;
    if (random.uniform() < 0.3) {
      scenario.road_crosswalks.push_back({.id = "zebra-" + road.id,
                                          .road = road.id,
                                          .position = -random.between(8, 40),
                                          .priority = random.uniform() < 0.7});
    }
  }
  for (scenario::Flow& flow : scenario.flows) {
    if (flow.stops.empty() && random.uniform() < 0.4)
      flow.types.append_range(std::vector<scenario::TypeShare>{{"bike", 8}, {"ebike", 8}});
  }
  scenario.spawners.push_back(
      {.id = "people", .count = static_cast<int>(random.between(10, 40) * scenario.roads.size() / 2)});
  return scenario;
}

}  // namespace crossway::testing
