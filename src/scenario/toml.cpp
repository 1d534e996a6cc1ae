#include "scenario/toml.hpp"

#include <array>
#include <utility>

#include "scenario/names.hpp"
#include "scenario/toml/field_sections.hpp"
#include "scenario/toml/game.hpp"
#include "scenario/toml/importing.hpp"
#include "scenario/toml/limits.hpp"
#include "scenario/toml/overrides.hpp"
#include "scenario/toml/physical_sections.hpp"
#include "scenario/toml/reading.hpp"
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

void read_network(Reader& file, Document& document, bool may_be_empty) {
  for (const Value& table : file.list("junction")) read_junction(table, document);
  for (const Value& table : file.list("road")) read_road(table, document);
  const Scenario& scenario = document.scenario;
  if (!may_be_empty && scenario.roads.empty() && scenario.footpaths.empty() && !scenario.physical) {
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

Scenario read_sections(const Node& root, const std::optional<Importing>& importing, bool may_be_empty) {
  Document document;
  Scenario& scenario = document.scenario;
  scenario.file = root.source.file;
  scenario.name = std::filesystem::path(scenario.file).stem().string();
  Reader file(Value(root, ""), "a scenario file");
  check_format(file);
  if (importing) importing->begin(document);
  file.read("name", scenario.name);
  file.choose("driving_side", scenario.driving_side, kSideNames);
  if (const auto origin = file.find("map_origin")) scenario.map_origin = origin->point().xy();
  file.read("from_map", scenario.from_map);
  if (const auto run = file.find("run")) read_run(*run, scenario.run);
  // A misspelt section is reported before what follows from its absence.
  for (const char* section : {"import", "change", "defaults", "vehicle_type", "mix", "physics", "terrain", "surface",
                              "car_model", "view", "game"})
    file.find(section);
  for (const std::string_view section : kListSections) file.find(section);
  file.finish();

  read_vehicle_types(file.find("vehicle_type"), file.find("mix"), document);
  if (const auto defaults = file.find("defaults")) read_defaults(*defaults, document);
  read_walking_ground(file, scenario);
  read_view(file, scenario);
  read_physical(file, scenario);
  read_game(file, scenario);
  read_network(file, document, may_be_empty);
  read_demand(file, document);
  read_walkers(file, scenario);
  read_field(file, scenario);
  report_unused_types(root, document);
  if (importing) importing->finish(scenario);
  return std::move(scenario);
}

std::optional<Importing> start_importing(Node& root, const Reading& reading) {
  const Node* table = root.find("import");
  if (table == nullptr) {
    const Node* changes = root.find("change");
    if (changes == nullptr) return std::nullopt;
    throw InputError(changes->source, "there are changes, but no file that they are made to",
                     "add [import] with its file");
  }
  Reader file(Value(root, ""), "a scenario file");
  check_format(file);
  if (!reading.importer) throw InputError(table->source, "this scenario imports a file", "read it with load_scenario");
  return Importing(reading.importer(Value(*table, "import"), root.source.file), root, reading.overrides);
}

}  // namespace

Node parse_file(const std::filesystem::path& file) {
  return parse_document(read_given_file(file, "file", kLargestDocument), file.string());
}

Scenario read_document(Node root, const Reading& reading) {
  const auto apply_those = [&](bool of_import) {
    for (const std::string& assignment : reading.overrides) {
      if (assignment.starts_with("import.") == of_import) apply_override(root, assignment);
    }
  };
  apply_those(true);
  const std::optional<Importing> importing = start_importing(root, reading);
  apply_those(false);
  return read_sections(root, importing, reading.may_be_empty);
}

}  // namespace scenario

Scenario parse_scenario(std::string_view text, const std::string& file, std::span<const std::string> overrides) {
  return scenario::read_document(scenario::parse_document(text, file), {.overrides = overrides});
}

Scenario read_scenario(const std::filesystem::path& file, std::span<const std::string> overrides) {
  return scenario::read_document(scenario::parse_file(file), {.overrides = overrides});
}

}  // namespace crossway
