#pragma once

// The part of the protocol that is about rigid-body cars, loose props and springs.

#include <cstdint>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <vector>

#include "world/frame.hpp"

namespace crossway {
struct Physical;
struct Site;
}  // namespace crossway

namespace crossway::serve {

/// Places among `car_models_of` a site, by name.
using ModelIndices = std::map<std::string, std::uint16_t>;

/// As a viewer counts them: the site's own, and then its garage's.
std::vector<const CarModel*> car_models_of(const Site& site);
ModelIndices garage_of(const Site& site);

nlohmann::json describe_car_models(const Site& site);
nlohmann::json describe_rigid_bodies(const Physical& physical);
/// `records` has one for each of the frame's cars and then of its guests, or none.
void append_rigid_bodies(std::string& bytes, const Frame& frame, std::span<const CarRecord> records,
                         const ModelIndices& garage);

}  // namespace crossway::serve
