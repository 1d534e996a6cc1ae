// Overrides for a scenario that was not read from TOML. Each is applied to an outline of the scenario, which holds
// only ids, and the entries that it touched are then read as they would be in a file.

#include <algorithm>
#include <cstddef>
#include <ranges>
#include <utility>

#include "scenario/toml.hpp"
#include "scenario/toml/field_sections.hpp"
#include "scenario/toml/overrides.hpp"
#include "scenario/toml/sections.hpp"
#include "scenario/toml/view.hpp"

namespace crossway {
namespace scenario {
namespace {

Node list_of(std::string key, std::size_t count) {
  return {.type = Node::Type::List, .key = std::move(key), .children = std::vector<Node>(count)};
}

Node entry_called(const std::string& id) { return table_with_id({.type = Node::Type::Text, .text = id}); }

Node outline(const VehicleType& type) { return entry_called(type.name); }
Node outline(const Flow& flow) { return entry_called(flow.id); }

Node outline(const Road& road) {
  Node entry = entry_called(road.id);
  entry.children.push_back(list_of("lanes", road.lanes.size()));
  return entry;
}

Node outline(const Signal& signal) {
  Node entry = entry_called(signal.id);
  entry.children.push_back(list_of("stages", signal.stages.size()));
  return entry;
}

template <class Thing, class Update>
void update_each(const std::vector<Value>& tables, std::vector<Thing>& things, const std::string& what,
                 const Source& source, Update update) {
  if (tables.size() != things.size()) {
    throw InputError(source, "an override cannot add to an imported scenario, or take from it",
                     "change one that it has, counting from 0");
  }
  for (std::size_t i = 0; i < things.size(); ++i) {
    Reader reader(tables[i], what);
    update(reader, things[i]);
    reader.finish();
  }
}

void update(Reader& reader, VehicleType& type, const Document& /*document*/, const Source& /*source*/) {
  read_vehicle_type(reader, type);
}

void update(Reader& reader, Road& road, const Document& /*document*/, const Source& source) {
  read_road_rules(reader, road);
  for (Lane& lane : road.lanes) read_lane_rules(reader, lane);
  update_each(reader.list("lanes"), road.lanes, "an imported lane", source, read_lane_rules);
}

void update(Reader& reader, Signal& signal, const Document& /*document*/, const Source& source) {
  read_signal_rules(reader, signal);
  update_each(reader.list("stages"), signal.stages, "an imported stage", source, read_stage_times);
}

void update(Reader& reader, Flow& flow, Document& document, const Source& /*source*/) {
  read_vehicle_style(reader, flow, document);
  read_rigid_body(reader, flow, document);
  for (Period& period : flow.periods) {
    if (period.spacing == Period::Spacing::Single) {
      reader.read("depart", period.begin, kTimes);
    } else {
      read_period(reader, period);
    }
  }
}

template <class Thing>
void override_among(std::vector<Thing>& things, const std::string& section, const std::string& assignment,
                    Document& document) {
  const Source source{.file = "--set " + assignment};
  Node root;
  Node& list = root.children.emplace_back(list_of(section, 0));
  for (const Thing& thing : things) list.children.push_back(outline(thing));
  apply_override(root, assignment);
  update_each(Value(list, section).list(), things, "an imported " + section, source, [&](Reader& reader, Thing& thing) {
    if (const auto id = reader.find("id"); id && !id->node().source.file.empty()) {
      reader.refuse("id", "an override cannot rename part of an imported scenario", "change its own file instead");
    }
    update(reader, thing, document, source);
  });
}

void override_settings(Scenario& scenario, const std::string& assignment) {
  Node root;
  apply_override(root, assignment);
  Reader reader(Value(root, ""), "an imported scenario");
  reader.read("name", scenario.name);
  if (const auto run = reader.find("run")) read_run(*run, scenario.run);
  for (const char* section : {"vehicle_type", "road", "signal", "flow", "vehicle", "view"}) reader.find(section);
  reader.finish();
  read_view(reader, scenario);
}

}  // namespace
}  // namespace scenario

void apply_overrides(Scenario& scenario, std::span<const std::string> overrides) {
  scenario::Document types{.scenario = {.vehicle_types = scenario.vehicle_types}};
  scenario::list_vehicle_types(types);
  scenario::Node field;
  for (const std::string& assignment : overrides) {
    const std::size_t start = std::min(assignment.find_first_not_of(' '), assignment.size());
    const std::string section = assignment.substr(start, assignment.find_first_of(".= ", start) - start);
    if (section == "vehicle_type") {
      scenario::override_among(scenario.vehicle_types, section, assignment, types);
    } else if (section == "road") {
      scenario::override_among(scenario.roads, section, assignment, types);
    } else if (section == "signal") {
      scenario::override_among(scenario.signals, section, assignment, types);
    } else if (section == "flow" || section == "vehicle") {
      scenario::override_among(scenario.flows, section, assignment, types);
    } else if (scenario::is_about_field(assignment)) {
      scenario::apply_override(field, assignment);
    } else {
      scenario::override_settings(scenario, assignment);
    }
  }
  scenario::Reader files(scenario::Value(field, ""), "an imported scenario");
  scenario::read_field(files, scenario);
  // Those that `rigid_body` added.
  scenario.vehicle_types.append_range(types.scenario.vehicle_types | std::views::drop(scenario.vehicle_types.size()));
  if (!scenario.garage) scenario.garage = types.scenario.garage;
}

}  // namespace crossway
