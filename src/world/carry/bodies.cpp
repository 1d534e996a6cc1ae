#include "world/carry/bodies.hpp"

#include <algorithm>
#include <array>

#include "physics/autopilot/autopilot.hpp"
#include "world/snapshot/fields.hpp"
#include "world/snapshot/fingerprint.hpp"

namespace crossway::carry {
namespace {

using snapshot::hash_of;
using snapshot::physical_of;

constexpr double kSameGround = 0.03;
constexpr double kHeadroom = 2;
constexpr double kDeepest = 20;

bool is_same_prop(const Prop& a, const Prop& b) {
  return a.kind == b.kind && a.mass == b.mass && coincide(a.position, b.position) && coincide(a.size, b.size) &&
         hash_of(a.rotation) == hash_of(b.rotation);
}

/// An autopilot measures along the plan of its course, so a hill under that does not disturb it.
bool is_same_course(const Course& a, const Course& b) {
  const auto is_above = [](Vec3 p, Vec3 q) { return coincide(p.xy(), q.xy()); };
  return a.loop == b.loop && a.lead_in == b.lead_in && std::ranges::equal(a.path.points(), b.path.points(), is_above);
}

bool is_same_car(const Physical& before, const Car& a, const Physical& after, const Car& b) {
  const bool same_course =
      a.course && b.course ? is_same_course(before.route_of(a), after.route_of(b)) : a.course == b.course;
  return same_course && coincide(a.position, b.position) && coincide(a.heading, b.heading) && a.speed == b.speed &&
         a.levelling == b.levelling && hash_of(a.controls) == hash_of(b.controls) &&
         snapshot::model_fingerprint(before.models[a.model]) == snapshot::model_fingerprint(after.models[b.model]);
}

/// Round all that is solid of it, as it was placed.
Taken ground_of(const Prop& prop) {
  Box box{.centre = prop.position.xy(), .axis = unit(prop.rotation.ahead().xy())};
  for (const Vec3& corner : prop.hulls | std::views::join) {
    const Vec2 out = prop.rotation.turn(corner).xy();
    box.half_length = std::max(box.half_length, std::abs(dot(out, box.axis)));
    box.half_width = std::max(box.half_width, std::abs(cross(box.axis, out)));
  }
  return {.box = box, .height = prop.position.z};
}

Taken ground_of(const Building& building) {
  const auto [west, east] = std::ranges::minmax(building.outline, {}, &Vec3::x);
  const auto [south, north] = std::ranges::minmax(building.outline, {}, &Vec3::y);
  return {.box = {.centre = {(west.x + east.x) / 2, (south.y + north.y) / 2},
                  .half_length = (east.x - west.x) / 2,
                  .half_width = (north.y - south.y) / 2},
          .height = west.z};
}

Taken ground_of(const Obstacle& obstacle) { return {.box = obstacle.box, .height = obstacle.ground}; }

Taken ground_of(const WorldState& state, CarId car) {
  return {.box = state.physics.box_of(car), .height = state.physics.bodies().cars[car].motion.position.z};
}

/// The height of what is fixed under a car's place, be it terrain, a street or a bridge. Nothing on a loose prop.
std::optional<double> footing_under(const WorldState& state, Vec3 place) {
  const auto hit =
      state.physics.space().cast_ray(place + Vec3{.z = kHeadroom}, {0, 0, -1}, kDeepest, physics::Sight::Footing);
  return hit && !hit->body ? std::optional(hit->point.z) : std::nullopt;
}

/// The ground of those of `after` that `before` did not have there.
void add_new(std::vector<Taken>& taken, const auto& before, const auto& after) {
  const auto key = [](const Taken& each) {
    const Box& box = each.box;
    return std::array{box.centre.x, box.centre.y, box.axis.x, box.axis.y, box.half_length, box.half_width};
  };
  std::vector<std::array<double, 6>> known;
  known.reserve(before.size());
  for (const auto& each : before) known.push_back(key(ground_of(each)));
  std::ranges::sort(known);
  for (const auto& each : after) {
    if (!std::ranges::binary_search(known, key(ground_of(each)))) taken.push_back(ground_of(each));
  }
}

/// The bodies of the later site, each with the one that it goes on from, or none if it starts again.
class Heirs {
 public:
  Heirs(const WorldState& from, const WorldState& to)
      : from_(&from), to_(&to), before_(&physical_of(*from.site)), after_(&physical_of(*to.site)) {
    cars = pair_by_name(after_->cars, before_->cars,
                        [&](const Car& is, const Car& was) { return is_same_car(*before_, was, *after_, is); });
    props = pair_by_name(after_->props, before_->props,
                         [](const Prop& is, const Prop& was) { return is.is_loose() && is_same_prop(was, is); });
    add_new(taken_, before_->props, after_->props);
    add_new(taken_, from.site->buildings, to.site->buildings);
    add_new(taken_, from.site->obstacles, to.site->obstacles);
    for (const CarId id : after_->cars.ids()) {
      if (!cars(id)) taken_.push_back(ground_of(to, id));
    }
    for (const PropId id : after_->props.ids()) {
      if (after_->props[id].is_loose() && !props(id)) taken_.push_back(ground_of(after_->props[id]));
    }
    // One that goes back to its start may find another there.
    for (bool more = true; more;) {
      const std::size_t known = taken_.size();
      weed();
      more = taken_.size() > known;
    }
  }

