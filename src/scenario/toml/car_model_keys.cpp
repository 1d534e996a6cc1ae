#include <algorithm>
#include <cmath>
#include <numbers>

#include "scenario/toml/car_model_draft.hpp"

namespace crossway::scenario {
namespace {

enum class Drive : std::uint8_t { Front, Rear, All };
constexpr std::array<std::string_view, 3> kDriveNames{"front", "rear", "all"};

constexpr double kRadiansPerDegree = std::numbers::pi / 180;
constexpr Range kSizes{0.2, 25};
constexpr Range kTravels{0.03, 1};
constexpr Range kRpm{0, 30000};
constexpr Range kRatios{0.05, 500};
constexpr Range kGears{1, 12};

void read_scaled(Reader& reader, std::string_view key, double& target, Range range, double unit) {
  if (const auto value = reader.find(key)) target = value->number(range) * unit;
}

template <class Part>
void read_part(Reader& car, std::string_view key, Part& part, void (*read)(Reader&, Part&)) {
  const auto table = car.find(key);
  if (!table) return;
  Reader reader(*table, "a car model's " + std::string(key));
  read(reader, part);
  reader.finish();
}

void read_axle(Reader& reader, Axle& axle) {
  reader.read("ahead", axle.ahead, {-25, 25});
  reader.read("track", axle.track, kSizes);
  reader.read("spring", axle.spring, {1, 1e8});
  reader.read("damper", axle.damper, {1, 1e7});
  reader.read("anti_roll", axle.anti_roll, {0, 1e8});
  reader.read("steer_share", axle.steer_share, {-1, 1});
  reader.read("drive_share", axle.drive_share, {0, 1});
  reader.read("brake_share", axle.brake_share, {0, 1});
  reader.read("handbrake", axle.handbrake);
  reader.choose("differential", axle.differential, kDifferentialNames);
}

void read_axles(Reader& reader, std::vector<Axle>& axles) {
  if (axles.empty()) axles = {{.ahead = 1.2, .steer_share = 1}, {.ahead = -1.4, .handbrake = true}};
  if (reader.has("middle_axle") && axles.size() == 2) {
    // It starts as a copy of the rear one, half way along.
    Axle middle = axles.back();
    middle.ahead = (axles.front().ahead + middle.ahead) / 2;
    middle.steer_share = (axles.front().steer_share + middle.steer_share) / 2;
    axles.insert(axles.begin() + 1, middle);
  }
  if (const auto value = reader.find("drive")) {
    const auto drive = value->choice<Drive>(kDriveNames);
    for (Axle& axle : axles) axle.drive_share = drive == Drive::Front ? 0 : 1;
    axles.front().drive_share = drive == Drive::Rear ? 0 : 1;
  }
  read_part(reader, "front_axle", axles.front(), read_axle);
  read_part(reader, "middle_axle", axles[1], read_axle);
  read_part(reader, "rear_axle", axles.back(), read_axle);
}

void read_tyre(Reader& reader, Tyre& tyre) {
  reader.read("radius", tyre.radius, {0.1, 2});
  reader.read("width", tyre.width, {0.03, 1.5});
  reader.read("friction", tyre.friction, {0.05, 3});
  reader.read("side_share", tyre.side_share, {0.2, 1.5});
  reader.read("peak_slip", tyre.peak_slip, {0.03, 0.4});
  if (const auto angle = reader.find("peak_slip_angle_deg")) {
    tyre.peak_slip_angle = std::tan(angle->number({2, 25}) * kRadiansPerDegree);
  }
  reader.read("sliding_share", tyre.sliding_share, {0.3, 1});
}

void read_strut(Reader& reader, Strut& strut) {
  reader.read("min", strut.least, {0, 5});
  reader.read("max", strut.most, {0, 5});
  reader.read("target", strut.target, {0, 5});
  reader.read("rate", strut.rate, {0.01, 5});
  if (strut.least > strut.most) {
    reader.refuse(reader.has("min") ? "min" : "max", R"(the strut's "min" is above its "max")", "swap or change them");
  }
  if (strut.target < strut.least || strut.target > strut.most) {
    reader.refuse("target", R"(the strut's "target" is not between its "min" and its "max")",
                  "choose one between them");
  }
}

std::vector<Vec2> read_torque_curve(const Value& list) {
  constexpr std::string_view kExample = "write it as in [[1000, 120], [4000, 165], [6500, 125]]";
  std::vector<Vec2> curve;
  for (const Value& item : list.list()) {
    if (!item.is(Node::Type::List) || item.list().size() != 2) item.refuse("pairs of rpm and torque", kExample);
    const Vec2 point{item.list()[0].number(kRpm) * kRadiansASecondPerRpm, item.list()[1].number({0.01, 1e5})};
    if (!curve.empty() && point.x <= curve.back().x) item.list()[0].refuse("in order of rising rpm", kExample);
    curve.push_back(point);
  }
  if (curve.empty()) list.refuse("one or more pairs of rpm and torque", kExample);
  return curve;
}

void read_engine(Reader& reader, CarEngine& engine) {
  if (const auto curve = reader.find("torque_curve")) engine.torque_curve = read_torque_curve(*curve);
  read_scaled(reader, "idle_rpm", engine.idle, kRpm, kRadiansASecondPerRpm);
  read_scaled(reader, "limit_rpm", engine.limit, {500, kRpm.high}, kRadiansASecondPerRpm);
  if (engine.idle > engine.limit / 2) {
    reader.refuse(reader.has("idle_rpm") ? "idle_rpm" : "limit_rpm", R"("idle_rpm" is above half of "limit_rpm")",
                  "lower the first, or raise the second");
  }
  if (const auto power = reader.find("power_kw")) {
    if (engine.torque_curve.empty()) engine.torque_curve = {{0, 1}};
    const double scale = power->number({0.1, 5000}) * 1000 / engine.peak_power();
    for (Vec2& point : engine.torque_curve) point.y *= scale;
  }
  reader.read("inertia", engine.inertia, {0.001, 50});
  reader.read("braking", engine.braking, {0, 1});
  reader.read("intake_height", engine.intake_height, {0.05, 25});
}

void read_gearbox(Reader& reader, Gearbox& gearbox) {
  if (const auto list = reader.find("ratios")) {
    constexpr std::string_view kExample = "write them from first gear on, as in [3.6, 2.1, 1.4, 1]";
    gearbox.ratios.clear();
    for (const Value& item : list->list()) {
      const double ratio = item.number(kRatios);
      if (!gearbox.ratios.empty() && ratio >= gearbox.ratios.back()) item.refuse("less for each gear", kExample);
      gearbox.ratios.push_back(ratio);
    }
    if (gearbox.ratios.empty() || gearbox.top_gear() > kGears.high) list->refuse("1 to 12 numbers", kExample);
  }
  reader.read("reverse", gearbox.reverse, kRatios);
  reader.read("final_drive", gearbox.final_drive, kRatios);
  reader.read("efficiency", gearbox.efficiency, {0.3, 1});
  reader.read("shift_time", gearbox.shift_time, {0, 2});
}

void read_body(Reader& reader, CarModel& model) {
  reader.choose("shape", model.shape, kCarShapeNames);
  const double mass_before = model.mass;
  reader.read("mass", model.mass, kCarMasses);
  model.yaw_inertia *= model.mass / mass_before;
  reader.read("yaw_inertia", model.yaw_inertia, {1, 1e7});
  reader.read("length", model.length, kSizes);
  reader.read("width", model.width, kSizes);
  reader.read("height", model.height, kSizes);
  reader.read("clearance", model.clearance, {0.03, 5});
  reader.read("mass_height", model.mass_height, {0.05, 25});
  reader.read("mass_ahead", model.mass_ahead, {-12, 12});
  reader.read("bump_travel", model.bump_travel, kTravels);
  reader.read("droop_travel", model.droop_travel, kTravels);
}

}  // namespace

void read_car_keys(Reader& reader, CarDraft& draft) {
  CarModel& model = draft.model;
  read_body(reader, model);
  read_axles(reader, model.axles);
  read_part(reader, "tyre", model.tyre, read_tyre);
  Strut strut = model.strut.value_or(Strut{});
  read_part(reader, "strut", strut, read_strut);
  if (reader.has("strut")) model.strut = strut;
  read_scaled(reader, "max_steer_deg", model.max_steer, {1, 60}, kRadiansPerDegree);
  read_scaled(reader, "steer_rate_deg", model.steer_rate, {1, 1000}, kRadiansPerDegree);
  if (const auto speed = reader.find("top_speed_kmh")) model.top_speed = speed->speed({5, 400});
  reader.read("drag_area", draft.drag_area, {0.01, 100});
  reader.choose("centre_differential", model.centre_differential, kDifferentialNames);
  reader.read("braking", model.braking, {0.5, 40});
  reader.read("abs", model.abs);
  reader.read("traction_control", model.traction_control);
  reader.read("gears", draft.gears, kGears);
  for (const std::string_view key : {"engine", "gearbox", "drag_area"}) {
    if (draft.gears == 0 || !reader.has(key)) continue;
    reader.refuse(key, R"(a car model with "gears" works out its own ")" + std::string(key) + "\"",
                  "keep one of the two");
  }
  read_part(reader, "engine", model.engine, read_engine);
  read_part(reader, "gearbox", model.gearbox, read_gearbox);
  reader.finish();
}

}  // namespace crossway::scenario
