#include "layout/ground/thicket.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "layout/walks/geometry.hpp"

namespace crossway::layout::ground {
namespace {

using Makes = scenario::Scatter::Makes;

constexpr double kDryHeight = 0.3;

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

void add_cars(Discs& discs, const Physical& physical) {
  for (const Car& car : physical.cars) {
    const CarModel& model = physical.models[car.model];
    discs.add(car.position, norm({(model.length / 2) + std::abs(model.mass_ahead), model.width / 2}));
  }
}

Clearing clearing_of(const scenario::Scatter& eraser, const Work& work) {
  const scenario::Area& area = eraser.area;
  Clearing clearing{.line = area.points, .radius = area.radius};
  if (!area.course.empty()) {
    const Path& path = work.made.courses[work.course_named(area.course, eraser.prop.source)].path;
    std::ranges::transform(path.points(), std::back_inserter(clearing.line), &Vec3::xy);
  }
  if (clearing.line.empty()) clearing.line = {area.centre};
  return clearing;
}

}  // namespace

const Discs& Thicket::ways(double clearance) {
  const auto [known, is_new] = ways_.try_emplace(clearance, clearance);
  Discs& ways = known->second;
  if (!is_new) return ways;
  for (const Course& course : work_->made.courses) {
    ways.add_along(course.path, 0);
    for (std::size_t i = 0; i < course.widths.size(); ++i) {
      if (std::isfinite(course.widths[i])) ways.add(course.path.points()[i].xy(), course.widths[i] / 2);
    }
  }
  for (const Track& track : work_->site->tracks) ways.add_along(track.path, track.width / 2);
  for (const Pavement& path : work_->site->footpaths) ways.add_along(path.path, path.width / 2);
  add_cars(ways, work_->made);
  return ways;
}

Discs& Thicket::things() {
  if (things_) return *things_;
  Discs& things = things_.emplace(0);
  add_cars(things, work_->made);
  for (const Prop& prop : work_->made.props) add_box(things, footprint_of(prop));
  for (const Prop& prop : props_) add_box(things, footprint_of(prop));
  for (const Obstacle& obstacle : work_->site->obstacles) add_box(things, obstacle.box);
  return things;
}

bool Thicket::suits(const scenario::Scatter& scatter, const scenario::Prop& copy) {
  const Terrain& terrain = work_->made.terrain;
  const Vec2 at = copy.position;
  const double radius = norm(copy.size.xy()) / 2;
  if (!terrain.contains(at - Vec2{radius, radius}) || !terrain.contains(at + Vec2{radius, radius})) return false;
  if (terrain.water_level && terrain.height_at(at) < *terrain.water_level + kDryHeight) return false;
  if (terrain.normal_at(at).z < std::cos(scatter.steepest)) return false;
  if (scatter.clearance > 0 && ways(scatter.clearance).any_within(at, scatter.clearance + radius)) return false;
  // The scenery keeps grass off whatever it builds.
  if (scatter.makes == Makes::Grass) return true;
  const auto is_near = [&](const Building& building) {
    const Vec3 point = at_height(at, 0);
    return walks::is_inside(at, building.outline) || walks::gap_between({point, point}, building.outline) < radius;
  };
  // The crowns of trees may mingle.
  return !things().any_within(at, copy.kind == PropKind::Tree ? radius / 2 : radius) &&
         std::ranges::none_of(work_->site->buildings, is_near);
}

void Thicket::add(const scenario::Scatter& scatter, const scenario::Prop& copy) {
  if (scatter.makes == Makes::Grass) {
    tufts_.push_back({.position = copy.position, .height = copy.size.z});
    return;
  }
  Discs& taken = things();
  add_box(taken, footprint_of(props_.emplace_back(stand_prop(copy, work_->made.terrain))));
}

void Thicket::erase(const scenario::Scatter& eraser) {
  const Clearing& clearing = clearings_.emplace_back(clearing_of(eraser, *work_));
  const auto is_under = [&](Vec2 point) { return distance_to_stroke(point, clearing.line) <= clearing.radius; };
  std::erase_if(tufts_, [&](const Tuft& tuft) { return is_under(tuft.position); });
  const auto stays = [&](const Prop& prop) {
    const auto holds = [&](const scenario::Spring& each) {
      return each.from.name == prop.name || each.to.name == prop.name;
    };
    return (prop.kind != PropKind::Tree && prop.kind != PropKind::Rock) || prop.is_loose() ||
           !is_under(prop.position.xy()) || std::ranges::any_of(work_->given->springs, holds);
  };
  const auto gone = std::ranges::stable_partition(props_, stays);
  if (gone.empty()) return;
  for (Prop& prop : gone) felled_.props.add(std::move(prop));
  props_.erase(gone.begin(), gone.end());
  things_.reset();
}

void Thicket::finish() {
  for (Prop& prop : props_) work_->made.props.add(std::move(prop));
  if (tufts_.empty() && clearings_.empty()) return;
  auto dressing = std::make_shared<Dressing>(work_->site->dressing ? *work_->site->dressing : Dressing());
  dressing->tufts = std::move(tufts_);
  dressing->clearings = std::move(clearings_);
  if (!felled_.props.empty()) dressing->felled = std::make_shared<const Physical>(std::move(felled_));
  work_->site->dressing = std::move(dressing);
}

}  // namespace crossway::layout::ground
