#include <algorithm>
#include <utility>

#include "edit/roads/lanes.hpp"
#include "edit/roads/meetings.hpp"
#include "edit/roads/parts.hpp"
#include "edit/roads/surgery.hpp"

namespace crossway::edit::roads {
namespace {

constexpr double kPavementWidth = 2;
constexpr double kUsualLaneWidth = 3.5;
constexpr std::size_t kMostLanes = 8;

}  // namespace

Street& add_street(const Edit& edit, Network& network, Node& from, Node& to, Points via) {
  const Value& defaults = network.defaults("road");
  Value entry = Value::table();
  Lanes lanes = lanes_of(entry, defaults);
  if (const Value& count = edit.request["lanes"]; !count.is_nothing()) {
    if (count.number() < 1) refuse("a road needs a lane", "give it 1 or more");
    lanes.forward = lanes.back = Value::List(count.index(kMostLanes + 1), Value::table());
  }
  if (edit.request["oneWay"].flag_or(false)) lanes.back.clear();
  put_lanes(entry, defaults, lanes);
  if (defaults["pavement_width"].is_nothing()) entry.put("pavement_width", kPavementWidth);
  double width = lanes.back.empty() ? 0 : defaults["median_width"].number_or(0);
  for (const Value::List* side : {&lanes.forward, &lanes.back}) {
    if (!side->empty()) width += defaults["cycle_lane_width"].number_or(0);
    for (const Value& lane : *side) width += lane["width"].number_or(defaults["lane_width"].number_or(kUsualLaneWidth));
  }
  Street& street = network.add_street(
      {.via = std::move(via), .half_width = width / 2, .entry = entry, .is_one_way = lanes.back.empty()}, from, to);
  street.redraw();
  return street;
}

void join_up(const Edit& edit, Network& network, const std::vector<Node*>& ends) {
  if (reach_of(edit) > 0) {
    for (Node* end : ends) {
      if (!end->is_gone()) snap(network, *end, reach_of(edit));
    }
    connect(network);
  }
  tidy(network);
}

void remove_streets(Network& network, const std::vector<Street*>& streets) {
  for (Street* street : streets) remove_street(network, *street);
  for (Node& node : network.nodes) {
    const bool has_lost_arms = node.arms.size() < node.former_arms;
    if (has_lost_arms && is_numbered(node.id, "junction") && is_needless(network, node)) dissolve(network, node);
  }
}

}  // namespace crossway::edit::roads
