#include "serve/rigid_bodies.hpp"

#include <map>
#include <nlohmann/json.hpp>
#include <numbers>

#include "scenery/props.hpp"
#include "serve/rounding.hpp"

namespace crossway::serve {
namespace {

using Json = nlohmann::json;

constexpr double kQuaternionUnit = 1.0 / 32767;
constexpr double kSpeedUnit = 0.01;
constexpr double kLengthUnit = 0.001;
constexpr double kAngleUnit = std::numbers::pi / 32768;
constexpr double kSpinUnit = 0.02;

Json to_array(Vec3 point) { return {point.x, point.y, point.z}; }

Json describe(const CarModel& model) {
  Json axles = Json::array();
  for (const Axle& axle : model.axles) axles.push_back({{"ahead", axle.ahead}, {"track", axle.track}});
  Json json{{"shape", kCarShapeNames.at(std::to_underlying(model.shape))},
            {"length", model.length},
            {"width", model.width},
            {"height", model.height},
            {"clearance", model.clearance},
            {"massHeight", model.mass_height},
            {"massAhead", model.mass_ahead},
            {"tyreRadius", model.tyre.radius},
            {"tyreWidth", model.tyre.width},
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

}  // namespace

Json describe_rigid_bodies(const Physical& physical) {
  Json json;
  for (const char* list : {"carModels", "cars", "propShapes", "props", "springs"}) json[list] = Json::array();
  for (const CarModel& model : physical.models) json["carModels"].push_back(describe(model));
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

void append_rigid_bodies(std::string& bytes, const Frame& frame, std::span<const CarRecord> records) {
  append_bytes(bytes, static_cast<std::uint32_t>(frame.cars.size()));
  for (std::size_t i = 0; i < frame.cars.size(); ++i)
    append_car(bytes, frame.cars[i], i < records.size() ? records[i] : CarRecord{});
  append_bytes(bytes, static_cast<std::uint32_t>(frame.props.size()));
  for (const PropPose& prop : frame.props) append_place(bytes, prop.position, prop.rotation);
}

}  // namespace crossway::serve
