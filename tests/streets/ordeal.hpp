#pragma once

// One run of the sweep of random sites, and the parts that a failure can be shrunk to.

#include <memory>

#include "layout/layout.hpp"
#include "streets/random_plans.hpp"
#include "support/audit.hpp"

namespace crossway::testing {

/// Calls `visit` with each list of a scenario whose entries can be taken away one by one.
void for_each_list(Scenario& scenario, const auto& visit) {
  visit(scenario.spawners);
  visit(scenario.flows);
  visit(scenario.road_crosswalks);
  visit(scenario.signals);
}

inline std::vector<std::string> parts_of(Scenario scenario) {
  std::vector<std::string> ids;
  for_each_list(scenario, [&](const auto& list) {
    for (const auto& part : list) ids.push_back(part.id);
  });
  return ids;
}

inline Scenario with_only(Scenario scenario, const std::vector<std::string>& ids) {
  for_each_list(scenario, [&](auto& list) {
    std::erase_if(list, [&](const auto& part) { return !std::ranges::contains(ids, part.id); });
  });
  return scenario;
}

/// Runs it under audit until every vehicle has arrived. Gives the first fault, or nothing.
inline std::string first_fault(const Scenario& scenario) {
  constexpr double kTimeToDrain = 4 * 3600;
  World world(std::make_shared<const Site>(lay_out(scenario)), scenario.run);
  const Totals& totals = world.totals();
  Audit audit;
  while (world.time() < kRandomDemandSeconds || totals.arrived < totals.requested) {
    audit.step(world);
    if (!audit.faults().empty()) return audit.faults().front();
    if (world.time() > kTimeToDrain) return std::format("{} vehicles never arrive", totals.requested - totals.arrived);
  }
  return {};
}

}  // namespace crossway::testing
