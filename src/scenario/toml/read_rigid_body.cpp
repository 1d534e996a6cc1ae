// A flow or a vehicle that is a rigid-body car, and the vehicle type for which the roads keep room for it.

#include <algorithm>
#include <format>
#include <ranges>

#include "scenario/garage.hpp"
#include "scenario/names.hpp"
#include "scenario/toml/sections.hpp"

namespace crossway::scenario {
namespace {

/// A real car strays a little from the middle of its lane, and cannot always keep up with an ideal one.
constexpr double kRoomToStray = 0.2;
constexpr double kAcceleration = 1.8;

const CarModel& model_named(const Value& name, const Garage& garage) {
  if (const auto index = garage.find(name.text())) return garage.models[*index];
  const auto known = garage.models | std::views::transform(&CarModel::name) | std::ranges::to<std::vector>();
  throw InputError(name.node().source, "there is no car model " + in_quotes(name.text()),
                   suggest(name.text(), known, "add it"));
}

VehicleType type_for(const CarModel& model) {
  double width = model.width;
  for (const Axle& axle : model.axles) width = std::max(width, axle.track + model.tyre.width);
  VehicleType type{.name = rigid_body_type(model),
                   .length = model.length,
                   .width = width + kRoomToStray,
                   .height = model.height,
                   .max_speed = model.top_speed,
                   .acceleration = kAcceleration,
                   .mass = model.mass};
  type.braking = std::min(type.braking, model.braking / 2);
  return type;
}

void check_size(const Reader& reader, const CarModel& model, const VehicleType& type) {
  if (type.length >= kVehicleLengths.low && type.width <= kVehicleWidths.high && type.height <= kVehicleHeights.high)
    return;
  reader.refuse("rigid_body", std::format("car model {} is not of a size that roads take", in_quotes(model.name)),
                std::format("make it at least {:g} m long, and at most {:g} m wide and {:g} m high",
                            kVehicleLengths.low, kVehicleWidths.high - kRoomToStray, kVehicleHeights.high));
}

}  // namespace

void read_rigid_body(Reader& reader, Flow& flow, Document& document) {
  const auto name = reader.find("rigid_body");
  if (!name) return;
  if (reader.has("type")) {
    reader.refuse("rigid_body", R"("rigid_body" cannot go with "type": the car's model gives it its size)",
                  R"(remove "type", or give the rigid-body cars a [[flow]] or [[vehicle]] of their own)");
  }
  Scenario& scenario = document.scenario;
  if (!scenario.garage) scenario.garage = garage_of_presets();
  const CarModel& model = model_named(*name, *scenario.garage);
  const VehicleType type = type_for(model);
  check_size(reader, model, type);
  if (!std::ranges::contains(scenario.vehicle_types, type.name, &VehicleType::name))
    scenario.vehicle_types.push_back(type);
  flow.types = {{.type = type.name}};
}

}  // namespace crossway::scenario
