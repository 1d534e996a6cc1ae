#include "scenario/toml/car_models.hpp"

namespace crossway::scenario {

CarModels::CarModels(const std::optional<Value>& /*section*/, const std::string& /*scenario_file*/) {}

CarModel CarModels::named(const Value& name) const {
  return models_.contains(name.text()) ? models_.at(name.text())
                                       : CarModel{.name = name.text(), .axles = {{.ahead = 1.2}, {.ahead = -1.4}}};
}

}  // namespace crossway::scenario
