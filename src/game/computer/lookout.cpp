// A route leads round fences and bays. A fan of trial paths, each within what the car can do, then misses the rest.

#include <algorithm>
#include <array>
#include <cmath>

#include "game/bearings.hpp"
#include "game/computer/view.hpp"

namespace crossway::game {
namespace {

constexpr double kRouteSeconds = 1;
constexpr double kRouteRoom = 1.3;
constexpr double kCornerPassed = 5;
constexpr double kStride = 1;
constexpr double kElbowRoom = 0.55;
/// It plans to brake with this share of its grip.
constexpr double kBraking = 0.7;
/// Seconds for which the brakes have yet to act.
constexpr double kLag = 0.2;
constexpr double kCarsForeseen = 0.9;
constexpr double kSteeringShare = 0.85;
constexpr double kPickUp = 2;
/// What a heading is worth for being clear and, at most, for being partly so: in radians that it may be off course.
constexpr double kClear = 4;
constexpr double kPartlyClear = 2.6;
constexpr double kCrawl = 2;
constexpr std::array kFan{0.0, 0.12, -0.12, 0.28, -0.28, 0.5, -0.5, 0.8, -0.8, 1.2, -1.2, 1.7, -1.7, 2.3, -2.3};

/// The next place to make for, on the way to a point.
Vec2 follow_route(const View& view, Vec2 point, Mind& mind) {
  const Field& field = *view.field;
  const Vec2 here = view.own.body.centre;
  if (field.is_open(here, point, kRouteRoom)) {
    mind.route.clear();
    return point;
  }
  if (mind.route_for <= 0) {
    // From a little ahead, so that the way that it is already going is preferred.
    const Vec2 ahead = here + (view.own.velocity * 0.4);
    mind.route = field.route(field.is_open(here, ahead, kRouteRoom) ? ahead : here, point);
    mind.route_for = kRouteSeconds;
  }
  while (!mind.route.empty()) {
    const bool is_next_in_sight =
        mind.route.size() > 1 && field.is_open(here, mind.route[mind.route.size() - 2], kRouteRoom);
    if (!is_next_in_sight && distance(here, mind.route.back()) > kCornerPassed) return mind.route.back();
    mind.route.pop_back();
  }
  return point;
}

/// The fastest at which it comes round by an angle.
double turning_speed(const View& view, double angle) {
  const double square = std::max(0.01, angle * angle);
  return std::sqrt(view.cornering() * view.radius * (1 + (1.4 / square)));
}

/// The room round a point, from what is fixed and from the cars where they will be by then.
double room_of(const View& view, Vec2 point, double seconds, CarId ramming) {
  double room = view.field->room_at(point);
  if (seconds > kCarsForeseen) return room;
  for (const Seen& rival : view.rivals) {
    const Box& body = rival.body;
    // Braking for a car that is coming from behind would only help it.
    if (rival.car == ramming || dot(body.centre - view.own.body.centre, view.own.body.axis) < 0) continue;
    const Vec2 offset = point - body.centre - (rival.velocity * seconds);
    const double spine = std::max(0.0, body.half_length - body.half_width);
    room = std::min(room,
                    distance(offset, body.axis * std::clamp(dot(offset, body.axis), -spine, spine)) - body.half_width);
  }
  return room;
}

/// How far the car gets, up to `reach`, if it turns to a heading as fast as it dares and then goes straight on.
double free_run(const View& view, Vec2 heading, double reach, CarId ramming) {
  const Box& body = view.own.body;
  const double wanted = body.half_width + kElbowRoom;
  const double bonnet = body.half_length - body.half_width;
  double speed = std::max(kCrawl, view.own.speed());
  Vec2 way = view.own.speed() > 2 * kCrawl ? unit(view.own.velocity) : body.axis;
  Vec2 place = body.centre;
  double seconds = 0;
  double bend = view.own.speed() > 2 * kCrawl ? view.own.yaw_rate / speed : view.bend;
  double before = room_of(view, place + (way * bonnet), 0, ramming);
  for (int stride = 0; stride * kStride < reach; ++stride) {
    const double angle = angle_between(way, heading);
    const double sharpest = std::min(1 / view.radius, kSteeringShare * view.cornering() / (speed * speed));
    const double winding = view.winding * kStride / speed;
    bend += std::clamp(std::clamp(kEagerness * angle / speed, -sharpest, sharpest) - bend, -winding, winding);
    way = unit(way + (left_of(way) * (bend * kStride)));
    place = place + (way * kStride);
    seconds += kStride / speed;
    const double push = speed > turning_speed(view, angle) ? -view.grip * kBraking / 2 : kPickUp;
    speed = std::sqrt(std::max(kCrawl * kCrawl, (speed * speed) + (2 * push * kStride)));
    // From too near to something, it may still draw away.
    const double room = room_of(view, place + (way * bonnet), seconds, ramming);
    if (room < wanted && room < before + 0.02) return stride * kStride;
    before = room;
  }
  return reach;
}

bool is_within_turn(const View& view, Vec2 point) {
  const Box& body = view.own.body;
  const Vec2 offset = point - body.centre;
  const Vec2 hub = left_of(body.axis) * std::copysign(view.radius, cross(body.axis, offset));
  return distance(offset, hub) < 0.8 * view.radius;
}

}  // namespace

void find_way(const View& view, Wish wish, Mind& mind, Random& random) {
  const Box& body = view.own.body;
  if (!wish.ramming) wish.point = view.field->clear_of(wish.point, 3);
  const Vec2 next = follow_route(view, wish.point, mind);
  const double error = view.skill.wobble * random.between(-1, 1);
  // It would only circle a point that is within its tightest turn.
  const Vec2 direct = !wish.ramming && is_within_turn(view, next) ? body.axis : turned(unit(next - body.centre), error);
  const double braking = view.grip * kBraking;
  const double speed = std::max(0.0, view.own.speed());
  const double horizon = 8 + (speed * (kLag + view.skill.reaction)) + (speed * speed / (2 * braking));
  // What lies beyond a tail that it is about to hit does not put it off.
  const bool is_charging = wish.ramming && mind.route.empty();
  const double reach = is_charging ? std::min(horizon, distance(next, body.centre) + (speed * 0.3)) : horizon;

  const Vec2 last = mind.heading;
  double best = -kForever;
  double best_run = 0;
  for (const double offset : kFan) {
    const Vec2 heading = turned(direct, offset);
    const double appeal = (0.25 * dot(heading, last)) - std::abs(offset);
    if (appeal + kClear <= best) continue;
    const double run = free_run(view, heading, reach, wish.ramming);
    const double worth = appeal + (run < reach ? kPartlyClear * run / reach : kClear);
    if (worth <= best) continue;
    best = worth;
    best_run = run;
    mind.heading = heading;
  }
  mind.speed = std::min(wish.speed, turning_speed(view, angle_between(body.axis, mind.heading)));
  if (best_run < reach) {
    const double spare = best_run - kStride - (speed * view.skill.reaction);
    mind.speed =
        best_run <= kStride ? 0 : std::min(mind.speed, std::max(kCrawl, std::sqrt(2 * braking * std::max(0.0, spare))));
  }
}

}  // namespace crossway::game
