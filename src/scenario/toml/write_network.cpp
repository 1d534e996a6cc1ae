#include <algorithm>
#include <utility>

#include "scenario/names.hpp"
#include "scenario/toml/choices.hpp"
#include "scenario/toml/nodes.hpp"
#include "scenario/toml/value.hpp"
#include "scenario/toml/writer.hpp"

namespace crossway::scenario {
namespace {

/// Whichever is the shorter list.
void put_permissions(TableWriter& table, Permissions allowed, Permissions usual) {
  if (allowed == usual) return;
  std::vector<std::string_view> allow;
  std::vector<std::string_view> deny;
  for (std::size_t i = 0; i < kVehicleClassNames.size(); ++i) {
    const bool is_allowed = (allowed.bits & Permissions::bit(static_cast<VehicleClass>(i))) != 0;
    (is_allowed ? allow : deny).push_back(kVehicleClassNames.at(i));
  }
  if (allow.size() <= deny.size() || usual != Permissions{}) {
    table.put("allow", allow);
  } else {
    table.put("deny", deny);
  }
}

void put_speed(TableWriter& table, std::optional<double> limit) {
  if (limit) table.put("speed_limit_kmh", std::clamp(*limit * kKmhPerMetreASecond, kSpeedsKmh.low, kSpeedsKmh.high));
}

std::string_view name_of(Turn turn) { return kTurnNames.at(std::to_underlying(turn)); }

Node write_lanes(const std::vector<Lane>& lanes, const Lane& plain, double road_limit) {
  const Node list = list_from(lanes, [&](const Lane& lane) {
    TableWriter table;
    table.put_unless("width", lane.width, plain.width);
    if (lane.speed_limit != road_limit) put_speed(table, lane.speed_limit);
    put_permissions(table, lane.allowed, plain.allowed);
    table.put_if(!lane.turns.empty(), "turns", list_from(lane.turns, name_of));
    if (lane.bay_length) table.put("bay_length", *lane.bay_length);
    return table.put_unless("shape", lane.shape).done();
  });
  const bool are_plain = std::ranges::all_of(list.children, [](const Node& lane) { return lane.children.empty(); });
  return are_plain ? node_of(static_cast<int>(lanes.size())) : list;
}

/// The width and the permissions of its innermost lane stand for the road, if all its lanes have them.
Lane plain_lane_of(const Road& road) {
  std::vector<Lane> all = road.lanes;
  all.append_range(road.back_lanes);
  Lane plain;
  if (all.empty()) return plain;
  plain.width = all.back().width;
  if (std::ranges::count(all, all.back().allowed, &Lane::allowed) == std::ssize(all))
    plain.allowed = all.back().allowed;
  return plain;
}

Node write_movement(const Movement& movement) {
  TableWriter table;
  table.put("from", movement.from_road).put_unless("from_lane", movement.from_lane);
  table.put("to", movement.to_road).put_unless("to_lane", movement.to_lane);
  if (movement.turn) table.put("turn", name_of(*movement.turn));
  put_speed(table, movement.speed_limit);
  put_permissions(table, movement.allowed, {});
  if (movement.yields_to) table.put("yields_to", *movement.yields_to);
  table.put_unless("must_stop", movement.must_stop).put_unless("signal", movement.signal);
  return table.put_unless("signal_group", movement.signal_group)
      .put_if(movement.shape.size() > 1, "shape", movement.shape)
      .done();
}

Node write_crosswalk(const Crosswalk& crosswalk) {
  TableWriter table;
  table.put_unless("id", crosswalk.id).put("from", crosswalk.from).put("to", crosswalk.to);
  table.put_unless("width", crosswalk.width, Crosswalk{}.width).put_unless("priority", crosswalk.priority, true);
  return table.put_unless("signal", crosswalk.signal).put_unless("signal_group", crosswalk.signal_group).done();
}

Node write_stage(const Stage& stage) {
  TableWriter table;
  table.put("duration", stage.min_duration);
  table.put_if(stage.max_duration > stage.min_duration, "max_duration", stage.max_duration);
  const auto name = [](Aspect aspect) {
    return kAspectNames.at(aspect == Aspect::Advance ? 0 : std::to_underlying(aspect));
  };
  return table.put("aspects", list_from(stage.aspects, name)).done();
}

}  // namespace

Node write_entry(const Junction& junction) {
  const Junction usual;
  TableWriter table;
  table.put("id", junction.id).put_unless("name", junction.name).put("position", junction.position);
  table.put_if(junction.control != usual.control, "control", kControlNames.at(std::to_underlying(junction.control)));
  table.put_unless("corner_radius", junction.corner_radius, usual.corner_radius);
  table.put_unless("crosswalk_width", junction.crosswalk_width, usual.crosswalk_width);
  table.put_unless("stop_line_setback", junction.stop_line_setback, usual.stop_line_setback);
  table.put_unless("roundabout_radius", junction.roundabout_radius, usual.roundabout_radius);
  table.put_unless("roundabout_lanes", junction.roundabout_lanes, usual.roundabout_lanes);
  table.put_unless("u_turns", junction.u_turns).put_if(junction.outline.size() > 2, "outline", junction.outline);
  const auto write_turn = [](const std::vector<std::string>& roads) { return node_of(roads); };
  table.put_if(!junction.banned_turns.empty(), "banned_turns", list_from(junction.banned_turns, write_turn));
  table.put_unless("stop_signs", junction.stop_signs);
  table.put_unless("give_way_signs", junction.give_way_signs);
  if (junction.crosswalk_roads) table.put("crosswalk_roads", *junction.crosswalk_roads);
  if (junction.movements) table.put("movements", list_from(*junction.movements, write_movement));
  return table.put_if(!junction.crosswalks.empty(), "crosswalks", list_from(junction.crosswalks, write_crosswalk))
      .done();
}

Node write_entry(const Road& road) {
  const Lane plain = plain_lane_of(road);
  TableWriter table;
  table.put("id", road.id).put_unless("name", road.name).put("from", road.from).put("to", road.to);
  if (road.start) table.put("start", *road.start);
  table.put_unless("via", road.via);
  if (road.end) table.put("end", *road.end);
  table.put("lanes", write_lanes(road.lanes, plain, road.speed_limit));
  if (road.back_lanes.empty()) {
    table.put("one_way", true);
  } else {
    table.put("back_lanes", write_lanes(road.back_lanes, plain, road.speed_limit));
  }
  table.put_unless("lane_width", plain.width, Lane{}.width);
  put_permissions(table, plain.allowed, {});
  if (road.speed_limit != Road{}.speed_limit) put_speed(table, road.speed_limit);
  table.put_unless("pavement_width", road.pavement_width).put_unless("median_width", road.median_width);
  if (road.left_pavement_width) table.put("left_pavement_width", *road.left_pavement_width);
  if (road.right_pavement_width) table.put("right_pavement_width", *road.right_pavement_width);
  table.put_unless("priority", road.priority).put_unless("in_roundabout", road.in_roundabout);
  if (road.nominal_length) table.put("nominal_length", *road.nominal_length);
  return table.done();
}

Node write_entry(const Signal& signal) {
  TableWriter table;
  table.put("id", signal.id).put_unless("junction", signal.junction);
  table.put_unless("offset", signal.offset).put_unless("max_gap", signal.max_gap, Signal{}.max_gap);
  return table.put_if(!signal.stages.empty(), "stages", list_from(signal.stages, write_stage)).done();
}

}  // namespace crossway::scenario
