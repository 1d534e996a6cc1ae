#include "import/osm/lanes_direction.hpp"

#include <algorithm>
#include <utility>

#include "import/xml/element.hpp"

namespace crossway::osm {
namespace {

using scenario::Lane;
using Lanes = std::vector<Lane>;

std::vector<Turn> read_arrows(std::string_view text) {
  std::vector<Turn> turns;
  const auto add = [&](Turn turn) {
    if (!std::ranges::contains(turns, turn)) turns.push_back(turn);
  };
  for (const std::string_view word : xml::split(text, ";")) {
    if (word == "through") add(Turn::Straight);
    if (word == "reverse") add(Turn::Back);
    if (is_among(word, {"left", "slight_left", "sharp_left"})) add(Turn::Left);
    if (is_among(word, {"right", "slight_right", "sharp_right"})) add(Turn::Right);
  }
  return turns;
}

/// A lane with a painted bicycle that `lanes` counts is shared with cars.
bool lane_is_only_for_bikes(const Tags& own, std::size_t listed, const Direction& direction) {
  if (first_of(own, {"motor_vehicle", "vehicle", "access"}) == "yes") return false;
  const auto counted = read_lane_count(direction["lanes"]);
  return listed > 1 && direction.allowed.allows(VehicleClass::Bike) && (!counted || std::cmp_less(*counted, listed));
}

Permissions users_of(const Tags& own, std::size_t listed, const Direction& direction) {
  if (is_among("designated", {own["bus"], own["psv"], own["hov"]})) {
    return {read_access(own, {direction.allowed.bits & kBikes.bits}).allowed.bits | kBuses.bits};
  }
  const bool has_bikes = own["bicycle"] == "designated" || own["cycleway"] == "lane";
  const Permissions usual = has_bikes && lane_is_only_for_bikes(own, listed, direction) ? kBikes : direction.allowed;
  const Permissions allowed = read_access(own, usual).allowed;
  // A lane that allows nobody would be a footway.
  return allowed.any() ? allowed : Permissions{Permissions::bit(VehicleClass::Emergency)};
}

}  // namespace

void read_lane_lists(const Direction& direction, Lanes& lanes) {
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    Tags own;
    for (const char* key : {"turn", "maxspeed", "cycleway", "access", "vehicle", "motor_vehicle", "motorcar", "hgv",
                            "psv", "bus", "taxi", "hov", "bicycle"}) {
      const auto values = lane_values(direction[std::format("{}:lanes", key)]);
      // Tags list lanes from the driver's left.
      if (values.size() == lanes.size())
        own.pairs.emplace_back(key, values[direction.keeps_left ? i : lanes.size() - 1 - i]);
    }
    Lane& lane = lanes[i];
    lane.turns = read_arrows(lanes.size() == 1 && !own.has("turn") ? direction["turn"] : own["turn"]);
    lane.speed_limit = read_speed(own["maxspeed"]);
    lane.allowed = users_of(own, lanes.size(), direction);
    if (lane.allowed == kBikes) lane.width = kCycleLaneWidth;
  }
}

void add_bus_lanes(const Direction& direction, Lanes& lanes) {
  if (!direction.first_of({"bus:lanes", "psv:lanes"}).empty()) return;
  int count = read_lane_count(direction.first_of({"lanes:bus", "lanes:psv"})).value_or(0);
  if (count == 0 && !direction.is_only)
    count = read_lane_count(first_of(*direction.tags, {"lanes:bus", "lanes:psv"})).value_or(0) / 2;
  const bool is_at_kerb = direction.beside("busway") == "lane";
  const bool is_far = direction.is_only && (*direction.tags)[std::format("busway:{}", direction.far_side())] == "lane";
  if (is_at_kerb || is_far) count = std::max(count, 1);
  if (count > 0 && lanes.size() == 1 && !direction.tags->has("lanes")) lanes.push_back(lanes.front());
  const std::size_t size = std::min(static_cast<std::size_t>(count), lanes.size() - 1);
  for (std::size_t i = 0; i < size; ++i) {
    lanes[is_far && !is_at_kerb ? lanes.size() - 1 - i : i].allowed = {kBuses.bits |
                                                                       (direction.allowed.bits & kBikes.bits)};
  }
}

void add_cycle_lane(const Direction& direction, Lanes& lanes) {
  if (!direction.allowed.allows(VehicleClass::Bike) || std::ranges::contains(lanes, kBikes, &Lane::allowed)) return;
  const auto is_lane = [](std::string_view value) { return is_among(value, {"lane", "track"}); };
  const auto lane_on = [&](std::string_view side) {
    const auto width = read_width(
        first_of(*direction.tags, {std::format("cycleway:{}:width", side), "cycleway:both:width", "cycleway:width"}));
    return Lane{.width = std::clamp(width.value_or(kCycleLaneWidth), 1.2, 2.5), .allowed = kBikes};
  };
  if (is_lane(direction.beside("cycleway"))) {
    lanes.insert(lanes.begin(), lane_on(direction.kerb));
  } else if (direction.is_only && is_lane((*direction.tags)[std::format("cycleway:{}", direction.far_side())]) &&
             (*direction.tags)["oneway:bicycle"] != "no" &&
             (*direction.tags)[std::format("cycleway:{}:oneway", direction.far_side())] != "-1") {
    lanes.push_back(lane_on(direction.far_side()));
  }
}

}  // namespace crossway::osm
