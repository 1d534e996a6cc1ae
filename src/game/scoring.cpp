#include "game/scoring.hpp"

#include <algorithm>
#include <cmath>

namespace crossway::game {
namespace {

/// Metres of each end that count as that end. Bodies sink into each other by part of this before a contact is found.
constexpr double kEndDepth = 0.7;
/// The cosine of 60°: cars that head further apart than that meet side on, or head-on.
constexpr double kAligned = 0.5;
constexpr double kSoftest = 1;
constexpr int kPointsForAHit = 10;
constexpr double kPointsForAMetreASecond = 3.6;

/// `way` is 1 for the front and -1 for the rear.
bool is_at_end(const Box& body, Vec2 point, double way) {
  return way * dot(point - body.centre, body.axis) >= body.half_length - std::min(kEndDepth, body.half_length / 2);
}

}  // namespace

Verdict judge(const Collision& collision) {
  const Party& striker = collision.striker;
  const Party& target = collision.target;
  if (collision.phase != Phase::Playing) return {Ruling::OutsideRound};
  if (striker.safe || target.safe) return {Ruling::Safe};
  if (collision.same_shove) return {Ruling::SameShove};
  if (!is_at_end(striker.body, collision.point, 1)) return {Ruling::NotWithFront};
  const double alignment = dot(striker.body.axis, target.body.axis);
  if (alignment < -kAligned && is_at_end(target.body, collision.point, 1)) return {Ruling::HeadOn};
  if (alignment < kAligned || !is_at_end(target.body, collision.point, -1)) return {Ruling::Side};

  const double advance = dot(striker.velocity, striker.body.axis);
  if (-dot(target.velocity, target.body.axis) > std::max(0.0, advance)) return {Ruling::ReversedInto};
  // Neither the target's reversing nor a swerve into its flank makes a hit harder. The speed across the faces that
  // touch says less: it is small for a glancing blow, but also for a low nose that wedges under a high tail.
  const double from_behind = dot(striker.velocity - target.velocity, target.body.axis);
  const double hardness = std::min({2 * collision.closing_speed, advance, from_behind});
  if (hardness < kSoftest) return {Ruling::TooSoft};
  return {Ruling::Scores, kPointsForAHit + static_cast<int>(std::lround(hardness * kPointsForAMetreASecond))};
}

}  // namespace crossway::game
