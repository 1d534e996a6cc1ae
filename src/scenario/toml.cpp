#include "scenario/toml.hpp"

#include <array>
#include <fstream>
#include <iterator>
#include <utility>

#include "scenario/names.hpp"
#include "scenario/toml/game.hpp"
#include "scenario/toml/overrides.hpp"
#include "scenario/toml/physical_sections.hpp"
#include "scenario/toml/sections.hpp"
#include "scenario/toml/view.hpp"

namespace crossway {
namespace scenario {
namespace {

constexpr int kFormat = 1;
constexpr std::array<std::string_view, 2> kSideNames{"right", "left"};  // In the order of `DrivingSide`.

/// Comes before all else, since a newer file may well have keys that are unknown here.
void check_format(Reader& file) {
  const auto format = file.find("format");
  if (!format) file.refuse("format", "the file does not say its format", "put format = 1 on its first line");
  if (format->whole({1, 1e6}) <= kFormat) return;
  file.refuse("format",
              "the file is in format " + format->text() + ", and this program reads format " + std::to_string(kFormat),
              "update Crossway");
}

/// Reads each table of defaults once by itself, so that a fault in it is found even if nothing uses it.
void read_defaults(const Value& table, Document& document) {
  Reader defaults(table, "the defaults");
  const auto read = [&](const std::string& key, auto&& thing, auto read_style) {
    const auto value = defaults.find(key);
    if (!value) return;
    Reader reader(*value, "the defaults for a " + key);
    read_style(reader, thing);
    reader.finish();
    document.defaults[key] = &value->node();
  };
  read("road", Road{}, read_road_style);
  read("junction", Junction{}, read_junction_style);
  read("signal", Signal{}, read_signal_style);
  read("flow", Flow{}, [&](Reader& reader, Flow& flow) {
    read_period(reader, flow.periods.emplace_back());
    read_vehicle_style(reader, flow, document);
  });
  defaults.finish();
}

void check_road_ends(const Scenario& scenario) {
  std::map<std::string, bool> junctions;
  for (const Junction& junction : scenario.junctions) junctions[junction.id] = true;
  for (const Road& road : scenario.roads) {
    look_up(junctions, road.from, "junction", road.source);
    look_up(junctions, road.to, "junction", road.source);
  }
}

void resolve_movement_exits(Document& document) {
  for (Junction& junction : document.scenario.junctions) {
    if (!junction.movements) continue;
    for (Movement& movement : *junction.movements) movement.to_road = onward(movement.to_road, document);
  }
}

void read_network(Reader& file, Document& document) {
  for (const Value& table : file.list("junction")) read_junction(table, document);
  for (const Value& table : file.list("road")) read_road(table, document);
  if (document.scenario.roads.empty() && document.scenario.footpaths.empty() && !document.scenario.physical) {
    file.refuse("road", "the scenario has no roads",
                "add a [[road]], a [[junction]] with arms, or a [[footpath]]; or a [terrain] or a [[car]]");
  }
  check_road_ends(document.scenario);
  resolve_movement_exits(document);
  read_signals(file.list("signal"), document);
}

void read_demand(Reader& file, Document& document) {
  for (const Value& table : file.list("bus_stop")) read_bus_stop(table, document);
  for (const Value& table : file.list("flow")) read_flow(table, document);
  for (const Value& table : file.list("vehicle")) read_vehicle(table, document);
  for (const Value& table : file.list("turning")) read_turning(table, document);
}

Scenario read_document(const Node& root) {
  Document document;
  Scenario& scenario = document.scenario;
  scenario.file = root.source.file;
  scenario.name = std::filesystem::path(scenario.file).stem().string();
  Reader file(Value(root, ""), "a scenario file");
  check_format(file);
  file.read("name", scenario.name);
  file.choose("driving_side", scenario.driving_side, kSideNames);
  if (const auto origin = file.find("map_origin")) scenario.map_origin = origin->point().xy();
  if (const auto run = file.find("run")) read_run(*run, scenario.run);
  // A misspelt section is reported before what follows from its absence.
  for (const char* section :
       {"defaults", "vehicle_type", "mix", "physics", "terrain", "surface", "car_model", "view", "game"})
    file.find(section);
  for (const std::string_view section : kListSections) file.find(section);
  file.finish();

  read_vehicle_types(file.find("vehicle_type"), file.find("mix"), document);
  if (const auto defaults = file.find("defaults")) read_defaults(*defaults, document);
  read_walking_ground(file, scenario);
  read_view(file, scenario);
  read_physical(file, scenario);
  read_game(file, scenario);
  read_network(file, document);
  read_demand(file, document);
  read_walkers(file, scenario);
  report_unused_types(root, document);
  return std::move(scenario);
}

}  // namespace
}  // namespace scenario

Scenario parse_scenario(std::string_view text, const std::string& file, std::span<const std::string> overrides) {
  scenario::Node root = scenario::parse_document(text, file);
  for (const std::string& assignment : overrides) scenario::apply_override(root, assignment);
  return scenario::read_document(root);
}

Scenario read_scenario(const std::filesystem::path& file, std::span<const std::string> overrides) {
  std::ifstream stream(file, std::ios::binary);
  if (!stream || std::filesystem::is_directory(file)) {
    throw InputError({.file = file.string()}, "the file cannot be read", "check its name, and that you may read it");
  }
  const std::string text(std::istreambuf_iterator<char>(stream), {});
  return parse_scenario(text, file.string(), overrides);
}

}  // namespace crossway
