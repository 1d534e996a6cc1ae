#include <algorithm>
#include <cmath>

#include "core/ground_vocabulary.hpp"
#include "scenario/toml/car_model_draft.hpp"

namespace crossway::scenario {
namespace {

constexpr double kGravity = 9.81;
constexpr double kHalfAirDensity = 0.6;
constexpr double kUsualDrag = 0.3;  // The drag area, as a share of width × height.
constexpr double kSleekest = 0.25;  // Of the usual drag.

// The short form.
constexpr double kTopGearPull = 0.16;  // As a share of the weight.
constexpr double kShiftShare = 0.92;
constexpr double kSpinningMass = 0.1;  // What the engine adds to the mass in first gear.

double rolling_force(const CarModel& model) { return kUsualFeels.front().rolling_resistance * model.mass * kGravity; }

/// Of the gears that the gearbox would use at the top speed.
double best_force_at_top(const CarModel& model) {
  double best = 0;
  for (int gear = 1; gear <= model.gearbox.top_gear(); ++gear) {
    const double share = gear == model.gearbox.top_gear() ? 1 : model.gearbox.shift_share;
    if (model.revs_at(gear, model.top_speed) > share * model.engine.limit) continue;
    best = std::max(best, model.gear_force(gear, model.top_speed));
  }
  return best;
}

}  // namespace

void resize_car(CarModel& model, double mass) {
  const double heavier = mass / model.mass;
  const double larger = std::clamp(std::cbrt(heavier), 0.5, 2.5);
  model.mass = mass;
  model.yaw_inertia *= heavier * larger * larger;
  for (double* size :
       {&model.length, &model.width, &model.height, &model.clearance, &model.mass_height, &model.mass_ahead,
        &model.bump_travel, &model.droop_travel, &model.tyre.radius, &model.tyre.width, &model.engine.intake_height}) {
    *size *= larger;
  }
  for (Axle& axle : model.axles) {
    axle.ahead *= larger;
    axle.track *= larger;
    axle.spring *= heavier / larger;
    axle.anti_roll *= heavier / larger;
    axle.damper *= heavier / std::sqrt(larger);
  }
}

void derive_drivetrain(CarDraft& draft) {
  CarModel& model = draft.model;
  CarEngine& engine = model.engine;
  Gearbox& gearbox = model.gearbox;
  const double top = model.top_speed;
  const double radius = model.tyre.radius;
  gearbox = {.final_drive = kShiftShare * engine.limit * radius / top, .shift_share = kShiftShare};
  double speed = 0;
  for (int gear = 1; gear <= draft.gears; ++gear) {
    speed = gear == draft.gears ? top : speed + ((top - speed) / 4);
    gearbox.ratios.push_back(top / speed);
  }
  gearbox.reverse = 4;
  engine.torque_curve = {
      {0, kTopGearPull * model.mass * kGravity * radius / (gearbox.final_drive * gearbox.efficiency)}};
  const double lever = radius / gearbox.overall(1);
  engine.inertia = kSpinningMass * model.mass * lever * lever;
}

void derive_drag(const Reader& reader, CarDraft& draft) {
  CarModel& model = draft.model;
  const double force = best_force_at_top(model);
  if (force == 0) {
    reader.refuse("top_speed_kmh", R"(the engine reaches its limit in top gear below "top_speed_kmh")",
                  R"(lower that, or the gearbox's "final_drive")");
  }
  const double balancing = (force - rolling_force(model)) / (model.top_speed * model.top_speed);
  if (draft.gears > 0) {
    model.drag = balancing;
    return;
  }
  const double wished = kHalfAirDensity * draft.drag_area.value_or(kUsualDrag * model.width * model.height);
  if (balancing < wished * (draft.drag_area ? 0.95 : kSleekest)) {
    const auto blamed = [&] {
      for (const std::string_view key : {"top_speed_kmh", "drag_area", "engine", "gearbox"}) {
        if (reader.has(key)) return key;
      }
      return std::string_view("mass");
    };
    reader.refuse(blamed(), R"(the engine is too weak to reach "top_speed_kmh")",
                  R"(lower that or "drag_area", or raise the engine's "power_kw")");
  }
  model.drag = draft.drag_area ? wished : std::min(wished, balancing);
}

}  // namespace crossway::scenario
