#include <array>
#include <cstddef>

#include "scenario/names.hpp"
#include "scenario/toml/choices.hpp"
#include "scenario/toml/sections.hpp"

namespace crossway::scenario {
namespace {

constexpr double kArmLength = 200;

Movement read_movement(const Value& table, std::size_t movement_count) {
  Reader reader(table, "a movement");
  Movement movement{.source = reader.source()};
  reader.read_required("from", movement.from_road);
  reader.read("from_lane", movement.from_lane, kLaneNumbers);
  reader.read_required("to", movement.to_road);
  reader.read("to_lane", movement.to_lane, kLaneNumbers);
  if (const auto turn = reader.find("turn")) movement.turn = turn->choice<Turn>(kTurnNames);
  if (const auto shape = reader.find("shape")) movement.shape = shape->points(2);
  if (const auto limit = reader.find("speed_limit_kmh")) movement.speed_limit = limit->speed();
  movement.allowed = read_permissions(reader, {});
  if (const auto others = reader.find("yields_to")) {
    std::vector<int>& indices = movement.yields_to.emplace();
    const Range known{0, static_cast<double>(movement_count - 1)};
    for (const Value& other : others->one_or_more()) indices.push_back(other.count(known));
  }
  reader.read("must_stop", movement.must_stop);
  reader.read("signal", movement.signal);
  reader.read("signal_group", movement.signal_group, {0, 1000});
  reader.finish();
  return movement;
}

std::vector<Movement> read_movements(const std::vector<Value>& tables) {
  std::vector<Movement> movements;
  movements.reserve(tables.size());
  for (const Value& table : tables) movements.push_back(read_movement(table, tables.size()));
  return movements;
}

Crosswalk read_crosswalk(const Value& table) {
  Reader reader(table, "a crosswalk");
  Crosswalk crosswalk;
  if (const auto from = reader.require("from")) crosswalk.from = from->point();
  if (const auto to = reader.require("to")) crosswalk.to = to->point();
  reader.read("width", crosswalk.width, {0.5, 30});
  reader.read("id", crosswalk.id);
  reader.read("priority", crosswalk.priority);
  reader.read("signal", crosswalk.signal);
  reader.read("signal_group", crosswalk.signal_group, {0, 1000});
  reader.finish();
  if (crosswalk.from.xy() == crosswalk.to.xy())
    reader.refuse("to", "a crosswalk has no length", "move one of its ends");
  return crosswalk;
}

void read_road_lists(Reader& reader, Junction& junction) {
  for (const Value& turn : reader.list("banned_turns")) {
    if (!turn.is(Node::Type::List) || turn.list().size() < 2) {
      turn.refuse("a list of turns, each of two or more roads", R"(write [["in", "out"]])");
    }
    junction.banned_turns.push_back(turn.texts());
  }
  if (const auto signs = reader.find("stop_signs")) junction.stop_signs = signs->texts();
  if (const auto signs = reader.find("give_way_signs")) junction.give_way_signs = signs->texts();
  if (const auto roads = reader.find("crosswalk_roads")) junction.crosswalk_roads = roads->texts();
}

}  // namespace

double read_junction_style(Reader& reader, Junction& junction) {
  reader.choose("control", junction.control, kControlNames);
  reader.read("corner_radius", junction.corner_radius, {0, 100});
  reader.read("crosswalk_width", junction.crosswalk_width, {0, 30});
  reader.read("stop_line_setback", junction.stop_line_setback, {0, 50});
  reader.read("roundabout_radius", junction.roundabout_radius, {4, 300});
  reader.read("roundabout_lanes", junction.roundabout_lanes, {1, 4});
  reader.read("u_turns", junction.u_turns);
  double arm_length = kArmLength;
  reader.read("arm_length", arm_length, {1, 1e5});
  return arm_length;
}

void read_junction(const Value& table, Document& document) {
  Reader reader(table, "a junction", document.defaults["junction"]);
  Junction junction{.source = reader.source()};
  reader.read_required("id", junction.id);
  if (const auto position = reader.find("position")) junction.position = position->point();
  const double arm_length = read_junction_style(reader, junction);
  if (const auto outline = reader.find("outline")) junction.outline = outline->points(3);
  if (const auto movements = reader.find("movements")) junction.movements = read_movements(movements->list());
  for (const Value& crosswalk : reader.list("crosswalks")) junction.crosswalks.push_back(read_crosswalk(crosswalk));
  reader.read("name", junction.name);
  read_road_lists(reader, junction);
  const std::vector<Value> arms = reader.list("arms");
  reader.finish();
  document.junction_ids.claim(junction.id, junction.source);
  document.scenario.junctions.push_back(junction);
  for (const Value& arm : arms) read_arm(arm, junction, arm_length, document);
}

}  // namespace crossway::scenario
