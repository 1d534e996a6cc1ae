#include "serve/rigid_bodies.hpp"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <numbers>

#include "core/garage.hpp"
#include "scenery/props.hpp"
#include "serve/protocol.hpp"
#include "serve/rounding.hpp"

namespace crossway::serve {
namespace {

using Json = nlohmann::json;

constexpr double kQuaternionUnit = 1.0 / 32767;
constexpr double kSpeedUnit = 0.01;
constexpr double kLengthUnit = 0.001;
constexpr double kAngleUnit = std::numbers::pi / 32768;
constexpr double kSpinUnit = 0.02;
constexpr double kControlUnit = 1.0 / 127;
constexpr std::uint16_t kNoIndex = 0xffff;

Json to_array(Vec3 point) { return {point.x, point.y, point.z}; }

Json describe(const CarModel& model) {
  Json axles = Json::array();
  for (const Axle& axle : model.axles) axles.push_back({{"ahead", axle.ahead}, {"track", axle.track}});
  Json json{{"name", model.name},
            {"shape", kCarShapeNames.at(std::to_underlying(model.shape))},
            {"length", model.length},
            {"width", model.width},
            {"height", model.height},
            {"clearance", model.clearance},
            {"massHeight", model.mass_height},
            {"massAhead", model.mass_ahead},
            {"tyreRadius", model.tyre.radius},
            {"tyreWidth", model.tyre.width},
            {"limitRpm", std::round(model.engine.limit / kRadiansASecondPerRpm)},
            {"topSpeed", model.top_speed},
            {"axles", axles}};
  if (model.strut) json["strutRise"] = model.strut->target - model.strut->least + model.bump_travel;
  return json;
}

/// Its triangles, in thousandths of its size, so that props of one kind share a shape. Each ends with its colour.
std::vector<std::int64_t> shape_of(const Prop& prop) {
  const scenery::Meshes meshes = scenery::meshes_of(prop);
  std::vector<std::int64_t> numbers;
  for (std::size_t look = 0; look < scenery::kLooks.size(); ++look) {
    const scenery::Mesh& mesh = meshes[static_cast<scenery::Material>(look)];
    for (std::size_t i = 0; i < mesh.indices().size(); ++i) {
      const Vec3 point = mesh.positions()[mesh.indices()[i]];
      for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z})
        numbers.push_back(std::llround(1000 * point.*axis / prop.size.*axis));
      if (i % 3 == 2) numbers.push_back(scenery::kLooks.at(look).colour);
    }
  }
  return numbers;
}

/// `places` gives each loose prop's place among those of a frame.
Json describe(const Anchor& anchor, const Table<PropId, std::size_t>& places) {
  Json json{{"point", to_array(anchor.point)}};
  if (anchor.car) json["car"] = anchor.car.index;
  if (anchor.prop) json["prop"] = places[anchor.prop];
  return json;
}

void append_place(std::string& bytes, Vec3 position, const Rotation& rotation) {
  for (const double metres : {position.x, position.y, position.z}) append_bytes(bytes, static_cast<float>(metres));
  for (const double part : {rotation.x, rotation.y, rotation.z, rotation.w})
    append_rounded<std::int16_t>(bytes, part / kQuaternionUnit);
}

void append_wheel(std::string& bytes, const WheelPose& wheel) {
  for (const double metres : {wheel.centre.x, wheel.centre.y, wheel.centre.z})
    append_rounded<std::int16_t>(bytes, metres / kLengthUnit);
  append_rounded<std::uint16_t>(bytes, wheel.angle / kAngleUnit);
  append_rounded<std::int16_t>(bytes, wheel.spin / kSpinUnit);
  append_rounded<std::int16_t>(bytes, wheel.steer / kAngleUnit);
  append_rounded<std::int16_t>(bytes, wheel.travel / kLengthUnit);
  append_rounded<std::uint16_t>(bytes, wheel.strut / kLengthUnit);
}

void append_car(std::string& bytes, const CarPose& car, const CarRecord& record) {
  append_place(bytes, car.position, car.rotation);
  for (const double speed : {car.velocity.x, car.velocity.y, car.velocity.z, car.speed})
    append_rounded<std::int16_t>(bytes, speed / kSpeedUnit);
  append_rounded<std::uint16_t>(bytes, car.rpm);
  append_rounded<std::int8_t>(bytes, car.gear);
  append_bytes(bytes, static_cast<std::uint8_t>((car.braking ? 1U : 0U) | (car.levelling ? 2U : 0U) |
                                                (car.autopilot ? 4U : 0U)));
  append_rounded<std::uint16_t>(bytes, record.laps);
  append_bytes(bytes, static_cast<std::uint8_t>(record.resets));
  append_bytes(bytes, static_cast<std::uint8_t>(car.wheels.size()));
  for (const WheelPose& wheel : car.wheels) append_wheel(bytes, wheel);
}

