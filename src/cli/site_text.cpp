#include "cli/site_text.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "edit/text/spelling.hpp"
#include "scenario/toml/writer.hpp"

namespace crossway::cli {
namespace {

using edit::rounded;
using edit::Value;

constexpr std::array<std::string_view, 3> kRecallNames{"none", "min", "max"};
constexpr double kUsualSaturationFlow = 1900;

Value value_of(const scenario::Node& node) {
  using Type = scenario::Node::Type;
  if (node.type == Type::Text) return node.text;
  if (node.type == Type::Flag) return node.text == "true";
  if (node.type == Type::Integer || node.type == Type::Real) return rounded(node.number);
  Value value = node.type == Type::List ? Value(Value::List()) : Value::table();
  for (const scenario::Node& child : node.children) {
    if (node.type == Type::List) {
      value.list().push_back(value_of(child));
    } else {
      value.put(child.key, value_of(child));
    }
  }
  return value;
}

Value only_if(bool wanted, Value value) { return wanted ? std::move(value) : Value(); }

Value names(const std::vector<std::string>& all) {
  return all.size() == 1 ? Value(all.front()) : only_if(!all.empty(), Value::list_of(all));
}

Value approaches(const std::vector<scenario::ApproachSetting>& settings) {
  Value list;
  for (const scenario::ApproachSetting& setting : settings) list.list().emplace_back(setting.approach);
  return list;
}

Value phase_table(const scenario::Phase& phase) {
  const bool is_empty =
      phase.movements.empty() && phase.protected_movements.empty() && phase.permitted_movements.empty();
  return Value::table(
      {{"number", phase.number},
       {"movements", is_empty ? Value(Value::List()) : names(phase.movements)},
       {"protected", names(phase.protected_movements)},
       {"permitted", names(phase.permitted_movements)},
       {"crosswalks", names(phase.crosswalks)},
       {"split", only_if(phase.split.has_value(), rounded(phase.split.value_or(0)))},
       {"green", rounded(phase.green)},
       {"max_green", phase.max_green ? Value(rounded(*phase.max_green)) : only_if(is_empty, "auto")},
       {"yellow", rounded(phase.yellow)},
       {"all_red", rounded(phase.all_red)},
       {"max_gap", only_if(phase.max_gap.has_value(), phase.max_gap.value_or(0))},
       {"recall", only_if(phase.recall != scenario::Recall::None, kRecallNames.at(std::to_underlying(phase.recall)))},
       {"walk", only_if(phase.walk != scenario::Phase{}.walk, phase.walk)}});
}

Value road_table(const scenario::Road& road) {
  Value table = value_of(scenario::write_entry(road));
  const double flow = road.saturation_flow ? std::round(*road.saturation_flow * 3600) : kUsualSaturationFlow;
  return table.put("saturation_flow", only_if(flow != kUsualSaturationFlow, flow));
}

Value walk_table(const scenario::Walk& walk) {
  return Value::table({{"id", walk.id},
                       {"from", walk.from.front().point.value_or(Vec3{})},
                       {"to", walk.to.front().point.value_or(Vec3{})},
                       {"per_hour", rounded(walk.periods.front().per_second * 3600)}});
}

Value flow_table(const scenario::Flow& flow) {
  Value types = Value::table();
  for (const scenario::TypeShare& type : flow.types) types.put(type.type, only_if(type.share > 0, type.share));
  Value routes;
  for (const scenario::RouteShare& route : flow.routes) {
    routes.list().push_back(Value::table({{"share", route.share}, {"roads", Value::list_of(route.roads)}}));
  }
  const std::optional<double> arrival = flow.departure.arrival_position;
  const bool has_one_route = flow.routes.size() == 1;
  return Value::table({{"id", flow.id},
                       {"per_hour", rounded(flow.periods.front().per_second * 3600)},
                       {"type", types.members().size() == 1 ? Value(types.members().front().first) : types},
                       {"arrival_position", only_if(arrival.has_value(), arrival.value_or(0))},
                       {has_one_route ? "route" : "routes", has_one_route ? routes.list().front()["roads"] : routes}});
}

}  // namespace

Value signal_table(const scenario::Signal& signal) {
  Value phases;
  for (const scenario::Phase& phase : signal.phases) phases.list().push_back(phase_table(phase));
  Value rings;
  for (const scenario::RingOrder& ring : signal.rings) {
    Value& sides = rings.list().emplace_back();
    for (const std::vector<int>& side : ring) sides.list().push_back(Value::list_of(side));
  }
  return Value::table(
      {{"junction", signal.junction},
       {"cycle", only_if(signal.cycle.has_value(), signal.cycle.value_or(0))},
       {"offset", only_if(signal.cycle.has_value(), signal.offset)},
       {"coordinated", only_if(!signal.coordinated.empty(), Value::list_of(signal.coordinated))},
       {"rings", rings},
       {"right_on_red", approaches(signal.turns_on_red)},
       {"right_arrow", approaches(signal.free_arrows)},
       {"walk_speed", only_if(signal.walk_speed != scenario::Signal{}.walk_speed, signal.walk_speed)},
       {"detector_setback", only_if(signal.detector_setback.has_value(), signal.detector_setback.value_or(0))},
       {"detector_length", only_if(signal.detector_length > 0, signal.detector_length)},
       {"phases", phases}});
}

std::string site_text(const Scenario& scenario) {
  std::string text =
      "format = 1\nname = " + edit::spell(scenario.name) + "\nmap_origin = " + edit::spell(scenario.map_origin) + "\n";
  if (scenario.from_map) text += "from_map = true\n";
  if (scenario.run.clock_start > 0)
    text += "\n[run]\nclock_start = " + edit::spell_time(scenario.run.clock_start) + "\n";
  const auto add = [&](std::string_view heading, const Value& table) {
    text += "\n" + edit::spell_section(heading, table);
  };
  for (const scenario::Junction& junction : scenario.junctions)
    add("[[junction]]", value_of(scenario::write_entry(junction)));
  for (const scenario::Road& road : scenario.roads) add("[[road]]", road_table(road));
  for (const scenario::Signal& signal : scenario.signals) add("[[signal]]", signal_table(signal));
  for (const scenario::Flow& flow : scenario.flows) add("[[flow]]", flow_table(flow));
  for (const scenario::Walk& walk : scenario.walks) add("[[walk]]", walk_table(walk));
  return text;
}

}  // namespace crossway::cli
