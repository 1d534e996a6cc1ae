// Where to point the car, so as to arrive at a tail from behind.

#include <algorithm>
#include <cmath>

#include "game/bearings.hpp"
#include "game/computer/view.hpp"

namespace crossway::game {
namespace {

constexpr double kLongestLead = 1.8;
constexpr double kSlowestClosing = 5;
/// Within this cosine of straight behind its quarry, it rams.
constexpr double kBehind = 0.7;
/// From elsewhere it comes round a circle, of so many tightest turns, that meets the quarry's line this far back.
constexpr double kCircle = 1.5;
constexpr double kRunUp = 7;
constexpr double kSteeringLag = 0.5;
constexpr double kAbreastWithin = 20;
constexpr double kSight = 12;

/// Where a car will be if it holds its speed and its turn.
Seen foreseen(Seen car, double seconds) {
  const double turn = std::clamp(car.yaw_rate * seconds, -1.2, 1.2);
  car.body.centre = car.body.centre + (turned(car.velocity, turn / 2) * seconds);
  car.body.axis = turned(car.body.axis, turn);
  return car;
}

/// Towards a circle, and round it to the left or, if `turn` is negative, to the right.
Vec2 way_round(Vec2 from, Vec2 hub, double radius, double turn) {
  const Vec2 inwards = unit(hub - from);
  const double sine = std::min(1.0, radius / std::max(distance(from, hub), radius));
  return (inwards * std::sqrt(1 - (sine * sine))) - (left_of(inwards) * (turn * sine));
}

/// From a slant, it aims short of the tail, to be straighter when it gets there.
Wish ram(const View& view, const Seen& quarry, double slant) {
  const Box& own = view.own.body;
  const Vec2 point =
      quarry.tail() - (quarry.body.axis * (0.8 * slant * std::max(0.0, dot(own.axis, quarry.body.axis))));
  // Any faster than the arc to there allows, and it would run wide.
  const Vec2 offset = point - own.centre;
  const double arc = dot(offset, offset) / (2 * std::max(0.01, std::abs(cross(own.axis, offset))));
  const double speed =
      std::max(std::sqrt(0.6 * view.cornering() * arc), std::max(0.0, quarry.speed()) + kSlowestClosing);
  return {.point = point, .speed = std::min(view.skill.pace, speed), .ramming = quarry.car};
}

Wish chase(const View& view, const Seen& quarry) {
  const Seen& own = view.own;
  const Vec2 here = own.body.centre;
  const double gap = distance(own.nose(), quarry.tail());
  const double closing = dot(own.velocity - quarry.velocity, unit(quarry.tail() - here));
  const Seen then =
      foreseen(quarry, view.skill.lead * std::min(kLongestLead, gap / std::max(closing, kSlowestClosing)));
  const Vec2 axis = then.body.axis;
  const double behind = dot(unit(then.tail() - here), axis);
  if (behind > kBehind) return ram(view, then, gap * (1 - behind));
  // Beside a car that is going the same way, it drops back.
  const bool is_abreast = dot(own.body.axis, axis) > 0.5 && quarry.speed() > 3;
  if (is_abreast && gap < kAbreastWithin) return {.point = here + (axis * kSight), .speed = 0.4 * quarry.speed()};

  const double turn = cross(axis, here - then.tail()) > 0 ? 1 : -1;
  const double radius = kCircle * view.radius;
  const Vec2 hub = then.tail() - (axis * kRunUp) + (left_of(axis) * (turn * radius));
  const double to_circle = std::max(0.0, distance(here, hub) - radius);
  return {.point =
              here + (way_round(here + (own.velocity * kSteeringLag), hub, radius, turn) * std::max(kSight, to_circle)),
          .speed = std::min(view.skill.pace, std::sqrt(view.cornering() * (radius + to_circle)))};
}

}  // namespace

Wish wish_of(const View& view, const Mind& mind) {
  if (const Seen* quarry = mind.aim == Mind::Aim::Chase ? view.find(mind.quarry) : nullptr) return chase(view, *quarry);
  return {.point = mind.goal, .speed = mind.aim == Mind::Aim::Roam ? view.skill.cruise : view.skill.pace};
}

}  // namespace crossway::game
