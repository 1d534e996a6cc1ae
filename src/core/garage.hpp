#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/car_model.hpp"

namespace crossway {

/// The models of the rigid-body cars that can join a run after it has begun.
struct Garage {
  std::vector<CarModel> models;  ///< The presets and the scenario's own, by name.
  /// The flows whose vehicles are rigid-body cars, by name, each with the name of its model.
  std::map<std::string, std::string> flows;

  [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const {
    const auto found = std::ranges::find(models, name, &CarModel::name);
    return found == models.end() ? std::nullopt : std::optional<std::size_t>(found - models.begin());
  }
};

}  // namespace crossway
