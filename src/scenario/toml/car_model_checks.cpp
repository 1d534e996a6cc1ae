#include <algorithm>
#include <cmath>

#include "scenario/names.hpp"
#include "scenario/toml/car_model_draft.hpp"

namespace crossway::scenario {
namespace {

constexpr double kMostSag = 0.6;
// Radians a second. Springs act from where the step began, and at a step of 0.02 s they run wild at 100.
constexpr double kFastestBounce = 50;

std::string axle_key(const CarModel& model, std::size_t index) {
  if (index == 0) return "front_axle";
  return index + 1 == model.axles.size() ? "rear_axle" : "middle_axle";
}

/// Blames the first of the keys that the table has.
[[noreturn]] void refuse(const Reader& reader, std::initializer_list<std::string_view> keys, std::string_view cause,
                         std::string_view fix) {
  const auto* const key = std::ranges::find_if(keys, [&](std::string_view name) { return reader.has(name); });
  reader.refuse(key == keys.end() ? "" : *key, cause, fix);
}

void check_body(const Reader& reader, const CarModel& model) {
  if (model.clearance + 0.1 > model.height) {
    refuse(reader, {"clearance", "height"}, R"("clearance" leaves no room for a body below "height")",
           "lower the first, or raise the second");
  }
  if (model.mass_height > model.height) {
    refuse(reader, {"mass_height", "height"}, R"("mass_height" is above "height")", "put it inside the body");
  }
  for (std::size_t i = 0; i < model.axles.size(); ++i) {
    if (std::abs(model.axles[i].ahead + model.mass_ahead) <= model.length / 2) continue;
    const std::string key = axle_key(model, i);
    refuse(reader, {"length", "mass_ahead", key}, in_quotes(key) + " is beyond the end of the body",
           R"(change its "ahead", or the car's "length" or "mass_ahead")");
  }
}

void check_axles(const Reader& reader, const CarModel& model) {
  const Axle& front = model.axles.front();
  const Axle& rear = model.axles.back();
  if (front.ahead <= 0 || rear.ahead >= 0) {
    reader.refuse(front.ahead <= 0 ? "front_axle" : "rear_axle", "the centre of mass is outside the wheelbase",
                  R"(make "ahead" positive for "front_axle", and negative for "rear_axle")");
  }
  if (model.axles.size() > 2 && (model.axles[1].ahead >= front.ahead || model.axles[1].ahead <= rear.ahead)) {
    refuse(reader, {"middle_axle", "front_axle", "rear_axle"}, R"("middle_axle" is not between the other two)",
           R"(change its "ahead")");
  }
  const auto any = [&](double Axle::* share) {
    return std::ranges::any_of(model.axles, [&](const Axle& axle) { return axle.*share > 0; });
  };
  if (!any(&Axle::drive_share)) {
    refuse(reader, {"rear_axle", "front_axle"}, R"(no axle is driven: every "drive_share" is 0)",
           R"(write drive = "front", "rear" or "all", or give an axle a share)");
  }
  if (!any(&Axle::brake_share)) {
    refuse(reader, {"front_axle", "rear_axle"}, R"(no axle has brakes: every "brake_share" is 0)", "give one a share");
  }
  const auto steers_more = [](const Axle& a, const Axle& b) { return a.steer_share > b.steer_share; };
  if (!steers_more(front, rear) || !std::ranges::is_sorted(model.axles, steers_more)) {
    refuse(reader, {"front_axle", "rear_axle", "middle_axle"},
           R"("steer_share" must fall from the front axle to the rear)", "give the front axle 1 and the rear axle 0");
  }
}

void check_springs(const Reader& reader, const CarModel& model) {
  const auto loads = model.rest_loads();
  const Vec3 inertia = model.inertia();
  // The squares of the body's natural frequencies.
  double heave_and_pitch = 0;
  double roll = 0;
  for (std::size_t i = 0; i < model.axles.size(); ++i) {
    const Axle& axle = model.axles[i];
    const std::string key = axle_key(model, i);
    if (loads[i] < model.mass * 0.1) {
      reader.refuse(key, in_quotes(key) + " would carry next to no weight", R"(change the axles' "ahead" or "spring")");
    }
    if (loads[i] > kMostSag * axle.spring) {
      refuse(reader, {key, "mass"}, R"(the "spring" of )" + in_quotes(key) + R"( is too soft to carry the "mass")",
             "make it " + std::to_string(std::lround(std::ceil(loads[i] / kMostSag))) + " or more");
    }
    heave_and_pitch += 2 * axle.spring * ((1 / model.mass) + (axle.ahead * axle.ahead / inertia.y));
    roll += ((axle.spring / 2) + axle.anti_roll) * axle.track * axle.track / inertia.x;
  }
  if (std::max(heave_and_pitch, roll) > kFastestBounce * kFastestBounce) {
    refuse(
        reader, {"front_axle", "rear_axle", "middle_axle", "mass", "yaw_inertia"},
        R"(the axles' "spring" and "anti_roll" are too stiff for the step: the body would bounce over 8 times a second)",
        R"(soften them, or raise "mass" or "yaw_inertia")");
  }
}

}  // namespace

void check_car(const Reader& reader, const CarModel& model) {
  check_axles(reader, model);
  check_body(reader, model);
  check_springs(reader, model);
  if (model.engine.torque_curve.empty()) {
    reader.refuse("engine", R"(the "engine" has no "torque_curve")", R"(add one, or "power_kw")");
  }
  if (model.gearbox.ratios.empty())
    reader.refuse("gearbox", R"(the "gearbox" has no "ratios")", "add ratios = [ ... ]");
}

}  // namespace crossway::scenario
