#pragma once

// The part of the protocol that is about rigid-body cars, loose props and springs.

#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>

#include "world/frame.hpp"

namespace crossway {
struct Physical;
}  // namespace crossway

namespace crossway::serve {

nlohmann::json describe_rigid_bodies(const Physical& physical);
/// `records` has one for each of the frame's cars, or none.
void append_rigid_bodies(std::string& bytes, const Frame& frame, std::span<const CarRecord> records);

}  // namespace crossway::serve
