// Walkers whose way a car closes. They queue before it, stay on the kerb, or go back there.

#include <algorithm>
#include <cmath>

#include "crowd/width.hpp"

namespace crossway::crowd {
namespace {

/// From this far, a walker sees that its way is closed, and so joins the queue and does not push through it.
constexpr float kForesight = 30;
constexpr std::uint32_t kLegsOfForesight = 24;
constexpr float kRoomLeft = 0.7F;
// The seconds for which a walker stands on the road before it goes the other way.
constexpr float kPatienceBeforeCar = 3;
constexpr float kPatienceNearCar = 12;
constexpr float kPatienceGoingBack = 8;
/// A car this near may be what holds up the people or the vehicle in front.
constexpr float kNearCar = 20;
// One who has tried this long to get round a car rests for the first part of each further spell.
constexpr float kSpell = 16;
constexpr float kRest = 12;

bool has_car_within(const Scene& scene, const Walker& walker, float distance) {
  return std::ranges::any_of(scene.cars, [&](const Car& car) {
    return car.may_be_near(walker.at, walker.z, distance + kRadius) &&
           car.body.edge_near(walker.at).clearance < distance;
  });
}

const Closure* closure_on(const Scene& scene, const Walker& walker, Leg leg, bool is_on_it) {
  const Obstruction* obstruction = scene.obstructions.on(leg);
  if (obstruction == nullptr || obstruction->closures.empty()) return nullptr;
  const Way& way = scene.ground[leg];
  return is_on_it ? obstruction->closure_ahead(way, way.local(walker.at)) : obstruction->closures.data();
}

/// Along its way, as far as the next kerb: it does not wait on one side of a road for a car on the other.
float distance_to_closure(const Scene& scene, const Walker& walker) {
  if (!scene.obstructions.has_closures() || !has_car_within(scene, walker, kForesight)) return kFar;
  float start = -scene.way_of(walker).local(walker.at).x;
  Leg leg = walker.leg;
  for (std::uint32_t ahead = 0; ahead < kLegsOfForesight && start < kForesight; ++ahead) {
    const Leg next = leg_after(scene, walker, leg, walker.hop + ahead);
    const Closure* closure = closure_on(scene, walker, leg, ahead == 0);
    if (closure && (next || closure->from < walker.goal))
      return start + closure->from < kForesight ? start + closure->from : kFar;
    if (!next || next == leg.reversed() || scene.ground[next].crossing) break;
    if (walker.progress != Progress::Elsewhere && walker.progress != Progress::Past) break;
    start += scene.ground[leg].length;
    leg = next;
  }
  return kFar;
}

void start_afresh(Walker& walker, float x) {
  walker.milestone = x + 1;
  walker.stalled = 0;
  walker.in_vain = 0;
}

/// Whoever stands on the road holds up its traffic. So one who cannot get over goes back, and if it cannot do that
/// either, tries again.
bool is_going_back(const Scene& scene, Walker& walker, bool closed) {
  if (walker.progress != Progress::OnRoad) return false;
  const float x = scene.way_of(walker).local(walker.at).x;
  if (walker.heed == Heed::Retreats) {
    const bool gives_up = walker.stalled > kPatienceGoingBack;
    if (gives_up || x < walker.milestone - 2) start_afresh(walker, x);
    return !gives_up;
  }
  if (!is_halted(walker) || walker.stalled < (closed ? kPatienceBeforeCar : kPatienceNearCar) ||
      !has_car_within(scene, walker, kNearCar))
    return false;
  start_afresh(walker, x);
  return true;
}

Aim aim_back(const Scene& scene, Walker& walker) {
  const Leg leg = walker.leg.reversed();
  const Way& way = scene.ground[leg];
  const Point local = way.local(walker.at);
  const Band width{-way.reach, way.reach};
  Plan plan{.local = local, .own = width, .bounds = width, .sight = local.x + 2, .line = local.y, .within = 2};
  if (const Clutter* clutter = scene.clutter_on(leg)) line_up_with_gap(clutter->passage, way, plan);
  walker.heed = Heed::Retreats;
  walker.in_narrow = false;
  return {.heading = way.turned(unit({plan.within, plan.line - local.y}, {1, 0})),
          .speed = walker.pace,
          .near_room = std::max(0.0F, plan.bounds.high - local.y),
          .far_room = std::max(0.0F, local.y - plan.bounds.low)};
}

/// Each leg is judged alone, so a car can close a corner and none of the legs that meet there.
bool rests_from_trying(const Scene& scene, const Walker& walker) {
  return walker.stalled > kSpell && std::fmod(walker.stalled, kSpell) < kRest && !walker.in_narrow &&
         has_car_within(scene, walker, kRadius);
}

Heed heed_of(const Scene& scene, const Walker& walker, bool closed) {
  if (walker.stay > 0) return Heed::None;
  if (closed && walker.bound != walker.leg) return Heed::Blocked;
  if (walker.progress == Progress::OnRoad) return closed ? Heed::Blocked : Heed::None;
  if (walker.progress != Progress::LetOn && !has_come_to_crossing(scene, walker)) return Heed::None;
  if (closure_on(scene, walker, walker.bound, walker.bound == walker.leg)) return Heed::KeptOff;
  return is_car_coming(scene.cars, scene.ground[walker.bound]) ? Heed::Yields : Heed::None;
}

}  // namespace

bool is_clear_of_cars(const Scene& scene, const Walker& walker) {
  constexpr float kNoticed = 2.5F;
  const auto is_near = [&](const Block& block) { return block.edge_near(walker.at).clearance < kNoticed; };
  const auto is_noticed = [&](const Car& car) {
    return car.may_be_near(walker.at, walker.z, kNoticed + kRadius) &&
           (is_near(car.body) || (car.moves && std::ranges::any_of(car.path, is_near)));
  };
  return walker.heed == Heed::None && scene.obstructions.on(walker.leg) == nullptr &&
         std::ranges::none_of(scene.cars, is_noticed) && distance_to_closure(scene, walker) == kFar;
}

Aim aim_among_cars(Scene& scene, Walker& walker) {
  const float closure = distance_to_closure(scene, walker);
  Aim aim;
  if (is_going_back(scene, walker, closure < kFar)) {
    aim = aim_back(scene, walker);
  } else {
    walker.heed = heed_of(scene, walker, closure < kFar);
    aim = take_aim(scene, walker, walker.heed != Heed::None);
    aim.stop = std::min(aim.stop, std::max(0.0F, closure - kRoomLeft));
    if (aim.mode == Aim::Mode::Walking && aim.stop > kRoomLeft && rests_from_trying(scene, walker)) {
      walker.heed = Heed::Blocked;
      aim = {.mode = Aim::Mode::Queueing, .heading = aim.heading};
    }
  }
  shun_moving_cars(scene, walker, aim);
  return aim;
}

}  // namespace crossway::crowd
