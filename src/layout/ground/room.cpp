#include "layout/ground/room.hpp"

#include <algorithm>

#include "layout/walks/geometry.hpp"
#include "scenario/names.hpp"

namespace crossway::layout::ground {
namespace {

/// A car starts on top of a block that is no higher than this.
constexpr double kHighestFloor = 3;

}  // namespace

Room::Room(const Work& work) : work_(&work) {
  for (const Prop& prop : work.made.props) {
    if (prop.kind == PropKind::Ramp && !prop.is_loose()) continue;
    const double base = prop.position.z - work.made.terrain.height_at(prop.position.xy());
    solids_.push_back(
        {.name = "prop " + in_quotes(prop.name),
         .box = footprint_of(prop),
         .height = {.from = base, .to = base + prop.size.z},
         .is_floor = prop.kind == PropKind::Block && !prop.is_loose() && base + prop.size.z < kHighestFloor});
  }
  for (const Obstacle& obstacle : work.site->obstacles) {
    solids_.push_back(
        {.name = "obstacle " + in_quotes(obstacle.name), .box = obstacle.box, .height = {.to = obstacle.height}});
  }
}

Box Room::box_of(const Car& car) const {
  const CarModel& model = work_->made.models[car.model];
  return {.centre = car.position - (car.heading * model.mass_ahead),
          .axis = car.heading,
          .half_length = model.length / 2,
          .half_width = model.width / 2};
}

double Room::footing_of(const Car& car) const {
  double lowest = kForever;
  for (const Axle& axle : work_->made.models[car.model].axles) {
    for (const double side : {-0.5, 0.5}) {
      const Box wheel{.centre =
                          car.position + (car.heading * axle.ahead) + (left_of(car.heading) * (side * axle.track))};
      double floor = 0;
      for (const Solid& solid : solids_) {
        if (solid.is_floor && overlap_depth(wheel, solid.box) >= 0) floor = std::max(floor, solid.height.to);
      }
      lowest = std::min(lowest, floor);
    }
  }
  return lowest;
}

std::string Room::in_the_way_of(const Car& car, double margin) const {
  const CarModel& model = work_->made.models[car.model];
  Box box = box_of(car);
  box.half_length += margin;
  const double footing = footing_of(car);
  for (const Solid& solid : solids_) {
    const bool is_level = solid.height.to > footing + model.clearance && solid.height.from < footing + model.height;
    if (is_level && overlap_depth(box, solid.box) > 0) return solid.name;
  }
  for (const Building& building : work_->site->buildings) {
    bool touches = walks::is_inside(box.centre, building.outline);
    for (std::size_t i = 0; i < building.outline.size(); ++i) {
      touches = touches || walks::gap_between(walks::side_of(building.outline, i), box, 1) <= 0;
    }
    if (touches) return "building " + in_quotes(building.name);
  }
  return "";
}

void Room::take(const Car& car) { solids_.push_back({.name = "car " + in_quotes(car.name), .box = box_of(car)}); }

}  // namespace crossway::layout::ground
