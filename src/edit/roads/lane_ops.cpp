#include <algorithm>
#include <utility>

#include "edit/roads/lanes.hpp"
#include "edit/roads/parts.hpp"
#include "edit/roads/shapes.hpp"

namespace crossway::edit::roads {
namespace {

constexpr std::size_t kMostLanes = 16;
constexpr double kBayLength = 40;
constexpr double kShortestBay = 10;

void set_count(Value::List& lanes, std::size_t count) {
  if (count == 0) std::erase_if(lanes, is_bay);
  auto have = static_cast<std::size_t>(std::ranges::count_if(lanes, runs_through));
  for (; have < count; ++have) {
    const auto innermost = std::ranges::find_last_if(lanes, runs_through).begin();
    const bool has_one = innermost != lanes.end();
    Value lane = Value::table({{"width", has_one ? (*innermost)["width"] : Value()}});
    // Arrows that turn from the old lane must not cross the new one, which goes straight on.
    if (has_one) innermost->put("turns", {});
    lanes.insert(has_one ? innermost + 1 : innermost, std::move(lane));
  }
  for (; have > count; --have) {
    const auto innermost = std::ranges::find_last_if(lanes, runs_through).begin();
    const bool had_arrows = !(*innermost)["turns"].is_nothing();
    lanes.erase(innermost);
    for (Value& lane : lanes) {
      if (had_arrows && runs_through(lane)) lane.put("turns", {});
    }
  }
}

void set_counts(const Edit& edit, Lanes& lanes, const Lanes& usual) {
  const std::string key = edit.request["key"].text();
  const Value& value = edit.request["value"];
  if (key == "one_way") {
    if (lanes.forward.empty()) std::swap(lanes.forward, lanes.back);
    if (value.flag_or(false)) {
      lanes.back.clear();
    } else if (lanes.back.empty()) {
      lanes.back = coming_back(lanes.forward);
    }
  } else if (key == "back_lanes") {
    if (value.is_nothing()) lanes.back = coming_back(lanes.forward);
    if (!value.is_nothing()) set_count(lanes.back, value.index(kMostLanes + 1));
  } else if (value.is_nothing()) {
    lanes = {.forward = usual.forward, .back = lanes.back.empty() ? Value::List{} : usual.back};
  } else {
    const std::size_t count = value.index(kMostLanes + 1);
    if (std::ranges::count_if(lanes.forward, runs_through) == std::ranges::count_if(lanes.back, runs_through)) {
      set_count(lanes.back, count);
    }
    set_count(lanes.forward, count);
  }
}

/// The key is "lanes.N.KEY" or "back_lanes.N.KEY".
void set_in_lane(const Edit& edit, Lanes& lanes) {
  const KeyPath path = KeyPath().along(edit.request["key"].text());
  Value& lane = lanes.side(std::get<std::string>(path.steps[0])).at(std::get<std::size_t>(path.steps[1]));
  const auto& key = std::get<std::string>(path.steps[2]);
  const Value& value = edit.request["value"];
  const bool is_none = value == Value(0) || (value.is_list() && value.list().empty());
  lane.put(key, is_none ? Value() : value);
  if (key == "allow") lane.put("deny", {});
}

void add_bay(const Edit& edit, Value::List& lanes, double length) {
  const std::string turn = edit.request["turn"].text();
  if (turn != "left" && turn != "right") refuse("a bay is for left or right turns", "name one of those");
  if (std::ranges::none_of(lanes, runs_through)) refuse("the road has no lanes that way", "give it one first");
  const bool is_at_kerb = (turn == "right") == (edit.before->site->driving_side == DrivingSide::Right);
  // The bay takes the turn over from the lanes beside it.
  for (Value& lane : lanes) {
    Value::List turns = lane["turns"].items();
    if (!is_bay(lane) && std::erase(turns, Value(turn)) > 0) lane.put("turns", turns.empty() ? Value() : Value(turns));
  }
  const auto is_driven = [](const Value& lane) { return is_bay(lane) || runs_through(lane); };
  const double bay = std::clamp(rounded(length / 3, 0), kShortestBay, kBayLength);
  lanes.insert(is_at_kerb ? std::ranges::find_if(lanes, is_driven) : lanes.end(),
               Value::table({{"turns", Value::List(1, turn)}, {"bay_length", bay}}));
}

}  // namespace

bool edit_lanes(const Edit& edit, Network& network, Street& street) {
  const std::string key = edit.op == "set" ? edit.request["key"].text() : "";
  const bool is_count = key == "lanes" || key == "back_lanes" || key == "one_way";
  const bool is_in_lane = key.contains('.');
  if (!is_count && !is_in_lane && key != "lane_width" && edit.op != "bay" && edit.op != "remove_lane") return false;
  if (!key.ends_with(".turns") && !key.ends_with(".allow")) drop_shapes(network, street);
  const Value& defaults = network.defaults("road");
  Lanes lanes = lanes_of(network.change(street), defaults);
  Value::List& side = edit.request["back"].flag_or(false) ? lanes.back : lanes.forward;
  if (is_count) {
    set_counts(edit, lanes, lanes_of(Value::table(), defaults));
  } else if (is_in_lane) {
    set_in_lane(edit, lanes);
  } else if (key == "lane_width") {
    street.entry.put(key, edit.request["value"]);
  } else if (edit.op == "bay") {
    add_bay(edit, side, street.line.length());
  } else {
    side.erase(side.begin() + static_cast<std::ptrdiff_t>(edit.request["lane"].index(side.size())));
  }
  if (!lanes.back.empty()) require_no_twin(street);
  put_lanes(street.entry, defaults, lanes);
  outdate(network, *street.from);
  outdate(network, *street.to);
  return true;
}

}  // namespace crossway::edit::roads
