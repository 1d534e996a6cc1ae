#include "scenario/vehicle_types.hpp"

#include <array>
#include <utility>

#include "scenario/toml/value.hpp"

namespace crossway::scenario {

VehicleType built_in(Kind kind) {
  struct Figures {
    VehicleClass vehicle_class;
    double length, width, height, max_speed_kmh, acceleration, braking;
  };
  const VehicleType car;
  // In the order of `Kind`.
  const std::array<Figures, kKindNames.size()> table{{
      {car.vehicle_class, car.length, car.width, car.height, car.max_speed * kKmhPerMetreASecond, car.acceleration,
       car.braking},
      {VehicleClass::Van, 5.9, 2.0, 2.5, 160, 2.0, 4.5},
      {VehicleClass::Bus, 12, 2.55, 3.2, 100, 1.2, 4},
      {VehicleClass::Truck, 10, 2.5, 3.6, 90, 1.1, 4},
      {VehicleClass::Motorcycle, 2.2, 0.9, 1.5, 180, 4, 5},
      {VehicleClass::Bike, 1.8, 0.65, 1.7, 20, 1.2, 3},
      {VehicleClass::Bike, 1.8, 0.7, 1.7, 25, 1.5, 3.5},
      {VehicleClass::Bike, 1.6, 0.55, 1.8, 20, 1.4, 3},
  }};
  const Figures& figures = table.at(std::to_underlying(kind));
  VehicleType type{.name = std::string(name_of(kind)),
                   .kind = kind,
                   .vehicle_class = figures.vehicle_class,
                   .length = figures.length,
                   .width = figures.width,
                   .height = figures.height,
                   .max_speed = figures.max_speed_kmh / kKmhPerMetreASecond,
                   .acceleration = figures.acceleration,
                   .braking = figures.braking};
  if (is_rider(kind)) {
    type.min_gap = 1;
    type.headway = 0.8;
    type.speed_factor.deviation = 0.15;
  }
  return type;
}

}  // namespace crossway::scenario
