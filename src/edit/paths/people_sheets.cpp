#include <algorithm>

#include "edit/paths/ops.hpp"

namespace crossway::edit::paths {
namespace {

/// Of one sort, in a list to tick. An imported town has too many to show.
constexpr std::size_t kMostOptions = 40;
constexpr std::size_t kMostLinks = 30;

template <class Things>
void offer(std::vector<std::string>& options, const Things& things) {
  if (things.size() > kMostOptions) return;
  for (const auto& thing : things) {
    if (!std::ranges::contains(options, thing.id)) options.push_back(thing.id);
  }
}

/// Names to tick, or their shares. Points and places with a stay can only be shown.
Field places_field(const Value& entry, const char* key, const char* label, const std::vector<std::string>& known) {
  const Value& value = entry[key];
  Field field{.key = key, .label = label, .type = "choices", .value = Value::List(), .is_set = !value.is_nothing()};
  if (value.is_table() && std::ranges::all_of(value.members(), &Value::is_number, &Value::Member::second)) {
    field.type = "shares";
    field.value = value;
    for (const auto& [name, share] : value.members()) field.options.push_back(name);
  } else if (field.is_set) {
    field.value = value.items();
    if (!std::ranges::all_of(field.value.list(), &Value::is_text)) {
      return {.key = key, .label = label, .type = "note", .value = to_json(value)};
    }
    for (const Value& name : field.value.list()) field.options.push_back(name.text());
  }
  for (const std::string& name : known) {
    if (!std::ranges::contains(field.options, name)) field.options.push_back(name);
  }
  return field;
}

Field name_field(const char* usual) { return {.key = "id", .label = "Name", .type = "text", .value = usual}; }

Field count_field() { return {.key = "count", .label = "People", .type = "whole", .least = 0, .most = 1e6}; }

Field speed_field() {
  return {.key = "speed", .label = "Walking speed", .value = Gait{}.speed.mean, .unit = "m/s", .least = 0.2, .most = 4};
}

Group group_of(const Document& document, const KeyPath& entry, const std::vector<Field>& fields) {
  Group group{.buttons = {{.label = "Delete", .request = Value::table({{"op", "delete"}})}}};
  for (const Field& field : fields) group.fields.push_back(written(document, entry, field));
  return group;
}

}  // namespace

Sheet spawner_sheet(const Model& model, const Ref& ref) {
  const KeyPath entry = model.document.path_of(ref.kind, ref.id);
  Group group = group_of(model.document, entry, {name_field("walker"), count_field(), speed_field()});
  std::vector<std::string> known;
  offer(known, model.scenario->footpaths);
  std::vector<scenario::Road> paved;
  if (model.scenario->roads.size() <= kMostOptions) paved = model.scenario->roads;
  std::erase_if(paved, [](const scenario::Road& road) { return road.pavement_width <= 0; });
  offer(known, paved);
  group.fields.push_back(places_field(model.document.get(entry), "on", "They start on", known));
  return {.title = "Spawner", .groups = {group}};
}

Sheet walk_sheet(const Model& model, const Ref& ref) {
  const KeyPath entry = model.document.path_of(ref.kind, ref.id);
  const Value& walk = model.document.get(entry);
  const bool is_surge = ref.kind == "surge";
  std::vector<Field> fields{name_field(is_surge ? "surge" : "walk")};
  if (is_surge) {
    fields.push_back(count_field());
    fields.push_back({.key = "duration", .label = "They set off within", .value = 60, .unit = "s", .least = 0});
    fields.push_back({.key = "every", .label = "Repeats every", .unit = "s", .least = 1});
  } else if (!walk["depart"].is_nothing()) {
    fields.push_back({.key = "depart", .label = "Sets off at", .unit = "s", .least = 0});
  } else if (walk["periods"].is_nothing()) {
    fields.push_back({.key = "per_hour", .label = "People an hour", .least = 0});
  }
  fields.push_back(speed_field());
  Group group = group_of(model.document, entry, fields);
  std::vector<std::string> known;
  offer(known, model.scenario->buildings);
  offer(known, model.scenario->bus_stops);
  offer(known, model.scenario->footpaths);
  group.fields.push_back(places_field(walk, "from", "From", known));
  group.fields.push_back(places_field(walk, "to", "To", known));
  return {.title = is_surge ? "Surge" : "Walk", .groups = {group}};
}

Group people_links(const Model& model) {
  Group group{.title = "People"};
  for (const char* kind : {"spawner", "walk", "surge"}) {
    for (const std::string& id : model.document.ids(kind)) {
      if (group.links.size() == kMostLinks) break;
      group.links.push_back({.label = id.starts_with('#') ? kind + (" " + id) : id, .ref = {.kind = kind, .id = id}});
    }
  }
  return group;
}

}  // namespace crossway::edit::paths
