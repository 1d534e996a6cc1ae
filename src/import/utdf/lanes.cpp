#include "import/utdf/lanes.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace crossway::utdf {
namespace {

constexpr double kNarrowestLane = 2;

using Groups = std::vector<const LaneGroup*>;

scenario::Lane lane_of(double width) { return {.width = std::round(std::max(kNarrowestLane, width) * 100) / 100}; }

/// The neighbours on one side that share a group's outer lane: the first turn that way, and any that has traffic.
Groups sharers(const Groups& groups, std::ptrdiff_t own, std::ptrdiff_t step) {
  Groups found;
  for (std::ptrdiff_t i = own + step; i >= 0 && i < std::ssize(groups); i += step) {
    const LaneGroup& group = *groups[static_cast<std::size_t>(i)];
    const Turn turn = group.movement.turn;
    const bool is_first_turn = found.empty() && (turn == Turn::Left || turn == Turn::Right);
    if (is_first_turn || group.volume > 0 || (found.empty() && group.lanes > 0)) found.push_back(&group);
    if (group.lanes > 0) break;
  }
  return found;
}

/// From the left.
std::vector<GroupedLane> own_lanes(const Groups& groups) {
  std::vector<GroupedLane> lanes;
  for (std::ptrdiff_t index = 0; const LaneGroup* group : groups) {
    for (int i = 0; i < group->lanes; ++i) {
      GroupedLane& lane = lanes.emplace_back(lane_of(group->width), Groups{group});
      const int from_outside = group->movement.turn == Turn::Right ? group->lanes - 1 - i : i;
      if (from_outside < group->bays) lane.lane.bay_length = std::max(1.0, std::round(group->bay_length));
      if (i == 0 && group->shares_left) lane.groups.append_range(sharers(groups, index, -1));
      if (i + 1 == group->lanes && group->shares_right) lane.groups.append_range(sharers(groups, index, 1));
    }
    ++index;
  }
  return lanes;
}

/// Traffic that the file gives no lane takes the nearest.
void seat_the_rest(const Groups& groups, std::vector<GroupedLane>& lanes) {
  std::size_t to_the_left = 0;
  for (const LaneGroup* group : groups) {
    const auto has_it = [&](const GroupedLane& lane) { return std::ranges::contains(lane.groups, group); };
    if (group->volume > 0 && std::ranges::none_of(lanes, has_it)) {
      const bool goes_left = group->movement.turn == Turn::Left || group->movement.turn == Turn::Back;
      const std::size_t place = goes_left || to_the_left == 0 ? to_the_left : to_the_left - 1;
      lanes[std::min(place, lanes.size() - 1)].groups.push_back(group);
    }
    to_the_left += static_cast<std::size_t>(group->lanes);
  }
}

/// A bay is reached from a full lane beside it, so none lies between two, and one lane at least is full.
void open_inner_bays(std::vector<GroupedLane>& lanes) {
  const auto is_full = [](const GroupedLane& lane) { return !lane.lane.bay_length; };
  if (std::ranges::none_of(lanes, is_full)) {
    std::ranges::max_element(lanes, {}, [](const GroupedLane& lane) {
      return lane.lane.bay_length;
    })->lane.bay_length.reset();
  }
  const auto last = std::ranges::find_last_if(lanes, is_full).begin();
  for (auto lane = std::ranges::find_if(lanes, is_full); lane != last; ++lane) lane->lane.bay_length.reset();
}

}  // namespace

std::vector<GroupedLane> lanes_of(const Approach& approach, const std::function<bool(const LaneGroup&)>& leads_on) {
  Groups groups;
  for (const LaneGroup& group : approach.groups) {
    if (leads_on(group)) groups.push_back(&group);
  }
  std::vector<GroupedLane> lanes = own_lanes(groups);
  if (lanes.empty()) {
    return std::vector<GroupedLane>(static_cast<std::size_t>(full_lanes(&approach)), {lane_of(approach.lane_width)});
  }
  seat_the_rest(groups, lanes);
  open_inner_bays(lanes);
  for (GroupedLane& lane : lanes) {
    for (const LaneGroup* group : groups) {
      const Turn turn = group->movement.turn;
      if (std::ranges::contains(lane.groups, group) && !std::ranges::contains(lane.lane.turns, turn)) {
        lane.lane.turns.push_back(turn);
      }
    }
  }
  std::ranges::reverse(lanes);
  return lanes;
}

int full_lanes(const Approach* approach) {
  if (approach == nullptr) return 0;
  int lanes = 0;
  int bays = 0;
  for (const LaneGroup& group : approach->groups) {
    lanes += group.lanes;
    bays += group.bays;
  }
  return lanes == 0 ? approach->lanes : std::max(1, lanes - bays);
}

}  // namespace crossway::utdf
