#pragma once

// Buildings that are the user's own models. The viewer draws those from their files.

#include <cstddef>
#include <vector>

#include "site/site.hpp"

namespace crossway::scenery {

/// The box that a model fills.
struct UserBuilding {
  std::size_t model = 0;
  Vec3 base;  ///< The middle of its floor.
  Vec2 axis;
  Vec3 size;
};

bool has_user_model(const Site& site, const Building& building);
std::vector<UserBuilding> user_buildings(const Site& site);
/// Three corners each, in the site's coordinates.
std::vector<Vec3> user_building_triangles(const Site& site);

}  // namespace crossway::scenery
