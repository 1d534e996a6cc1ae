#include "scenery/user_buildings.hpp"

#include "core/dressing.hpp"

namespace crossway::scenery {

bool has_user_model(const Site& site, const Building& building) {
  return site.dressing && site.dressing->building_models.contains(building.name);
}

std::vector<UserBuilding> user_buildings(const Site& site) {
  std::vector<UserBuilding> all;
  for (const Building& building : site.buildings) {
    if (!has_user_model(site, building)) continue;
    const std::vector<Vec3>& corners = building.outline;
    const Vec2 along = (corners.at(1) - corners.at(0)).xy();
    all.push_back({.model = site.dressing->building_models.at(building.name).model,
                   .base = mix(corners.at(0), corners.at(2), 0.5),
                   .axis = unit(along),
                   .size = {norm(along), distance(corners.at(1).xy(), corners.at(2).xy()), building.height}});
  }
  return all;
}

std::vector<Vec3> user_building_triangles(const Site& site) {
  std::vector<Vec3> corners;
  for (const auto& [model, base, axis, size] : user_buildings(site)) {
    for (const Vec3 own : site.dressing->models[model].triangles) {
      corners.push_back(base +
                        at_height((axis * (own.x * size.x)) + (left_of(axis) * (own.y * size.y)), own.z * size.z));
    }
  }
  return corners;
}

}  // namespace crossway::scenery
