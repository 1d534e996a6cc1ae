#pragma once

#include <optional>

#include "core/car_model.hpp"
#include "scenario/toml/reader.hpp"

namespace crossway::scenario {

/// A car model while it is being read. A preset, a file and a scenario's table may each change it in turn.
struct CarDraft {
  CarModel model;
  std::optional<double> drag_area;
  int gears = 0;  ///< Of the short form, which works out the engine and the gearbox.
};

constexpr Range kCarMasses{20, 60000};

/// Changes what the table has keys for, and refuses any other key.
void read_car_keys(Reader& reader, CarDraft& draft);

/// Makes a car larger or smaller to suit a mass.
void resize_car(CarModel& model, double mass);
/// The engine and gearbox of the short form.
void derive_drivetrain(CarDraft& draft);
/// Refuses a top speed that the car cannot reach.
void derive_drag(const Reader& reader, CarDraft& draft);

/// Refuses a car that could not stand or drive.
void check_car(const Reader& reader, const CarModel& model);

}  // namespace crossway::scenario
