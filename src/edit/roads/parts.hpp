#pragma once

// The parts of `road_subject`.

#include <array>
#include <optional>
#include <string_view>

#include "edit/roads/network.hpp"

namespace crossway::edit::roads {

/// In the order of `scenario::Control`.
constexpr std::array<std::string_view, 7> kControls{"priority", "stop",   "all_way_stop", "right_before_left",
                                                    "zipper",   "signal", "roundabout"};

void outline_roads(const Model& model, Outline& outline);
void outline_roadside(const Model& model, Outline& outline);

Sheet road_sheet(const Model& model, const Ref& ref);
Sheet junction_sheet(const Model& model, const Ref& ref);
Sheet roadside_sheet(const Model& model, const Ref& ref);

std::optional<Ref> edit_road(const Edit& edit);
std::optional<Ref> edit_junction(const Edit& edit);
/// Crosswalks and bus stops.
std::optional<Ref> edit_roadside(const Edit& edit);

/// Takes "set" for a key of the lanes, "bay" and "remove_lane". Says whether the request was one of those.
bool edit_lanes(const Edit& edit, Network& network, Street& street);
/// Adds a street that has pavements, and the lanes that the request asks for.
Street& add_street(const Edit& edit, Network& network, Node& from, Node& to, Points via);
/// Forms the junctions that a change calls for, unless the request's `reach` is 0.
void join_up(const Edit& edit, Network& network, const std::vector<Node*>& ends);
/// Removes streets, and then the junctions that only they needed.
void remove_streets(Network& network, const std::vector<Street*>& streets);

/// The snapping distance of a request.
double reach_of(const Edit& edit);
/// The value of a request to rename something. Refuses one that is empty.
std::string new_id(const Edit& edit);

inline Field metres(std::string key, std::string label, double value, double least, double most) {
  return {.key = std::move(key),
          .label = std::move(label),
          .value = rounded(value),
          .unit = "m",
          .least = least,
          .most = most};
}

inline Field name_field(const std::string& id) { return {.key = "id", .label = "Name", .type = "text", .value = id}; }

inline Button button(std::string label, std::string_view op, std::string picks = {}) {
  return {.label = std::move(label), .request = Value::table({{"op", op}}), .picks = std::move(picks)};
}

}  // namespace crossway::edit::roads
