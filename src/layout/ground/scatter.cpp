#include <algorithm>
#include <cmath>
#include <format>
#include <numbers>

#include "core/random.hpp"
#include "layout/ground/region.hpp"
#include "layout/walks/geometry.hpp"
#include "scenario/names.hpp"

namespace crossway::layout::ground {
namespace {

/// It gives up after this many places in a row have not suited.
constexpr int kMostTries = 5000;
constexpr double kDryHeight = 0.3;

/// What scattered props keep clear of.
struct Taken {
  Discs ways;    ///< Courses, cars, roads and footpaths.
  Discs things;  ///< Props, obstacles and cars.
};

/// A long box is covered by a row of discs.
void add_box(Discs& discs, const Box& box) {
  const Vec2 axis = box.half_length > box.half_width ? box.axis : left_of(box.axis);
  const double half = std::max(box.half_length, box.half_width);
  const double thin = std::min(box.half_length, box.half_width);
  const int count = static_cast<int>(std::ceil(half / std::max(thin, 0.5)));
  for (int i = 0; i < count; ++i) {
    discs.add(box.centre + (axis * (half * ((((2.0 * i) + 1) / count) - 1))), norm({half / count, thin}));
  }
}

Taken taken_in(const Work& work, double clearance) {
  Taken taken{.ways = Discs(clearance), .things = Discs(0)};
  for (const Course& course : work.made.courses) taken.ways.add_along(course.path, 0);
  for (const Track& track : work.site->tracks) taken.ways.add_along(track.path, track.width / 2);
  for (const Pavement& path : work.site->footpaths) taken.ways.add_along(path.path, path.width / 2);
  for (const Car& car : work.made.cars) {
    const CarModel& model = work.made.models[car.model];
    const double radius = norm({(model.length / 2) + std::abs(model.mass_ahead), model.width / 2});
    taken.ways.add(car.position, radius);
    taken.things.add(car.position, radius);
  }
  for (const Prop& prop : work.made.props) add_box(taken.things, footprint_of(prop));
  for (const Obstacle& obstacle : work.site->obstacles) add_box(taken.things, obstacle.box);
  return taken;
}

bool suits(const Work& work, const scenario::Scatter& scatter, const Taken& taken, const scenario::Prop& prop) {
  const Terrain& terrain = work.made.terrain;
  const Vec2 at = prop.position;
  const double radius = norm(prop.size.xy()) / 2;
  if (!terrain.contains(at - Vec2{radius, radius}) || !terrain.contains(at + Vec2{radius, radius})) return false;
  if (terrain.water_level && terrain.height_at(at) < *terrain.water_level + kDryHeight) return false;
  if (terrain.normal_at(at).z < std::cos(scatter.steepest)) return false;
  if (scatter.clearance > 0 && taken.ways.any_within(at, scatter.clearance + radius)) return false;
  const auto is_near = [&](const Building& building) {
    const Vec3 point = at_height(at, 0);
    return walks::is_inside(at, building.outline) || walks::gap_between({point, point}, building.outline) < radius;
  };
  // The crowns of trees may mingle.
  return !taken.things.any_within(at, prop.kind == PropKind::Tree ? radius / 2 : radius) &&
         std::ranges::none_of(work.site->buildings, is_near);
}

void scatter_one(Work& work, const scenario::Scatter& scatter) {
  const scenario::Prop& like = scatter.prop;
  const std::string what = "scatter " + scenario::in_quotes(like.id);
  if (scatter.area.is_everywhere() && work.made.terrain.is_plain()) {
    throw InputError(like.source, what + " has no area, and the ground has no edge",
                     "give it an outline, a course, or a position and a radius; or add a [terrain]");
  }
  const Region region(scatter.area, work, like.source);
  Taken taken = taken_in(work, scatter.clearance);
  Random random(like.seed, like.kind);
  scenario::Prop prop = like;
  int placed = 0;
  for (int tries = 0; placed < scatter.count && tries < kMostTries; ++tries) {
    prop.position = {random.between(region.south_west().x, region.north_east().x),
                     random.between(region.south_west().y, region.north_east().y)};
    const double scale = random.between(scatter.scale.from, scatter.scale.to);
    const double angle = random.between(0, 2 * std::numbers::pi);
    prop.seed = random.bits();
    prop.size = like.size * scale;
    if (!region.contains(prop.position) || !suits(work, scatter, taken, prop)) continue;
    prop.id = like.id + "." + std::to_string(placed++);
    prop.heading = {std::cos(angle), std::sin(angle)};
    prop.mass = like.mass * scale * scale * scale;
    const PropId id = work.made.props.add(stand_prop(prop, work.made.terrain));
    add_box(taken.things, footprint_of(work.made.props[id]));
    tries = 0;
  }
  if (placed == scatter.count) return;
  work.warn(
      like.source,
      std::format("{} found room for only {} of {}. Widen its area, lower its clearance, or raise its max_slope_deg",
                  what, placed, scatter.count));
}

}  // namespace

void scatter_props(Work& work) {
  for (const scenario::Scatter& scatter : work.given->scatters) scatter_one(work, scatter);
}

}  // namespace crossway::layout::ground
