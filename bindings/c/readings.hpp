#pragma once

// A world in the terms of crossway.h.

#include <crossway.h>

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "live/directory.hpp"
#include "world/world.hpp"

namespace crossway::embed {

/// Overwrites `poses`.
void list_poses(const World& world, const Frame& frame, std::vector<CwPose>& poses);
std::optional<std::string> name_of_body(const World& world, const Frame& frame, std::uint64_t id);
std::vector<CwLight> list_lights(const World& world);
/// Those of the last step.
void append_events(const World& world, std::deque<CwEvent>& events);
std::string describe_site(const live::Directory& directory);

}  // namespace crossway::embed
