#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <utility>

#include "core/path.hpp"
#include "scenario/names.hpp"
#include "scenario/toml/sections.hpp"

namespace crossway::scenario {
namespace {

constexpr Range kLaneWidths{0.5, 20};
constexpr Range kLaneCounts{0, 16};
constexpr Range kPavementWidths{0, 30};
constexpr Range kLengths{1, 1e5};
constexpr Range kSaturationFlows{900, 2300};
constexpr double kUsualSaturationFlow = 1900;
// Counter-clockwise from east, 45 degrees apart.
constexpr std::array<std::string_view, 8> kCompass{"east", "northeast", "north", "northwest",
                                                   "west", "southwest", "south", "southeast"};

Lane read_lane(const Value& table, Lane lane, const std::string& road) {
  Reader reader(table, "a lane");
  reader.read("width", lane.width, kLaneWidths);
  read_lane_rules(reader, lane);
  if (const auto turns = reader.find("turns")) {
    for (const Value& turn : turns->one_or_more()) lane.turns.push_back(turn.choice<Turn>(kTurnNames));
  }
  reader.read("bay_length", lane.bay_length, kLengths);
  if (const auto shape = reader.find("shape")) {
    lane.shape = shape->points(2);
    if (Path(lane.shape).length() == 0) {
      throw InputError(shape->node().source, "a lane of road " + in_quotes(road) + " has length zero",
                       "give its shape two points that differ");
    }
  }
  reader.finish();
  return lane;
}

std::vector<Lane> read_lanes(const Value& value, const Lane& plain, const std::string& road) {
  std::vector<Lane> lanes;
  if (value.is(Node::Type::List)) {
    for (const Value& table : value.list()) lanes.push_back(read_lane(table, plain, road));
  } else {
    lanes.assign(static_cast<std::size_t>(value.count(kLaneCounts)), plain);
  }
  return lanes;
}

/// Bays, arrows and shapes belong to one direction.
std::vector<Lane> lanes_coming_back(std::vector<Lane> lanes) {
  std::erase_if(lanes, [](const Lane& lane) { return lane.bay_length.has_value(); });
  for (Lane& lane : lanes) {
    lane.turns.clear();
    lane.shape.clear();
  }
  return lanes;
}

/// Gives each direction that has lanes a cycle lane at its kerb, but within any footway.
void add_cycle_lanes(Reader& reader, Road& road) {
  double width = 0;
  reader.read("cycle_lane_width", width, {0, kLaneWidths.high});
  if (width == 0) return;
  if (width < kLaneWidths.low) {
    reader.refuse("cycle_lane_width", "a cycle lane is narrower than 0.5 m", "make it wider, or 0 for none");
  }
  const auto carries_vehicles = [](const Lane& lane) { return lane.allowed.any(); };
  for (std::vector<Lane>* lanes : {&road.lanes, &road.back_lanes}) {
    const auto kerb = std::ranges::find_if(*lanes, carries_vehicles);
    if (kerb == lanes->end()) continue;
    if (!kerb->shape.empty()) {
      reader.refuse("cycle_lane_width", "a cycle lane cannot be fitted beside lanes that have shapes",
                    R"(set cycle_lane_width = 0 here, and list a lane with allow = "bike" and a shape)");
    }
    lanes->insert(kerb, {.width = width, .allowed = {Permissions::bit(VehicleClass::Bike)}});
  }
}

void read_course(Reader& reader, Road& road) {
  if (const auto via = reader.find("via")) road.via = via->points(0);
  reader.read("nominal_length", road.nominal_length, {0.01, kLengths.high});
  reader.read("in_roundabout", road.in_roundabout);
  reader.read("name", road.name);
  reader.read("left_pavement_width", road.left_pavement_width, kPavementWidths);
  reader.read("right_pavement_width", road.right_pavement_width, kPavementWidths);
  read_road_style(reader, road);
}

std::string add_edge_junction(const std::string& id, Vec3 position, const Source& source, Document& document) {
  document.junction_ids.claim(id, source);
  document.scenario.junctions.push_back({.id = id, .source = source, .position = position});
  return id;
}

/// The id of a junction, or a point at which one is made.
std::string read_end(const std::optional<Value>& end, const std::string& id_if_new, Document& document) {
  if (!end) return {};
  if (end->is(Node::Type::List)) return add_edge_junction(id_if_new, end->point(), end->node().source, document);
  std::string id = end->text();
  std::erase_if(document.arm_ends, [&](const auto& arm) { return arm.second == id; });
  return id;
}

Vec3 arm_offset(const Reader& reader, const std::string& id, std::optional<double> degrees, double length) {
  if (!degrees) {
    const auto* const point = std::ranges::find(kCompass, id);
    if (point == kCompass.end()) {
      const std::vector<std::string> known(kCompass.begin(), kCompass.end());
      reader.refuse("id", "arm " + in_quotes(id) + " has no direction",
                    suggest(id, known, "") + " Or write { id = " + in_quotes(id) + ", angle_deg = ... }");
    }
    degrees = 45.0 * static_cast<double>(point - kCompass.begin());
  }
  // Rounded to the millimetre, so that north is exactly north, and the same on every platform.
  const auto rounded = [&](double share) { return std::round(share * length * 1000) / 1000; };
  const double angle = *degrees * std::numbers::pi / 180;
  return {rounded(std::cos(angle)), rounded(std::sin(angle)), 0};
}

}  // namespace

Permissions read_permissions(Reader& reader, Permissions allowed) {
  if (const auto classes = reader.find("allow")) {
    allowed = Permissions::none();
    for (const Value& name : classes->one_or_more()) allowed.allow(name.choice<VehicleClass>(kVehicleClassNames));
  }
  if (const auto classes = reader.find("deny")) {
    for (const Value& name : classes->one_or_more()) allowed.deny(name.choice<VehicleClass>(kVehicleClassNames));
  }
  return allowed;
}

void read_lane_rules(Reader& reader, Lane& lane) {
  if (const auto limit = reader.find("speed_limit_kmh")) lane.speed_limit = limit->speed();
  lane.allowed = read_permissions(reader, lane.allowed);
}

void read_road_rules(Reader& reader, Road& road) {
  if (const auto limit = reader.find("speed_limit_kmh")) road.speed_limit = limit->speed();
  reader.read("pavement_width", road.pavement_width, kPavementWidths);
}

void read_road_style(Reader& reader, Road& road) {
  read_road_rules(reader, road);
  reader.read("median_width", road.median_width, {0, 100});
  reader.read("priority", road.priority, {-1000, 1000});
  double saturation_flow = kUsualSaturationFlow;
  reader.read("saturation_flow", saturation_flow, kSaturationFlows);
  road.saturation_flow = saturation_flow / 3600;
  Lane plain;
  reader.read("lane_width", plain.width, kLaneWidths);
  plain.allowed = read_permissions(reader, plain.allowed);
  const auto lanes = reader.find("lanes");
  road.lanes = lanes ? read_lanes(*lanes, plain, road.id) : std::vector{plain};
  const auto back_lanes = reader.find("back_lanes");
  road.back_lanes = back_lanes ? read_lanes(*back_lanes, plain, road.id) : lanes_coming_back(road.lanes);
  bool one_way = false;
  reader.read("one_way", one_way);
  if (one_way && !road.back_lanes.empty()) {
    reader.forbid_both("one_way", "back_lanes");
    if (!reader.has("back_lanes")) road.back_lanes.clear();
  }
  if (road.lanes.empty() && road.back_lanes.empty()) {
    reader.refuse("lanes", "a road has no lanes in either direction", "give it lanes = 1 or more");
  }
  add_cycle_lanes(reader, road);
}

void read_road(const Value& table, Document& document) {
  Reader reader(table, "a road", document.defaults["road"]);
  Road road{.source = reader.source()};
  reader.read_required("id", road.id);
  const auto from = reader.require("from");
  const auto to = reader.require("to");
  if (const auto start = reader.find("start")) road.start = start->point();
  if (const auto end = reader.find("end")) road.end = end->point();
  read_course(reader, road);
  reader.finish();
  document.road_ids.claim(road.id, road.source);
  road.from = read_end(from, road.id + "_start", document);
  road.to = read_end(to, road.id + "_end", document);
  document.scenario.roads.push_back(std::move(road));
}

void read_arm(const Value& given, const Junction& junction, double length, Document& document) {
  const Node spelt_out = table_with_id(given.node());
  Reader reader(given.is(Node::Type::Text) ? Value(spelt_out, "arms") : given, "an arm", document.defaults["road"]);
  Road road{.source = reader.source(), .to = junction.id};
  reader.read_required("id", road.id);
  std::optional<double> degrees;
  reader.read("angle_deg", degrees, {-360, 360});
  reader.read("length", length, kLengths);
  const auto end = reader.find("end");
  read_course(reader, road);
  reader.finish();
  reader.forbid_both("end", "angle_deg");
  reader.forbid_both("end", "length");
  document.road_ids.claim(road.id, road.source);
  const Vec3 position = end ? end->point() : junction.position + arm_offset(reader, road.id, degrees, length);
  road.from = add_edge_junction(road.id + "_end", position, road.source, document);
  document.arm_ends[road.id] = road.from;
  document.scenario.roads.push_back(std::move(road));
}

}  // namespace crossway::scenario
