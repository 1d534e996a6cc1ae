// What a computer driver sets out to do.

#include <algorithm>
#include <cmath>

#include "game/bearings.hpp"
#include "game/computer/view.hpp"

namespace crossway::game {
namespace {

using Aim = Mind::Aim;

/// A chase is given up after about this long.
constexpr double kChaseSeconds = 9;
constexpr double kDuelDistance = 40;
constexpr double kGuardSeconds = 1;
/// A threat is within this cosine of straight behind, and points as nearly at the tail.
constexpr double kThreatening = 0.7;
constexpr double kLoyalty = 18;
constexpr double kRoamingDistance = 70;
constexpr double kArrived = 10;
constexpr int kGoalsTried = 24;

/// Until one car would hit the other's tail, if both went on as they are.
double seconds_to_hit(const Seen& striker, const Seen& target) {
  const Vec2 gap = target.tail() - striker.nose();
  const Vec2 way = unit(target.body.centre - striker.body.centre);
  const double closing = dot(striker.velocity - target.velocity, way);
  if (dot(way, target.body.axis) < kThreatening || dot(way, striker.body.axis) < kThreatening || closing <= 0)
    return kForever;
  return norm(gap) / closing;
}

const Seen* threat_to(const View& view) {
  const Seen* threat = nullptr;
  double soonest = view.skill.vigilance;
  // With a hit of its own at hand, it takes that first.
  for (const Seen& rival : view.rivals) {
    if (rival.fair_game) soonest = std::min(soonest, seconds_to_hit(view.own, rival));
  }
  for (const Seen& rival : view.rivals) {
    const double seconds = seconds_to_hit(rival, view.own);
    if (rival.safe || seconds >= soonest) continue;
    soonest = seconds;
    threat = &rival;
  }
  return threat;
}

/// In metres of driving. A tail that is turned this way is nearer. One that is hunted, or on the hunt, is further.
double cost_of(const View& view, const Seen& rival) {
  const Vec2 way = unit(rival.body.centre - view.own.body.centre);
  return distance(rival.tail(), view.own.nose()) + (14 * (1 - dot(way, rival.body.axis))) +
         (10 * (1 - dot(way, view.own.body.axis))) + (10 * rival.hunters) + (rival.chasing ? 40 : 0);
}

const Seen* best_quarry(const View& view, CarId present) {
  const Seen* best = nullptr;
  double least = kForever;
  for (const Seen& rival : view.rivals) {
    const double cost = cost_of(view, rival) - (rival.car == present ? kLoyalty : 0);
    if (!rival.fair_game || cost >= least) continue;
    least = cost;
    best = &rival;
  }
  return best;
}

/// Somewhere ahead over open ground, and not far from the middle of things.
Vec2 goal_of_roaming(const View& view, Random& random) {
  const std::span<const Vec2> spots = view.field->spots();
  const Box& body = view.own.body;
  Vec2 goal;
  double least = kForever;
  for (int i = 0; i < kGoalsTried; ++i) {
    const Vec2 spot = spots[random.bits() % spots.size()];
    const double cost = (0.5 * std::abs(distance(spot, body.centre) - kRoamingDistance)) -
                        (20 * dot(unit(spot - body.centre), body.axis)) + (0.6 * distance(spot, view.field->middle())) +
                        (view.field->is_open(body.centre, spot, 3) ? 0 : 40);
    if (cost < least) goal = spot;
    least = std::min(least, cost);
  }
  return goal;
}

void roam(const View& view, Mind& mind, double seconds, Random& random) {
  mind.aim = Aim::Roam;
  mind.quarry = {};
  mind.aim_for = seconds;
  mind.goal = goal_of_roaming(view, random);
  mind.route_for = 0;
}

/// It turns its flank, and then its nose, to the threat. If there is no room on that side, it breaks the other way.
void guard(const View& view, const Seen& threat, Mind& mind) {
  constexpr double kBreak = 1;
  constexpr double kReach = 18;
  const Box& body = view.own.body;
  const double side = cross(body.axis, threat.body.centre - body.centre) >= 0 ? 1 : -1;
  const auto place = [&](double way) { return body.centre + (turned(body.axis, way * kBreak) * kReach); };
  mind.goal = place(view.field->is_open(body.centre, place(side), 2) ? side : -side);
  mind.aim = Aim::Guard;
  mind.quarry = threat.car;
  mind.aim_for = kGuardSeconds;
}

/// How fast a chase uses up the driver's patience. Two cars that chase each other go round and round, until the less
/// dogged breaks away. A car that is only driving about will be caught in the end.
double tedium_of(const View& view, const Seen& quarry) {
  if (quarry.after_this_one && distance(quarry.body.centre, view.own.body.centre) < kDuelDistance)
    return 1 + (view.skill.rest / 5);
  return quarry.chasing ? 1 : 0.2;
}

}  // namespace

void choose_aim(const View& view, Mind& mind, Random& random) {
  if (mind.aim == Aim::Guard && mind.aim_for > 0) return;
  if (const Seen* threat = view.own.safe ? nullptr : threat_to(view)) {
    guard(view, *threat, mind);
    return;
  }
  if (mind.aim == Aim::Roam && mind.aim_for > 0) {
    if (distance(mind.goal, view.own.body.centre) < kArrived) roam(view, mind, mind.aim_for, random);
    return;
  }
  const Seen* present = mind.aim == Aim::Chase ? view.find(mind.quarry) : nullptr;
  const Seen* quarry = best_quarry(view, mind.quarry);
  if (present) mind.aim_for -= (tedium_of(view, *present) - 1) * view.skill.reaction;
  const bool tired = present != nullptr && mind.aim_for <= 0 && seconds_to_hit(view.own, *present) > 4;
  if (!quarry || tired || (present && !present->fair_game)) {
    roam(view, mind, view.skill.rest * random.between(0.7, 1.3) * (tired ? 1 : 0.5), random);
    return;
  }
  if (!present) mind.aim_for = kChaseSeconds * random.between(0.7, 1.3);
  mind.aim = Aim::Chase;
  mind.quarry = quarry->car;
}

}  // namespace crossway::game
