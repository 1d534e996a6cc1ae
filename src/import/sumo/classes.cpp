#include "import/sumo/classes.hpp"

#include <algorithm>
#include <array>

namespace crossway::sumo {
namespace {

struct Body {
  Kind kind;
  double length;
  double width;
  double height;
  double top_speed_kmh;
  double acceleration;
  double braking;
  double min_gap = 2.5;
};

constexpr Body kCar{Kind::Car, 5, 1.8, 1.5, 200, 2.6, 4.5};
constexpr Body kVan{Kind::Van, 6.5, 2.16, 2.86, 200, 2.6, 4.5};
constexpr Body kBus{Kind::Bus, 12, 2.5, 3.4, 100, 1.2, 4};
constexpr Body kCoach{Kind::Bus, 14, 2.6, 4, 100, 2, 4};
constexpr Body kTruck{Kind::Truck, 7.1, 2.4, 2.4, 130, 1.3, 4};
constexpr Body kTrailer{Kind::Truck, 16.5, 2.55, 4, 130, 1.1, 4};
constexpr Body kMotorcycle{Kind::Motorcycle, 2.2, 0.9, 1.5, 200, 6, 10};
constexpr Body kMoped{Kind::Motorcycle, 2.1, 0.8, 1.7, 45, 1.1, 7};
constexpr Body kBike{Kind::Bike, 1.6, 0.65, 1.7, 20, 1.2, 3, 0.5};
constexpr Body kScooter{Kind::Scooter, 1.2, 0.5, 1.7, 20, 1.2, 3, 0.5};

struct RoadClass {
  std::string_view name;
  VehicleClass vehicle_class;
  Body body;
  double speed_deviation;
  bool names_a_permission = true;
};

constexpr auto kRoadClasses = std::to_array<RoadClass>({
    {"passenger", VehicleClass::Car, kCar, 0.1},
    {"private", VehicleClass::Private, kCar, 0.1},
    {"taxi", VehicleClass::Taxi, kCar, 0.05},
    {"hov", VehicleClass::Pool, kCar, 0.1},
    {"evehicle", VehicleClass::Electric, kCar, 0.1},
    {"delivery", VehicleClass::Van, kVan, 0.05},
    {"bus", VehicleClass::Bus, kBus, 0},
    {"coach", VehicleClass::Coach, kCoach, 0.05},
    {"truck", VehicleClass::Truck, kTruck, 0.05},
    {"trailer", VehicleClass::Trailer, kTrailer, 0.05},
    {"motorcycle", VehicleClass::Motorcycle, kMotorcycle, 0.1},
    {"moped", VehicleClass::Moped, kMoped, 0.1},
    {"bicycle", VehicleClass::Bike, kBike, 0.1},
    {"emergency", VehicleClass::Emergency, kVan, 0},
    {"authority", VehicleClass::Authority, kCar, 0},
    {"army", VehicleClass::Army, kCar, 0},
    {"vip", VehicleClass::Vip, kCar, 0.1},
    {"custom1", VehicleClass::Custom1, kCar, 0.1},
    {"custom2", VehicleClass::Custom2, kCar, 0.1},
    {"ignoring", VehicleClass::Unrestricted, kCar, 0, false},
    {"scooter", VehicleClass::Bike, kScooter, 0.1, false},
    // Names from old versions of SUMO.
    {"public_transport", VehicleClass::Bus, kBus, 0},
    {"public_emergency", VehicleClass::Emergency, kVan, 0},
    {"public_authority", VehicleClass::Authority, kCar, 0},
    {"public_army", VehicleClass::Army, kCar, 0},
    {"transport", VehicleClass::Truck, kTruck, 0.05},
});

const RoadClass* road_class(std::string_view name) {
  const auto* const found = std::ranges::find(kRoadClasses, name, &RoadClass::name);
  return found == kRoadClasses.end() ? nullptr : found;
}

Permissions classes_in(std::string_view list) {
  Permissions classes = Permissions::none();
  for (const std::string_view name : xml::split(list, " ")) {
    if (name == "all") return {};
    const RoadClass* const known = road_class(name);
    if (known != nullptr && known->names_a_permission) classes.allow(known->vehicle_class);
  }
  return classes;
}

}  // namespace

Permissions read_permissions(const xml::Element& element) {
  if (const auto allowed = element.text("allow")) return classes_in(*allowed);
  return {Permissions{}.bits & ~classes_in(element.text("disallow").value_or("")).bits};
}

bool allows_walking(const xml::Element& lane) {
  const auto names_people = [&](std::string_view attribute) {
    const auto names = xml::split(lane.text(attribute).value_or(""), " ");
    return std::ranges::contains(names, "pedestrian") || std::ranges::contains(names, "all");
  };
  return lane.has("allow") ? names_people("allow") : !names_people("disallow");
}

std::optional<VehicleType> class_defaults(std::string_view name) {
  const RoadClass* const known = road_class(name);
  if (known == nullptr) return std::nullopt;
  const Body& body = known->body;
  return VehicleType{.kind = body.kind,
                     .vehicle_class = known->vehicle_class,
                     .length = body.length,
                     .width = body.width,
                     .height = body.height,
                     .max_speed = body.top_speed_kmh / 3.6,
                     .acceleration = body.acceleration,
                     .braking = body.braking,
                     .min_gap = body.min_gap,
                     .headway = 1,
                     .speed_factor = {.mean = 1, .deviation = known->speed_deviation}};
}

bool is_off_road_class(std::string_view name) {
  return std::ranges::contains(
      xml::split("pedestrian wheelchair tram rail_urban rail rail_electric rail_fast rail_slow "
                 "lightrail cityrail subway cable_car ship container aircraft drone"),
      name);
}

}  // namespace crossway::sumo
