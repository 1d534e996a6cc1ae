#pragma once

// The parts of a scenario file. A "style" is the keys of a part that its table under [defaults] may also have.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "scenario/scenario.hpp"
#include "scenario/toml/reader.hpp"

namespace crossway::scenario {

/// A scenario while it is being read.
struct Document {
  Scenario scenario;
  std::map<std::string, const Node*> defaults;
  UniqueIds road_ids{"roads called"};
  UniqueIds junction_ids{"junctions called"};
  UniqueIds flow_ids{"flows or vehicles called"};
  UniqueIds bus_stop_ids{"bus stops called"};
  UniqueIds turning_roads{"sets of turning shares for road"};
  /// The junction at the outer end of each arm, while no other road joins it there.
  std::map<std::string, std::string> arm_ends;
  /// What a `type` may name: each mix, and each vehicle type as a mix of one.
  std::map<std::string, std::vector<TypeShare>> mixes;
};

void read_run(const Value& table, RunSettings& run);

Permissions read_permissions(Reader& reader, Permissions allowed);
void read_lane_rules(Reader& reader, Lane& lane);
void read_road_rules(Reader& reader, Road& road);
void read_road_style(Reader& reader, Road& road);
void read_road(const Value& table, Document& document);
void read_arm(const Value& given, const Junction& junction, double length, Document& document);

/// Returns the length of its arms.
double read_junction_style(Reader& reader, Junction& junction);
void read_junction(const Value& table, Document& document);

void read_signal_rules(Reader& reader, Signal& signal);
void read_signal_style(Reader& reader, Signal& signal);
void read_stage_times(Reader& reader, Stage& stage);
void read_signals(const std::vector<Value>& tables, Document& document);

constexpr Range kVehicleLengths{0.5, 40};
constexpr Range kVehicleWidths{0.3, 5};
constexpr Range kVehicleHeights{0.3, 6};

void read_vehicle_type(Reader& reader, VehicleType& type);
void read_vehicle_types(const std::optional<Value>& types, const std::optional<Value>& mixes, Document& document);
/// A type or a mix that nothing uses may be a misspelling: a warning in a file, and an error in an override.
void report_unused_types(const Node& root, Document& document);
/// For each vehicle type of the scenario, adds a mix of that type alone.
void list_vehicle_types(Document& document);
/// The name of a type or a mix, or a table of shares.
std::vector<TypeShare> read_type_shares(const Value& value, const Document& document);

/// Where a road is named as the one to go on to, an arm's id means the way out.
std::string onward(const std::string& road, const Document& document);
/// One list of routes for each road that `from` names.
std::vector<std::vector<RouteShare>> read_routes(Reader& reader, const Document& document);
void read_turning(const Value& table, Document& document);

void read_period(Reader& reader, Period& period);
/// A rate from `begin` to `end`, or a list of periods.
std::vector<Period> read_schedule(Reader& reader);
void read_vehicle_style(Reader& reader, Flow& flow, const Document& document);
/// With the key `rigid_body`, gives the flow the type that stands for that model, and adds the type to the scenario.
void read_rigid_body(Reader& reader, Flow& flow, Document& document);
void read_flow(const Value& table, Document& document);
void read_vehicle(const Value& table, Document& document);
void read_bus_stop(const Value& table, Document& document);

/// Footpaths, crosswalks, obstacles and buildings.
void read_walking_ground(Reader& file, Scenario& scenario);
/// Spawners, walks and surges.
void read_walkers(Reader& file, Scenario& scenario);

}  // namespace crossway::scenario
