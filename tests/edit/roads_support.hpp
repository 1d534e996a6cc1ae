#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <format>
#include <set>
#include <string>
#include <vector>

#include "bench.hpp"
#include "support/audit.hpp"

namespace crossway::edit::test {

inline Ref road(const std::string& id) { return {.kind = "road", .id = id}; }
inline Ref junction(const std::string& id) { return {.kind = "junction", .id = id}; }

/// `more` is the rest of the request, in JSON.
inline std::string request(const std::string& op, const Ref& ref, const std::string& more = "") {
  return std::format(R"({{"op": "{}", "ref": {}{}{}}})", op, to_json(as_value(ref)), more.empty() ? "" : ", ", more);
}

inline Ref draw(Bench& bench, const std::string& points, const std::string& more = "") {
  return bench.send(request("add", road(""), R"("points": )" + points + (more.empty() ? "" : ", " + more)));
}

inline Bench drawn_crossroads() {
  Bench bench;
  draw(bench, "[[-100, 0], [100, 0]]");
  draw(bench, "[[0, -100], [0, 100]]");
  return bench;
}

/// How many roads meet at each junction that is not an end, from the most.
inline std::vector<int> arm_counts(const Bench& bench) {
  std::vector<int> counts;
  for (const scenario::Junction& each : bench.scenario().junctions) {
    int count = 0;
    for (const scenario::Road& arm : bench.scenario().roads) count += int{arm.from == each.id} + int{arm.to == each.id};
    if (count != 1) counts.push_back(count);
  }
  std::ranges::sort(counts, std::greater());
  return counts;
}

inline const scenario::Road& road_in(const Bench& bench, const std::string& id) {
  const auto& roads = bench.scenario().roads;
  return roads.at(std::ranges::find(roads, id, &scenario::Road::id) - roads.begin());
}

/// Gives the number of vehicles that were seen.
inline std::size_t expect_clean_run(const Bench& bench, double seconds) {
  World world(bench.model().site, bench.scenario().run);
  testing::Audit audit;
  std::set<std::uint32_t> seen;
  while (world.time() < seconds) {
    audit.step(world);
    for (const Body& body : audit.frame().bodies) seen.insert(body.serial);
  }
  EXPECT_EQ(audit.faults(), std::vector<std::string>{}) << bench.text();
  return seen.size();
}

}  // namespace crossway::edit::test
