#include <algorithm>
#include <cstddef>
#include <utility>

#include "scenario/names.hpp"
#include "scenario/toml/sections.hpp"
#include "scenario/vehicle_types.hpp"

namespace crossway::scenario {
namespace {

void read_speed_factor(Reader& reader, Spread& factor) {
  constexpr Range kFactors{0.05, 5};
  reader.read("speed_factor_min", factor.low, kFactors);
  reader.read("speed_factor_max", factor.high, {factor.low, kFactors.high});
  reader.read("speed_factor", factor.mean, {factor.low, factor.high});
  reader.read("speed_deviation", factor.deviation, {0, 1});
  if (factor.low > factor.high) {
    reader.refuse("speed_factor_min", R"("speed_factor_min" is above "speed_factor_max")", "lower it, or set both");
  }
}

void define_type(const Value& table, std::vector<VehicleType>& types) {
  const std::string& name = table.node().key;
  auto type = std::ranges::find(types, name, &VehicleType::name);
  if (type == types.end()) type = types.insert(type, built_in(Kind::Car));
  Reader reader(table, "a vehicle type");
  if (const auto kind = reader.find("kind")) *type = built_in(kind->choice<Kind>(kKindNames));
  type->name = name;
  read_vehicle_type(reader, *type);
  reader.finish();
}

std::vector<TypeShare> read_mix(const Value& table, const Document& document) {
  std::vector<TypeShare> shares;
  double total = 0;
  for (const Value& entry : table.entries()) {
    const double share = entry.number(kShares);
    total += share;
    for (const TypeShare& part : look_up(document.mixes, entry.node().key, "vehicle type", entry.node().source)) {
      shares.emplace_back(part.type, part.share * share);
    }
  }
  if (total <= 0) throw InputError(table.node().source, "no vehicle type has a share", "give one a share above zero");
  for (TypeShare& share : shares) share.share /= total;
  return shares;
}

/// Whether a `type` key, or a table of shares, names it anywhere.
bool mentions(const Node& node, const std::string& name, bool holds_shares) {
  return std::ranges::any_of(node.children, [&](const Node& child) {
    if (child.key == "type" && child.text == name) return true;
    if (holds_shares && child.key == name) return true;
    return mentions(child, name, child.key == "type" || node.key == "mix");
  });
}

void report_unused(const Node& definition, Document& document) {
  std::vector<std::string> others;
  for (const auto& mix : document.mixes) {
    if (mix.first != definition.key) others.push_back(mix.first);
  }
  const std::string cause = "no flow or vehicle has the type " + in_quotes(definition.key);
  if (definition.source.line == 0) throw InputError(definition.source, cause, suggest(definition.key, others, ""));
  document.scenario.warnings.push_back(describe_source(definition.source) + ": " + cause);
}

}  // namespace

void read_vehicle_type(Reader& reader, VehicleType& type) {
  reader.choose("kind", type.kind, kKindNames);
  reader.choose("class", type.vehicle_class, kVehicleClassNames);
  reader.read("length", type.length, kVehicleLengths);
  reader.read("width", type.width, kVehicleWidths);
  reader.read("height", type.height, kVehicleHeights);
  reader.read("mass", type.mass, {10, 200000});
  if (const auto speed = reader.find("max_speed_kmh")) type.max_speed = speed->speed();
  reader.read("acceleration", type.acceleration, {0.1, 15});
  reader.read("braking", type.braking, {0.5, 15});
  reader.read("min_gap", type.min_gap, {0, 50});
  reader.read("headway", type.headway, {0, 20});
  read_speed_factor(reader, type.speed_factor);
}

void list_vehicle_types(Document& document) {
  for (const VehicleType& type : document.scenario.vehicle_types) document.mixes[type.name] = {{.type = type.name}};
}

void read_vehicle_types(const std::optional<Value>& types, const std::optional<Value>& mixes, Document& document) {
  std::vector<VehicleType>& all = document.scenario.vehicle_types;
  for (std::size_t kind = 0; kind < kKindNames.size(); ++kind) {
    // An imported file may have its own of that name.
    if (!std::ranges::contains(all, kKindNames.at(kind), &VehicleType::name))
      all.push_back(built_in(static_cast<Kind>(kind)));
  }
  if (types) {
    for (const Value& table : types->entries()) define_type(table, all);
  }
  list_vehicle_types(document);
  if (!mixes) return;
  std::map<std::string, std::vector<TypeShare>> named;
  for (const Value& table : mixes->entries()) {
    const std::string& name = table.node().key;
    if (document.mixes.contains(name)) {
      throw InputError(table.node().source, "mix " + in_quotes(name) + " has the name of a vehicle type", "rename it");
    }
    named[name] = read_mix(table, document);
  }
  document.mixes.merge(named);
}

void report_unused_types(const Node& root, Document& document) {
  for (const Node* section : {root.find("vehicle_type"), root.find("mix")}) {
    if (section == nullptr) continue;
    for (const Node& definition : section->children) {
      if (std::ranges::contains(kKindNames, definition.key) || mentions(root, definition.key, false)) continue;
      report_unused(definition, document);
    }
  }
}

std::vector<TypeShare> read_type_shares(const Value& value, const Document& document) {
  if (value.is(Node::Type::Table)) return read_mix(value, document);
  return look_up(document.mixes, value.text(), "vehicle type or mix", value.node().source);
}

}  // namespace crossway::scenario
