// A walker keeps to its side when others come the other way, leaves room for a queue, and funnels into a narrower leg.

#include "crowd/width.hpp"

#include <cmath>

#include "crowd/lines.hpp"

namespace crossway::crowd {
namespace {

constexpr std::uint8_t kWaryBeats = 12;
/// A walker may overtake on the other side if that is clear for this far.
constexpr float kClearToOvertake = 10;
/// The part of a pavement that a queue leaves to those who pass.
constexpr float kLeftToPass = 1;
/// Where there is no room for a third file, those who are going past wait with a queue that is longer than this.
constexpr float kLongestPassed = 4;

float queue_width(const Way& way) { return std::min(std::max((2 * way.reach) - kLeftToPass, 0.1F), way.reach); }

void leave_room_for_queues(const Scene& scene, const Walker& walker, const Way& way, Plan& plan) {
  const float ours = scene.tallies[walker.leg.index()].queue_from;
  const float theirs = scene.tallies[walker.leg.reversed().index()].queue_from;
  const float taken = std::min(queue_width(way) + kApart, plan.usable.width() - kApart - 0.05F);
  const bool beside_ours = plan.local.x > ours - 3 && walker.waited == 0;
  const bool beside_theirs = way.length - plan.local.x > theirs - 1;
  plan.with_queue =
      beside_ours && plan.usable.width() < kLeftToPass && ours < way.length - kLongestPassed && walker.wary > 0;
  if (taken <= 0 || beside_ours == beside_theirs || plan.usable.width() < kLeftToPass) return;
  if (beside_ours) plan.usable.high -= taken;
  if (beside_theirs) plan.usable.low += taken;
  plan.middle = plan.usable.at(0.5F);
}

/// Each direction gets at least one file, and away from the ends of a leg a share of the width by its numbers.
Band own_side(const Plan& plan, const Way& way, const Tally& ours, const Tally& theirs) {
  const float share = static_cast<float>(theirs.walking + 5) / static_cast<float>(ours.walking + theirs.walking + 10);
  const float weight = std::clamp((std::min(plan.local.x, way.length - plan.local.x) - 3) / 10, 0.0F, 1.0F);
  const float divide = plan.middle + ((share - 0.5F) * weight * plan.usable.width());
  return {std::min(plan.usable.high, std::max(divide + kRadius, plan.usable.low + kApart) + 0.03F), plan.usable.high};
}

bool meets_others(const Scene& scene, const Walker& walker, float left) {
  const Tally& theirs = scene.tallies[walker.leg.reversed().index()];
  if (theirs.walking + theirs.coming + theirs.queue > 0) return true;
  if (!walker.next || left > kNearEnd) return false;
  const Tally& beyond = scene.tallies[walker.next.reversed().index()];
  return beyond.walking + beyond.coming > 0;
}

}  // namespace

void funnel(const Scene& scene, const Walker& walker, const Way& way, Plan& plan) {
  const Way& next = scene.ground[walker.next];
  if (next.crossing || next.reach >= way.reach) return;
  const float room = next.reach + (0.5F * std::max(0.0F, way.length - plan.local.x - 0.5F));
  // On the inside of a sharp turn, the next leg comes to the walker.
  const float turn = dot(next.along, way.side);
  const float inside = std::abs(turn) > 0.7F ? next.length * 0.7F : 0;
  const Band mouth{-room - (turn < 0 ? inside : 0), room + (turn > 0 ? inside : 0)};
  plan.middle = mouth.nearest(plan.middle);
  plan.usable = {mouth.nearest(plan.usable.low), mouth.nearest(plan.usable.high)};
}

void share_width(const Scene& scene, Walker& walker, const Way& way, Aim::Mode mode, Plan& plan) {
  const Tally& theirs = scene.tallies[walker.leg.reversed().index()];
  if (meets_others(scene, walker, way.length - plan.local.x)) walker.wary = kWaryBeats;
  plan.own = plan.bounds = plan.usable;
  if (mode == Aim::Mode::Queueing) {
    // Nearly half of a landing is left to those who come over.
    const float width = way.crossing ? (1.15F * way.reach) - kApart + 0.1F : queue_width(way);
    plan.own.low = plan.bounds.low = std::max(plan.usable.low, plan.usable.high - std::max(0.05F, width));
    return;
  }
  if (!way.crossing) leave_room_for_queues(scene, walker, way, plan);
  plan.own = plan.usable;
  if (walker.wary == 0) return;
  --walker.wary;
  plan.own = own_side(plan, way, scene.tallies[walker.leg.index()], theirs);
  const float left = way.length - plan.local.x;
  plan.overtakes =
      left > kClearToOvertake && !way.crossing && !is_halted(walker) &&
      scene.tallies[walker.leg.index()].queue_from == kFar &&
      (theirs.stretches & lines_between(stretch_at(way, left - kClearToOvertake), stretch_at(way, left + 1))) == 0;
  if (!plan.overtakes) plan.bounds.low = plan.own.low;
}

/// A walker drifts to a line of its own while it has the room, and makes for its side with a will.
void choose_line(const Walker& walker, Plan& plan) {
  const float y = plan.local.y;
  const float nearest = plan.own.nearest(y);
  const float liked = plan.own.at(walker.line);
  if (std::abs(nearest - y) < 0.03F || (plan.overtakes && y < nearest && y >= plan.bounds.low)) {
    plan.line = walker.held > 0 ? y : liked;
    plan.within = kDrift;
    return;
  }
  plan.line = plan.own.nearest(nearest + std::clamp(liked - y, -0.1F, 0.1F));
  plan.within = std::max(walker.held > 0 ? 0.5F : 1.2F, std::abs(plan.line - y));
}

}  // namespace crossway::crowd
