#include "layout/ground/lay_ground.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <map>
#include <memory>
#include <utility>

#include "layout/drape/drape.hpp"
#include "layout/ground/forks.hpp"
#include "layout/ground/steps.hpp"
#include "layout/walks/geometry.hpp"
#include "scenario/names.hpp"

namespace crossway::layout {
namespace ground {
namespace {

constexpr double kFarOffTheGround = 1;
constexpr double kRoadProbeSpacing = 10;

double lowest_under(const Terrain& terrain, std::span<const Vec3> outline) {
  double lowest = kForever;
  for (const Vec3 corner : outline) lowest = std::min(lowest, terrain.height_at(corner.xy()));
  return lowest;
}

/// Sets the buildings and obstacles that have no height of their own on the terrain.
void settle_furniture(Site& site, const Terrain& terrain) {
  for (Building& building : site.buildings) {
    if (std::ranges::any_of(building.outline, [](Vec3 corner) { return corner.z != 0; })) continue;
    const double lowest = lowest_under(terrain, building.outline);
    for (Vec3& corner : building.outline) corner.z = lowest;
  }
  for (Obstacle& obstacle : site.obstacles) {
    if (obstacle.ground == 0) obstacle.ground = lowest_under(terrain, walks::corners_of(obstacle.box));
  }
}

void compare_roads_with_terrain(const Work& work) {
  const Terrain& terrain = work.made.terrain;
  double worst = 0;
  std::string name;
  for (const Link& link : work.site->links) {
    if (link.lanes.empty()) continue;
    const Path& lane = work.site->tracks[link.lanes.front()].path;
    const int probes = static_cast<int>(lane.length() / kRoadProbeSpacing) + 1;
    for (int i = 0; i <= probes; ++i) {
      const Vec3 point = lane.at(lane.length() * i / probes);
      const double above = point.z - terrain.height_at(point.xy());
      if (!terrain.contains(point.xy()) || std::abs(above) <= std::abs(worst)) continue;
      worst = above;
      name = link.name;
    }
  }
  if (std::abs(worst) < kFarOffTheGround) return;
  work.warn(work.given->terrain->source,
            std::format("road {} lies as much as {:.1f} m {} the terrain. Roads keep their own heights",
                        in_quotes(name), std::abs(worst), worst > 0 ? "above" : "below"));
}

/// Cars start a round on dry ground that is not steep.
void require_playing_field(const Work& work) {
  constexpr double kLeastArea = 2500;
  constexpr double kGentle = 0.94;  // The cosine of 20°.
  const Terrain& terrain = work.made.terrain;
  double area = 0;
  for (std::size_t row = 0; row + 1 < terrain.rows && area < kLeastArea; ++row) {
    for (std::size_t column = 0; column + 1 < terrain.columns; ++column) {
      const Vec2 point = terrain.origin + Vec2{terrain.spacing.x * (column + 0.5), terrain.spacing.y * (row + 0.5)};
      if (!work.is_under_water(point) && terrain.normal_at(point).z > kGentle)
        area += terrain.spacing.x * terrain.spacing.y;
    }
  }
  if (area >= kLeastArea) return;
  throw InputError(
      work.given->terrain->source,
      std::format("a game needs {:.0f} m² of dry ground that is no steeper than 20°, and the terrain has {:.0f} m²",
                  kLeastArea, area),
      "make the terrain larger or flatter, or lower its water_level");
}

}  // namespace

void Work::warn(const Source& source, const std::string& text) const {
  site->warnings.push_back(scenario::describe_source(source) + ": " + text);
}

CourseId Work::course_named(const std::string& name, const Source& source) const {
  std::map<std::string, CourseId> known;
  for (const CourseId id : made.courses.ids()) {
    if (made.courses[id].name == name) return id;
    known[made.courses[id].name] = id;
  }
  return scenario::look_up(known, name, "course", source);
}

void Work::require_on_terrain(Vec2 point, const std::string& what, const Source& source) const {
  if (made.terrain.contains(point)) return;
  const Vec2 far = made.terrain.far_corner();
  throw InputError(source, std::format("{} is off the terrain at [{:.1f}, {:.1f}]", what, point.x, point.y),
                   std::format("keep it within {:g} m of the origin in x and {:g} m in y, or make the terrain larger",
                               far.x, far.y));
}

bool Work::is_under_water(Vec2 point) const {
  return made.terrain.water_level && made.terrain.height_at(point) < *made.terrain.water_level;
}

}  // namespace ground

void lay_ground(const Scenario& scenario, Site& site) {
  ground::Work work{.given = scenario.physical.get(), .site = &site};
  work.made.step = work.given->step;
  work.made.terrain.feels = work.given->feels;
  ground::draw_courses(work);
  if (work.given->terrain) {
    ground::shape_terrain(work);
    const scenario::Terrain& given = *work.given->terrain;
    if (given.drape) drape_site(given, scenario.from_map, work.made.terrain, site);
    ground::drape_courses(work);
    ground::cover_terrain(work);
    if (!given.drape) {
      ground::settle_furniture(site, work.made.terrain);
      ground::compare_roads_with_terrain(work);
    }
    if (scenario.game) ground::require_playing_field(work);
  }
  ground::place_props(work);
  ground::place_cars(work);
  ground::route_cars(work);
  ground::scatter_props(work);
  ground::join_springs(work);
  site.physical = std::make_shared<const Physical>(std::move(work.made));
}

}  // namespace crossway::layout