/// What comes before its record as a car.
void append_guest(std::string& bytes, const GuestPose& guest, const ModelIndices& garage) {
  const auto model = guest.type ? garage.end() : garage.find(guest.model->name);
  append_rounded<std::uint16_t>(bytes, guest.pose.car.index);
  append_bytes(bytes, model == garage.end() ? kNoIndex : model->second);
  append_bytes(bytes, guest.type ? static_cast<std::uint16_t>(guest.type.index) : kNoIndex);
  append_rounded<std::uint16_t>(bytes, guest.model->mass_height / kLengthUnit);
  append_bytes(bytes, guest.number);
  append_bytes(bytes, guest.serial & kSerialMask);
  append_bytes(bytes, guest.hazard_lights ? 1U : 0U);
}

void append_seat(std::string& bytes, const CarPose& car) {
  append_bytes(bytes, car.driver);
  append_rounded<std::uint16_t>(bytes, car.car.index);
  append_rounded<std::int8_t>(bytes, car.controls.steer / kControlUnit);
  append_rounded<std::int8_t>(bytes, car.controls.throttle / kControlUnit);
}

std::vector<const CarPose*> driven_cars(const Frame& frame) {
  std::vector<const CarPose*> driven;
  for (const CarPose& car : frame.cars) {
    if (car.driver != 0) driven.push_back(&car);
  }
  for (const GuestPose& guest : frame.guests) {
    if (guest.pose.driver != 0) driven.push_back(&guest.pose);
  }
  return driven;
}

}  // namespace

std::vector<const CarModel*> car_models_of(const Site& site) {
  std::vector<const CarModel*> models;
  const auto add = [&](const CarModel& model) { models.push_back(&model); };
  if (site.physical) std::ranges::for_each(site.physical->models, add);
  if (site.garage) std::ranges::for_each(site.garage->models, add);
  return models;
}

ModelIndices garage_of(const Site& site) {
  ModelIndices indices;
  if (!site.garage) return indices;
  std::size_t index = site.physical ? site.physical->models.size() : 0;
  for (const CarModel& model : site.garage->models) indices.emplace(model.name, static_cast<std::uint16_t>(index++));
  return indices;
}

Json describe_car_models(const Site& site) {
  Json models = Json::array();
  for (const CarModel* model : car_models_of(site)) models.push_back(describe(*model));
  return models;
}

Json describe_rigid_bodies(const Physical& physical) {
  Json json;
  for (const char* list : {"cars", "propShapes", "props", "springs"}) json[list] = Json::array();
  for (const Car& car : physical.cars) {
    json["cars"].push_back(
        {{"name", car.name}, {"model", car.model.index}, {"hasCourse", static_cast<bool>(car.course)}});
  }
  std::map<std::vector<std::int64_t>, std::size_t> shapes;
  Table<PropId, std::size_t> places(physical.props.size());
  for (const PropId id : physical.props.ids()) {
    const Prop& prop = physical.props[id];
    if (!prop.is_loose()) continue;
    const auto [shape, is_new] = shapes.emplace(shape_of(prop), shapes.size());
    if (is_new) json["propShapes"].push_back(shape->first);
    places[id] = json["props"].size();
    json["props"].push_back({{"shape", shape->second}, {"size", to_array(prop.size)}});
  }
  for (const Spring& spring : physical.springs) {
    json["springs"].push_back({{"from", describe(spring.from, places)}, {"to", describe(spring.to, places)}});
  }
  return json;
}

void append_rigid_bodies(std::string& bytes, const Frame& frame, std::span<const CarRecord> records,
                         const ModelIndices& garage) {
  std::size_t done = 0;
  const auto next_record = [&] { return done < records.size() ? records[done++] : CarRecord{}; };
  append_bytes(bytes, static_cast<std::uint32_t>(frame.cars.size()));
  for (const CarPose& car : frame.cars) append_car(bytes, car, next_record());
  append_bytes(bytes, static_cast<std::uint32_t>(frame.props.size()));
  for (const PropPose& prop : frame.props) append_place(bytes, prop.position, prop.rotation);

  const std::vector<const CarPose*> driven = driven_cars(frame);
  if (frame.guests.empty() && driven.empty()) return;
  append_bytes(bytes, static_cast<std::uint32_t>(frame.guests.size()));
  for (const GuestPose& guest : frame.guests) {
    append_guest(bytes, guest, garage);
    append_car(bytes, guest.pose, next_record());
  }
  append_bytes(bytes, static_cast<std::uint32_t>(driven.size()));
  for (const CarPose* car : driven) append_seat(bytes, *car);
}

}  // namespace crossway::serve