  Renumbering<CarId> cars;
  Renumbering<PropId> props;

 private:
  [[nodiscard]] bool is_disturbed(const Taken& body) const {
    const Box& box = body.box;
    const auto has_moved = [&](Vec2 corner) {
      const Vec2 point =
          box.centre + (box.axis * (corner.x * box.half_length)) + (left_of(box.axis) * (corner.y * box.half_width));
      return std::abs(before_->terrain.height_at(point) - after_->terrain.height_at(point)) > kSameGround;
    };
    return std::ranges::any_of(std::array<Vec2, 5>{{{0, 0}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}}, has_moved) ||
           std::ranges::any_of(taken_, [&](const Taken& each) { return overlap_depth(each.box, box) > 0; });
  }

  [[nodiscard]] bool has_same_footing(CarId old) const {
    const Vec3 place = from_->physics.bodies().cars[old].motion.position;
    const std::optional<double> was = footing_under(*from_, place);
    const std::optional<double> is = footing_under(*to_, place);
    return !was || !is || std::abs(*was - *is) <= kSameGround;
  }

  [[nodiscard]] Taken whereabouts(PropId old) const {
    const physics::Motion& motion = from_->physics.bodies().props[old];
    const double reach = length_of(before_->props[old].size) / 2;
    return {.box = {.centre = motion.position.xy(), .half_length = reach, .half_width = reach}};
  }

  [[nodiscard]] bool goes_on(const Anchor& is, const Anchor& was) const {
    return cars(is.car) == was.car && props(is.prop) == was.prop && (!is.car || was.car) && (!is.prop || was.prop) &&
           coincide(is.point, was.point);
  }

  [[nodiscard]] bool goes_on(const Spring& is) const {
    return std::ranges::any_of(before_->springs, [&](const Spring& was) {
      return goes_on(is.from, was.from) && goes_on(is.to, was.to) && is.length == was.length;
    });
  }

  void start_again(CarId id) {
    if (!cars(id)) return;
    cars.ids[id] = {};
    taken_.push_back(ground_of(*to_, id));
  }

  void start_again(PropId id) {
    if (!props(id)) return;
    props.ids[id] = {};
    taken_.push_back(ground_of(after_->props[id]));
  }

  void weed() {
    for (const CarId id : after_->cars.ids()) {
      if (cars(id) && (is_disturbed(ground_of(*from_, cars(id))) || !has_same_footing(cars(id)))) start_again(id);
    }
    for (const PropId id : after_->props.ids()) {
      if (props(id) && is_disturbed(whereabouts(props(id)))) start_again(id);
    }
    for (const Spring& spring : after_->springs) {
      if (goes_on(spring)) continue;
      for (const Anchor& anchor : {spring.from, spring.to}) {
        start_again(anchor.car);
        start_again(anchor.prop);
      }
    }
  }

  const WorldState* from_;
  const WorldState* to_;
  const Physical* before_;
  const Physical* after_;
  std::vector<Taken> taken_;  ///< By whatever is new, or at its start again.
};

/// `run` is as the car starts.
void go_on(physics::CarRun& run, physics::CarRun old) {
  // They name other bodies by their old ids. It looks again at once.
  old.brushes.clear();
  std::erase_if(old.pilot.sightings, [](const physics::Sighting& each) { return static_cast<bool>(each.car); });
  old.pilot.next_scan = 0;
  if (old.driver != 0) {
    old.driver = 0;
    old.controls = run.controls;
    old.piloted = run.piloted;
    physics::lose_place(old.pilot);
  }
  old.checked = false;
  run = std::move(old);
}

}  // namespace

std::vector<Taken> carry_bodies(const WorldState& from, WorldState& to) {
  const Heirs heirs(from, to);
  const physics::Bodies& before = from.physics.bodies();
  physics::Bodies& bodies = to.physics.bodies();
  std::vector<Taken> taken;
  for (const CarId id : heirs.cars.ids.ids()) {
    if (heirs.cars(id)) {
      go_on(bodies.cars[id], before.cars[heirs.cars(id)]);
    } else {
      taken.push_back(ground_of(to, id));
    }
  }
  for (const PropId id : heirs.props.ids.ids()) {
    if (heirs.props(id)) bodies.props[id] = before.props[heirs.props(id)];
  }
  bodies.last_guest = before.last_guest;
  to.physics.restored();
  return taken;
}

}  // namespace crossway::carry
