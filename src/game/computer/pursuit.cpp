// Where to point the car, so as to arrive at a tail from behind.

#include <algorithm>
#include <cmath>

#include "game/bearings.hpp"
#include "game/computer/view.hpp"

namespace crossway::game {
namespace {

constexpr double kLongestLead = 1.4;
constexpr double kSlowestClosing = 5;
/// Cosines of its angle from straight behind the quarry: within the first it rams, and beyond the second it goes round.
constexpr double kLinedUp = 0.9;
constexpr double kAbeam = 0.2;
constexpr double kRoamingShare = 0.7;

/// Where a car will be if it holds its speed and its turn.
Seen foreseen(Seen car, double seconds) {
  const double turn = std::clamp(car.yaw_rate * seconds, -1.2, 1.2);
  car.body.centre = car.body.centre + (turned(car.velocity, turn / 2) * seconds);
  car.body.axis = turned(car.body.axis, turn);
  return car;
}

Wish chase(const View& view, const Seen& quarry) {
  const Seen& own = view.own;
  const double gap = distance(own.nose(), quarry.tail());
  const double closing = dot(own.velocity - quarry.velocity, unit(quarry.tail() - own.body.centre));
  const Seen then =
      foreseen(quarry, view.skill->lead * std::min(kLongestLead, gap / std::max(closing, kSlowestClosing)));
  const Vec2 way = unit(then.body.centre - own.body.centre);
  const double behind = dot(way, then.body.axis);
  const double astray = std::clamp((kLinedUp - behind) / (kLinedUp - kAbeam), 0.0, 1.0);

  // Off to one side, it makes for a point behind the tail; from in front, for one beside that, to have room to turn in.
  const double run_up = astray * std::clamp(0.6 * gap, 1.6 * view.radius, 3 * view.radius);
  const Vec2 side = left_of(then.body.axis) * (cross(then.body.axis, way) > 0 ? -1 : 1);
  const double berth = 2 * view.radius * std::clamp(2 * (kAbeam - behind), 0.0, 1.0);
  const Vec2 point = then.tail() - (then.body.axis * run_up) + (side * berth);
  const bool lined_up = astray < 0.6 && dot(own.body.axis, then.body.axis) > 0.3;
  // It must be slow enough to turn in when it gets there.
  const double turning_in = std::sqrt(view.cornering() * ((1.5 * view.radius) + distance(point, own.body.centre)));
  return {.point = point,
          .speed = behind > kAbeam ? view.skill->pace : std::min(view.skill->pace, turning_in),
          .ramming = lined_up ? quarry.car : CarId()};
}

}  // namespace

Wish wish_of(const View& view, const Mind& mind) {
  if (const Seen* quarry = mind.aim == Mind::Aim::Chase ? view.find(mind.quarry) : nullptr) return chase(view, *quarry);
  return {.point = mind.goal, .speed = view.skill->pace * (mind.aim == Mind::Aim::Roam ? kRoamingShare : 1)};
}

}  // namespace crossway::game
