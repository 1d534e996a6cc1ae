#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/car_model.hpp"
#include "scenario/toml/value.hpp"

namespace crossway::scenario {

/// The presets, and a file's `[car_model.NAME]` tables.
class CarModels {
 public:
  /// Files that the tables name are looked for beside `scenario_file`.
  CarModels(const std::optional<Value>& section, const std::string& scenario_file);

  /// Refuses a name that is neither.
  [[nodiscard]] CarModel named(const Value& name) const;
  /// By name.
  [[nodiscard]] std::vector<CarModel> all() const;

 private:
  std::map<std::string, CarModel> models_;
};

}  // namespace crossway::scenario
