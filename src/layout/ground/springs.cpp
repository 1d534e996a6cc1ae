#include <map>

#include "layout/ground/steps.hpp"
#include "scenario/names.hpp"

namespace crossway::layout::ground {
namespace {

using On = scenario::SpringEnd::On;

/// The bodies that an end may name.
std::map<std::string, Anchor> bodies_for(const Work& work, On on) {
  std::map<std::string, Anchor> bodies;
  if (on != On::Car) {
    for (const PropId id : work.made.props.ids()) bodies[work.made.props[id].name].prop = id;
  }
  if (on != On::Prop) {
    for (const CarId id : work.car_ids.ids()) bodies[work.car_ids[id]].car = id;
  }
  return bodies;
}

Anchor anchor_of(const Work& work, const scenario::SpringEnd& end, const scenario::Spring& spring) {
  if (end.on == On::Site) return {.point = *end.point};
  if (end.on == On::Ground) return {.point = at_height(end.point->xy(), work.made.terrain.height_at(end.point->xy()))};
  const std::string_view kind = end.on == On::Car ? "car" : "prop";
  const std::map<std::string, Anchor> bodies = bodies_for(work, end.on);
  Anchor anchor = scenario::look_up(bodies, end.name, end.on == On::PropOrCar ? "prop or car" : kind, spring.source);
  if (anchor.car && anchor.prop) {
    throw InputError(
        spring.source,
        "spring " + in_quotes(spring.id) + " names " + in_quotes(end.name) + ", which is both a prop and a car",
        "write { prop = " + in_quotes(end.name) + " } or { car = " + in_quotes(end.name) + " }");
  }
  if (anchor.car) return {.car = anchor.car, .point = end.point.value_or(Vec3{})};
  const Prop& prop = work.made.props[anchor.prop];
  anchor.point = end.point.value_or(Vec3{.z = prop.size.z / 2});
  return prop.is_loose() ? anchor : Anchor{.point = prop.position + prop.rotation.turn(anchor.point)};
}

}  // namespace

void join_springs(Work& work) {
  for (const scenario::Spring& given : work.given->springs) {
    const Anchor from = anchor_of(work, given.from, given);
    const Anchor to = anchor_of(work, given.to, given);
    if (from.car == to.car && from.prop == to.prop) {
      const bool moves = from.car || from.prop;
      throw InputError(given.source,
                       "spring " + in_quotes(given.id) + (moves ? " joins a body to itself" : " has both ends fixed"),
                       moves ? "put one end on something else" : "put one end on a car, or on a prop that has a mass");
    }
    work.made.springs.push_back({.name = given.id,
                                 .from = from,
                                 .to = to,
                                 .length = given.length.value_or(-1),
                                 .stiffness = given.stiffness,
                                 .damping = given.damping});
  }
}

}  // namespace crossway::layout::ground
