#pragma once

#include <format>
#include <string>

namespace crossway::testing {

/// A closed grid of signalled junctions from the origin, whose roads fill with vehicles in the first half minute.
inline std::string town(int size, double block, int lanes, int walkers = 0) {
  std::string junctions;
  std::string roads;
  std::string ways;
  const auto join = [&](const std::string& from, int x, int y) {
    if (x == size || y == size) return;
    const std::string to = std::format("j{}_{}", x, y);
    roads += std::format("{{ id = '{0}{1}', from = '{0}', to = '{1}' }},", from, to);
    ways += std::format("'{0}{1}','-{0}{1}',", from, to);
  };
  for (int x = 0; x < size; ++x) {
    for (int y = 0; y < size; ++y) {
      const std::string id = std::format("j{}_{}", x, y);
      junctions += std::format("{{ id = '{}', position = [{}, {}] }},", id, x * block, y * block);
      join(id, x + 1, y);
      join(id, x, y + 1);
    }
  }
  const std::string people = walkers > 0 ? std::format("spawner = [{{ id = 'people', count = {} }}]\n", walkers) : "";
  return people + std::format(R"(run.step = 0.5
defaults.road = {{ lanes = {}, pavement_width = 2 }}
defaults.junction = {{ control = 'signal', crosswalk_width = 4 }}
junction = [{}]
road = [{}]
flow = [{{ id = 'fill', from = [{}], type = {{ car = 8, bus = 1 }}, per_hour = 1200, end = 30 }}]
)",
                              lanes, junctions, roads, ways);
}

}  // namespace crossway::testing
