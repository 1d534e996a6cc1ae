#include <algorithm>
#include <format>
#include <utility>

#include "edit/roads/lanes.hpp"
#include "edit/roads/parts.hpp"
#include "scenario/names.hpp"

namespace crossway::edit::roads {
namespace {

constexpr double kLaneWidth = 3.5;
constexpr double kHighest = 1000;

template <class Thing>
const Thing& named(const std::vector<Thing>& things, const Ref& ref) {
  const auto found = std::ranges::find(things, ref.id, &Thing::id);
  if (found == things.end()) refuse("there is no " + ref.kind + " " + in_quotes(ref.id), "select another");
  return *found;
}

/// Marks the fields that the entry writes.
Group group_of(std::string title, const Value& entry, std::vector<Field> fields) {
  for (Field& field : fields) field.is_set = field.key != "id" && !entry[field.key].is_nothing();
  return {.title = std::move(title), .fields = std::move(fields)};
}

Field whole(std::string key, std::string label, double value, double least, double most) {
  return {
      .key = std::move(key), .label = std::move(label), .type = "whole", .value = value, .least = least, .most = most};
}

Field choices(std::string key, std::string label, const Value& value, std::span<const std::string_view> options) {
  return {.key = std::move(key),
          .label = std::move(label),
          .type = "choices",
          .value = value.items(),
          .options = {options.begin(), options.end()}};
}

Group lane_group(const Value& lane, std::size_t index, bool is_back, double usual_width) {
  constexpr std::array<std::string_view, 4> kArrows{"left", "straight", "right", "u_turn"};
  std::vector<std::string_view> users{"car", "van", "bus", "truck", "taxi", "motorcycle", "bike", "emergency"};
  const Value::List allowed = lane["allow"].items();
  for (const std::string_view name : kVehicleClassNames) {
    if (std::ranges::contains(allowed, Value(name)) && !std::ranges::contains(users, name)) users.push_back(name);
  }
  Group group = group_of(
      std::format("{} lane {}", is_back ? "Back" : "Forward", index + 1), lane,
      {metres("width", "Width", lane["width"].number_or(usual_width), 0.5, 20),
       metres("bay_length", "Bay length", lane["bay_length"].number_or(0), 0, 1e5),
       choices("turns", "Arrows", lane["turns"], kArrows), choices("allow", "Only for", lane["allow"], users)});
  for (Field& field : group.fields)
    field.key = std::format("{}.{}.{}", is_back ? "back_lanes" : "lanes", index, field.key);
  group.buttons.push_back(button("Remove this lane", "remove_lane"));
  group.buttons.back().request.put("back", is_back).put("lane", index);
  return group;
}

void add_direction(Sheet& sheet, const Value::List& lanes, bool is_back, const std::string& towards, double width) {
  if (lanes.empty()) return;
  Group group{.title = is_back ? "Back, against the arrows" : "Forward, with the arrows",
              .buttons = {button("Add a left-turn bay", "bay"), button("Add a right-turn bay", "bay")},
              .links = {{.label = "Where it leads", .ref = {.kind = "junction", .id = towards}}}};
  group.buttons[0].request.put("back", is_back).put("turn", "left");
  group.buttons[1].request.put("back", is_back).put("turn", "right");
  sheet.groups.push_back(std::move(group));
  for (std::size_t i = 0; i < lanes.size(); ++i) sheet.groups.push_back(lane_group(lanes[i], i, is_back, width));
}

Sheet bend_sheet(const scenario::Road& road, std::size_t part) {
  if (part >= road.via.size()) refuse("the road has no such bend", "select it again");
  Group group{.fields = {metres("height", "Height", road.via[part].z, -kHighest, kHighest)},
              .links = {{.label = "Road", .ref = {.kind = "road", .id = road.id}}}};
  group.fields.front().is_set = road.via[part].z != 0;
  return {.title = "Bend", .groups = {std::move(group)}};
}

void add_known_name(std::vector<Field>& fields, const std::string& name) {
  if (!name.empty())
    fields.insert(fields.begin() + 1,
                  {.key = "name", .label = "Known as", .type = "text", .value = name, .is_set = true});
}

}  // namespace

Sheet road_sheet(const Model& model, const Ref& ref) {
  const scenario::Road& road = named(model.scenario->roads, ref);
  if (ref.part) return bend_sheet(road, *ref.part);
  const Value& entry = model.document.get(model.document.path_of("road", ref.id));
  const Value& defaults = model.document.get(KeyPath("defaults") / "road");
  const Lanes lanes = lanes_of(entry, defaults);
  const auto forward = static_cast<double>(std::ranges::count_if(lanes.forward, runs_through));
  const auto back = static_cast<double>(std::ranges::count_if(lanes.back, runs_through));
  const double width = own_or_default(entry, defaults, "lane_width").number_or(kLaneWidth);
  Sheet sheet{.title = "Road"};
  sheet.groups.push_back(group_of(
      "", entry,
      {name_field(road.id),
       whole("lanes", forward == back ? "Lanes each way" : "Lanes forward", forward, 1, 16),
       whole("back_lanes", "Lanes back", back, 0, 16),
       {.key = "one_way", .label = "One-way", .type = "flag", .value = lanes.back.empty() || lanes.forward.empty()},
       {.key = "speed_limit_kmh",
        .label = "Speed limit",
        .value = rounded(road.speed_limit * 3.6, 1),
        .unit = "km/h",
        .least = 1,
        .most = 300},
       whole("priority", "Priority", road.priority, -1000, 1000)}));
  std::vector<Button>& buttons = sheet.groups.back().buttons;
  buttons = {button("Reverse", "reverse"), button("Add a junction on it", "split", "point")};
  if (!road.via.empty()) buttons.push_back(button("Straighten", "straighten"));
  add_known_name(sheet.groups.back().fields, road.name);
  const double pavement = std::max(road.left_pavement_width.value_or(road.pavement_width),
                                   road.right_pavement_width.value_or(road.pavement_width));
  const double cycle_lane = own_or_default(entry, defaults, "cycle_lane_width").number_or(0);
  sheet.groups.push_back(group_of(
      "Widths", entry,
      {metres("lane_width", "Lane width", width, 0.5, 20), metres("pavement_width", "Pavement width", pavement, 0, 30),
       metres("median_width", "Median width", road.median_width, 0, 100),
       metres("cycle_lane_width", "Cycle lane width", cycle_lane, 0, 20)}));
  add_direction(sheet, lanes.forward, false, road.to, width);
  add_direction(sheet, lanes.back, true, road.from, width);
  return sheet;
}

Sheet junction_sheet(const Model& model, const Ref& ref) {
  const scenario::Junction& junction = named(model.scenario->junctions, ref);
  const auto path = model.document.find("junction", ref.id);
  const Value entry = path ? model.document.get(*path) : Value();
  std::size_t arms = 0;
  for (const scenario::Road& road : model.scenario->roads)
    arms += (road.from == ref.id ? 1 : 0) + (road.to == ref.id ? 1 : 0);
  const bool is_ring = junction.control == scenario::Control::Roundabout;
  std::vector<Field> fields{name_field(junction.id)};
  add_known_name(fields, junction.name);
  if (arms > 1 || junction.control != scenario::Control::Priority) {
    fields.push_back({.key = "control",
                      .label = "Control",
                      .type = "choice",
                      .value = kControls.at(std::to_underlying(junction.control)),
                      .options = {kControls.begin(), kControls.end()}});
    if (is_ring) {
      fields.push_back(metres("roundabout_radius", "Roundabout radius", junction.roundabout_radius, 4, 300));
      fields.push_back(whole("roundabout_lanes", "Roundabout lanes", junction.roundabout_lanes, 1, 4));
    }
    fields.push_back(metres("corner_radius", "Corner radius", junction.corner_radius, 0, 100));
    fields.push_back(metres("crosswalk_width", "Crosswalk width", junction.crosswalk_width, 0, 30));
    fields.push_back(metres("stop_line_setback", "Stop line setback", junction.stop_line_setback, 0, 50));
  }
  fields.push_back({.key = "u_turns", .label = "U-turns", .type = "flag", .value = junction.u_turns});
  fields.push_back(metres("height", "Height", junction.position.z, -kHighest * 10, kHighest * 10));
  Group group = group_of("", entry, std::move(fields));
  group.fields.back().is_set = junction.position.z != 0;
  group.buttons.push_back(button("Add a road to another junction", "link", "junction"));
  return {.title = arms > 1 ? "Junction" : "Road end", .groups = {std::move(group)}};
}

}  // namespace crossway::edit::roads
