// What kinds of vehicle a flow has: one type, a named mix, or shares of its own.

#include <algorithm>
#include <format>

#include "edit/demand/demand.hpp"
#include "scenario/garage.hpp"

namespace crossway::edit::demand {
namespace {

const Value& mixes_in(const Document& document) { return document.get(KeyPath("mix")); }

/// Leaves out those that stand in for rigid-body cars.
std::vector<std::string> types_of(const Scenario& scenario) {
  std::vector<std::string> names;
  for (const VehicleType& type : scenario.vehicle_types) {
    const auto is_for = [&](const CarModel& model) { return scenario::rigid_body_type(model) == type.name; };
    if (!scenario.garage || std::ranges::none_of(scenario.garage->models, is_for)) names.push_back(type.name);
  }
  return names;
}

Value shares_in(const Document& document, const Value& type) {
  if (type.is_table()) return type;
  const std::string name = type.text_or("car");
  return mixes_in(document)[name].is_nothing() ? Value::table({{name, 100}}) : mixes_in(document)[name];
}

Field shares_field(const Model& model, const Value& shares) {
  std::vector<std::string> options = types_of(*model.scenario);
  if (options.size() > kMostListed) options.clear();
  return {.key = "shares", .label = "Shares", .type = "shares", .value = shares, .options = std::move(options)};
}

const Value& mix_named(const Document& document, const std::string& name) {
  const Value& mix = mixes_in(document)[name];
  if (mix.is_nothing())
    refuse(std::format("there is no mix \"{}\"", name), "select it again: it may have been changed");
  return mix;
}

/// What a `type` becomes once `parts` stand for the mix `name`. They are a new name, or its shares.
Value with_mix_replaced(const Value& type, const std::string& name, const Value& parts) {
  if (!type.is_table()) return type == Value(name) ? parts : type;
  if (type[name].is_nothing()) return type;
  Value shares = type;
  shares.put(name, {});
  if (!parts.is_table()) return shares.put(parts.text(), type[name]);
  double total = 0;
  for (const auto& [part, share] : parts.members()) total += share.number();
  for (const auto& [part, share] : parts.members()) {
    shares.put(part, rounded(shares[part].number_or(0) + (type[name].number() * share.number() / total), 4));
  }
  return shares;
}

void replace_mix(Document& document, const std::string& name, const Value& parts) {
  const auto mend = [&](const KeyPath& entry) {
    const Value type = with_mix_replaced(document.get(entry / "type"), name, parts);
    if (type != document.get(entry / "type")) document.set(entry / "type", type);
  };
  mend(KeyPath("defaults") / "flow");
  for (const char* section : {"flow", "vehicle"}) {
    for (std::size_t i = 0; i < document.get(KeyPath(section)).list().size(); ++i) mend(KeyPath(section) / i);
  }
  document.erase(mixes_in(document).members().size() > 1 ? KeyPath("mix") / name : KeyPath("mix"));
}

bool is_taken(const Model& model, const std::string& name) {
  return !mixes_in(model.document)[name].is_nothing() || std::ranges::contains(types_of(*model.scenario), name);
}

Ref name_mix(const Edit& edit) {
  int number = 1;
  while (is_taken(*edit.before, std::format("mix{}", number))) ++number;
  const std::string name = std::format("mix{}", number);
  // A mix cannot name another.
  Value shares = shares_in(*edit.document, value_in(*edit.document, edit.ref, "type"));
  for (const auto& [other, parts] : mixes_in(*edit.document).members())
    shares = with_mix_replaced(shares, other, parts);
  edit.document->set(KeyPath("mix") / name, shares);
  edit.document->erase(edit.path() / "rigid_body");
  edit.document->set(edit.path() / "type", name);
  return {"mix", name};
}

}  // namespace

Group vehicles_of(const Model& model, const Ref& flow) {
  const Document& document = model.document;
  const Value& type = value_in(document, flow, "type");
  const Value& entry = document.get(document.path_of(flow.kind, flow.id));
  Field choice{.key = "type",
               .label = "Type or mix",
               .type = "choice",
               .is_set = !entry["type"].is_nothing(),
               .options = types_of(*model.scenario)};
  for (const auto& [name, shares] : mixes_in(document).members()) choice.options.push_back(name);
  if (!entry["rigid_body"].is_nothing()) {
    return {.title = "Vehicles",
            .fields = {{.key = "rigid_body", .label = "Rigid-body car", .type = "note", .value = entry["rigid_body"]},
                       choice}};
  }
  choice.value = type.is_table() ? "…" : type.text_or("car");
  Group group{.title = "Vehicles", .fields = {choice}};
  if (!type.is_table() && !mixes_in(document)[type.text_or("car")].is_nothing()) {
    group.links.push_back({"Change this mix for all its flows", {"mix", type.text()}});
  }
  if (flow.kind == "flow") group.fields.push_back(shares_field(model, shares_in(document, type)));
  if (type.is_table())
    group.buttons.push_back({.label = "Keep as a named mix", .request = Value::table({{"op", "name_mix"}})});
  return group;
}

std::optional<Ref> change_vehicles(const Edit& edit) {
  if (edit.op == "name_mix") return name_mix(edit);
  Value type = edit.request["value"];
  if (type.is_table() && type.members().size() == 1) type = Value(type.members().front().first);
  const bool has_default = !edit.document->get(KeyPath("defaults") / edit.ref.kind / "type").is_nothing();
  edit.document->erase(edit.path() / "rigid_body");
  edit.document->set(edit.path() / "type", type == Value("car") && !has_default ? Value() : type);
  return std::nullopt;
}

Sheet mix_sheet(const Model& model, const Ref& ref) {
  const Group group{.fields = {{.key = "id", .label = "Name", .type = "text", .value = ref.id},
                               shares_field(model, mix_named(model.document, ref.id))},
                    .buttons = {{.label = "Delete", .request = Value::table({{"op", "delete"}})}}};
  return {.title = "Vehicle mix", .groups = {group}};
}

/// The flows of a deleted mix keep its shares.
std::optional<Ref> change_mix(const Edit& edit) {
  const Value& shares = mix_named(edit.before->document, edit.ref.id);
  const Value& value = edit.request["value"];
  if (edit.op == "delete") {
    replace_mix(*edit.document, edit.ref.id, shares);
    return Ref{"site"};
  }
  if (edit.op != "set") edit.refuse_op();
  if (edit.request["key"] == Value("shares")) {
    if (value.members().empty()) refuse("no vehicle type has a share", "give one a share above zero");
    edit.document->set(KeyPath("mix") / edit.ref.id, value);
    return std::nullopt;
  }
  const std::string name = value.text();
  if (name == edit.ref.id) return std::nullopt;
  if (name.empty() || is_taken(*edit.before, name)) {
    refuse(std::format("a mix cannot be called \"{}\"", name), "give it a name that no type or mix has");
  }
  edit.document->set(KeyPath("mix") / name, shares);
  replace_mix(*edit.document, edit.ref.id, name);
  return Ref{"mix", name};
}

}  // namespace crossway::edit::demand
