#include "edit/roads/lanes.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace crossway::edit::roads {
namespace {

Value::List spelt_out(const Value& lanes) {
  if (lanes.is_list()) return lanes.list();
  return Value::List(static_cast<std::size_t>(lanes.number_or(1)), Value::table());
}

Value in_short(const Value::List& lanes) {
  const bool are_plain = std::ranges::all_of(lanes, [](const Value& lane) { return lane.members().empty(); });
  return are_plain ? Value(lanes.size()) : Value(lanes);
}

}  // namespace

const Value& own_or_default(const Value& entry, const Value& defaults, std::string_view key) {
  return entry[key].is_nothing() ? defaults[key] : entry[key];
}

Lanes lanes_of(const Value& road, const Value& defaults) {
  Lanes lanes{.forward = spelt_out(own_or_default(road, defaults, "lanes"))};
  if (road["back_lanes"].is_nothing() && own_or_default(road, defaults, "one_way").flag_or(false)) return lanes;
  const Value& back = own_or_default(road, defaults, "back_lanes");
  lanes.back = back.is_nothing() ? coming_back(lanes.forward) : spelt_out(back);
  return lanes;
}

void put_lanes(Value& road, const Value& defaults, const Lanes& lanes) {
  if (lanes_of(road, defaults) == lanes) return;
  road.put("lanes", lanes.forward == spelt_out(defaults["lanes"]) ? Value() : in_short(lanes.forward));
  road.put("back_lanes", {}).put("one_way", {});
  if (lanes_of(road, defaults) == lanes) return;
  if (lanes.back.empty()) {
    road.put("one_way", true);
  } else {
    road.put("back_lanes", in_short(lanes.back));
  }
}

bool is_bay(const Value& lane) { return !lane["bay_length"].is_nothing(); }

bool runs_through(const Value& lane) {
  return !is_bay(lane) && !(lane["allow"].is_list() && lane["allow"].list().empty());
}

Value::List upstream(Value::List lanes) {
  // A bay as long as its road is an ordinary lane, and there may be no other.
  if (!std::ranges::all_of(lanes, is_bay)) std::erase_if(lanes, is_bay);
  for (Value& lane : lanes) lane.put("turns", {}).put("bay_length", {});
  return lanes;
}

Value::List coming_back(Value::List lanes) {
  std::erase_if(lanes, is_bay);
  for (Value& lane : lanes) lane.put("turns", {}).put("shape", {});
  return lanes;
}

}  // namespace crossway::edit::roads
