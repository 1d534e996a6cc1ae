#pragma once

// The parts of an imported scenario, as a file would write them. Keys that have their defaults are left out.

#include <string_view>

#include "scenario/scenario.hpp"
#include "scenario/toml/node.hpp"

namespace crossway::scenario {

Node write_entry(const Junction& junction);
Node write_entry(const Road& road);
Node write_entry(const Signal& signal);
Node write_entry(const BusStop& stop);
Node write_entry(const Flow& flow);
Node write_entry(const Footpath& path);
Node write_entry(const RoadCrosswalk& crosswalk);
Node write_entry(const Building& building);
Node write_entry(const Spawner& spawner);

/// Calls `visit(section, member)` for each list of a Scenario that can be written. Flows are in two sections.
template <class Visit>
void for_each_section(Visit visit) {
  visit("junction", &Scenario::junctions);
  visit("road", &Scenario::roads);
  visit("signal", &Scenario::signals);
  visit("bus_stop", &Scenario::bus_stops);
  visit("flow", &Scenario::flows);
  visit("vehicle", &Scenario::flows);
  visit("footpath", &Scenario::footpaths);
  visit("crosswalk", &Scenario::road_crosswalks);
  visit("building", &Scenario::buildings);
  visit("spawner", &Scenario::spawners);
}

bool is_single(const Flow& flow);
inline bool belongs_in(std::string_view section, const Flow& flow) { return is_single(flow) == (section == "vehicle"); }
bool belongs_in(std::string_view /*section*/, const auto& /*thing*/) { return true; }

/// A table of all the sections that have entries.
Node write_sections(const Scenario& scenario);

}  // namespace crossway::scenario
