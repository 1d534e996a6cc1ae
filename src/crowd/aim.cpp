// Where across its leg a walker wants to be. It keeps to its side when others come the other way, leaves room for a
// queue, funnels into a narrower leg, and lines up with the gaps between obstacles.

#include "crowd/aim.hpp"

#include <algorithm>
#include <cmath>

#include "crowd/lines.hpp"

namespace crossway::crowd {
namespace {

constexpr float kNearEnd = 6;
constexpr std::uint8_t kWaryBeats = 12;
/// With fewer than this coming the other way on each metre, a walker may use their side to overtake.
constexpr float kSparse = 0.03F;
/// The part of a pavement that a queue leaves to those who pass.
constexpr float kLeftToPass = 1;
constexpr float kKerbGap = 0.12F;
constexpr int kSlicesAhead = 13;
constexpr int kSlicesBehind = 7;

/// Offsets across a leg.
struct Band {
  float low = 0;
  float high = 0;

  [[nodiscard]] float width() const { return high - low; }
  [[nodiscard]] float nearest(float y) const { return std::max(low, std::min(y, high)); }
  [[nodiscard]] float at(float share) const { return low + (width() * share); }
};

/// A walker's view of its leg.
struct Plan {
  Point local;
  Band usable;  ///< By both directions.
  Band own;
  Band bounds;       ///< For stepping round others.
  float line = 0;    ///< The offset that it makes for...
  float within = 0;  ///< ...within this distance.
};

Tally& touch(Scene& scene, Leg leg) {
  Tally& tally = scene.tallies[leg.index()];
  if (tally.walking + tally.coming + tally.queue == 0) scene.tallied.push_back(leg.index());
  return tally;
}

bool is_queueing(const Scene& scene, const Walker& walker) {
  if (!walker.bound || walker.progress == Progress::LetOn || walker.progress == Progress::OnRoad) return false;
  const float tail = 3.5F + (0.5F * static_cast<float>(scene.tallies[walker.bound.index()].queue));
  return (walker.progress == Progress::Before || distance_to_kerb(scene, walker) < tail) &&
         !may_cross(scene, scene.ground[walker.bound].crossing);
}

float queue_width(const Way& way) { return std::clamp((2 * way.reach) - kLeftToPass, 0.1F, way.reach); }

void leave_room_for_queues(const Scene& scene, const Walker& walker, const Way& way, Plan& plan) {
  const float ours = scene.tallies[walker.leg.index()].queue_from;
  const float theirs = scene.tallies[walker.leg.reversed().index()].queue_from;
  const float taken = std::min(queue_width(way) + kApart, plan.usable.width() - kApart - 0.05F);
  const bool beside_ours = plan.local.x > ours - 3 && walker.waited == 0;
  const bool beside_theirs = way.length - plan.local.x > theirs - 1;
  if (taken <= 0 || beside_ours == beside_theirs) return;
  if (beside_ours) plan.usable.high -= taken;
  if (beside_theirs) plan.usable.low += taken;
}

/// Each direction gets a share of the width by its numbers, and at least one file.
Band own_side(Band usable, const Tally& ours, const Tally& theirs) {
  const float share = static_cast<float>(theirs.walking + 5) / static_cast<float>(ours.walking + theirs.walking + 10);
  return {std::min(usable.high, std::max(usable.at(share) + kRadius, usable.low + kApart) + 0.03F), usable.high};
}

bool meets_others(const Scene& scene, const Walker& walker, float left) {
  const Tally& theirs = scene.tallies[walker.leg.reversed().index()];
  if (theirs.walking + theirs.coming + theirs.queue > 0) return true;
  if (!walker.next || left > kNearEnd) return false;
  const Tally& beyond = scene.tallies[walker.next.reversed().index()];
  return beyond.walking + beyond.coming > 0;
}

/// The lines that stay free for as many slices as any do, starting with `lines`.
Lines lasting(const std::vector<Lines>& slices, Lines lines, int from, int to) {
  const int direction = to > from ? 1 : -1;
  for (int slice = from; slice != to + direction && (lines & slices[slice]) != 0; slice += direction)
    lines &= slices[slice];
  return lines;
}

void narrow_to_gaps(const Passage& passage, const Way& way, Plan& plan) {
  const int here = passage.slice_at(plan.local.x);
  const int end = std::max(here, std::min(here + kSlicesAhead, passage.slice_at(way.length)));
  const Lines gaps =
      lasting(passage.free, lasting(passage.free, ~Lines{0}, here, end), here, std::max(0, here - kSlicesBehind));
  const Band free{offset_of(way, lowest(gaps)), offset_of(way, highest(gaps))};
  plan.usable = {free.nearest(plan.usable.low), free.nearest(plan.usable.high)};
}

/// Returns false if the walker is in a dead end, and must back out.
bool line_up_with_gap(const Passage& passage, const Way& way, Plan& plan) {
  const int here = passage.slice_at(plan.local.x);
  if (passage.free[here] == 0) return true;
  const int line = nearest_line(passage.free[here], line_at(way, plan.local.y));
  const Lines run = run_at(passage.free[here], line);
  if ((run & passage.onward[here]) == 0) return false;
  const int end = std::max(here, std::min(here + kSlicesAhead, passage.slice_at(way.length)));
  const Lines good = lasting(passage.onward, run, here, end);
  const Lines own = good & lines_between(line_at(way, plan.own.low), line_at(way, plan.own.high));
  const int chosen = own != 0 ? nearest_line(own, line) : nearest_line(good, line_at(way, plan.own.low));
  const Lines gap = run_at(good, chosen);
  const Band across{offset_of(way, lowest(gap)), offset_of(way, highest(gap))};
  const float margin = std::min(0.06F, across.width() / 2);
  plan.line = Band{across.low + margin, across.high - margin}.nearest(plan.line);
  plan.own = {across.nearest(plan.own.low), across.nearest(plan.own.high)};
  plan.bounds = {across.nearest(plan.bounds.low), across.nearest(plan.bounds.high)};
  if (has_line(gap, line)) return true;
  int clear = here;
  while (clear < end && has_line(passage.onward[clear + 1], line)) ++clear;
  plan.within = std::clamp(0.7F * Passage::kSlice * static_cast<float>(clear - here), 0.05F, plan.within);
  return true;
}

void funnel(const Scene& scene, const Walker& walker, const Way& way, Plan& plan) {
  const Way& next = scene.ground[walker.next];
  if (next.crossing || next.reach >= way.reach) return;
  const float room = next.reach + (0.5F * std::max(0.0F, way.length - plan.local.x - 0.5F));
  // On the inside of a sharp turn, the next leg comes to the walker.
  const float turn = dot(next.along, way.side);
  const float inside = std::abs(turn) > 0.7F ? next.length * 0.7F : 0;
  const Band mouth{-room - (turn < 0 ? inside : 0), room + (turn > 0 ? inside : 0)};
  plan.own = {mouth.nearest(plan.own.low), mouth.nearest(plan.own.high)};
  plan.bounds = {mouth.nearest(plan.bounds.low), mouth.nearest(plan.bounds.high)};
}

void share_width(const Scene& scene, Walker& walker, const Way& way, Aim::Mode mode, Plan& plan) {
  const Tally& theirs = scene.tallies[walker.leg.reversed().index()];
  if (meets_others(scene, walker, way.length - plan.local.x)) walker.wary = kWaryBeats;
  plan.own = plan.bounds = plan.usable;
  if (mode == Aim::Mode::Queueing) {
    const float width = way.crossing ? (1.15F * way.reach) - kApart + 0.1F : queue_width(way);
    plan.own.low = plan.bounds.low = std::max(plan.usable.low, plan.usable.high - std::max(0.05F, width));
    return;
  }
  if (!way.crossing) leave_room_for_queues(scene, walker, way, plan);
  plan.own = plan.usable;
  if (walker.wary == 0) return;
  --walker.wary;
  plan.own = own_side(plan.usable, scene.tallies[walker.leg.index()], theirs);
  const bool sparse = static_cast<float>(theirs.walking + theirs.coming + 1) < kSparse * way.length && walker.held == 0;
  if (!sparse) plan.bounds.low = plan.own.low;
}

/// Off a crossing, or round the end of a leg: to a point that both it and the next leg hold.
Point way_on(const Scene& scene, const Walker& walker, const Way& way) {
  const Way& next = scene.ground[walker.next];
  if (way.crossing && !next.crossing) {
    const Point nearest = next.place({std::clamp(next.local(walker.at).x + 0.5F, 0.0F, next.length), 0});
    const Point local = way.local(nearest);
    if (std::abs(local.y) < way.reach && local.x > way.kerbs.far && local.x < way.kerbs.front) return nearest;
  }
  return next.origin;
}

}  // namespace

void clear_tallies(Scene& scene) {
  for (const std::uint32_t leg : scene.tallied) scene.tallies[leg] = {};
  scene.tallied.clear();
  std::ranges::fill(scene.turns, Turns{});
}

void tally(Scene& scene, const Walker& walker) {
  const Way& way = scene.way_of(walker);
  const float x = way.local(walker.at).x;
  if (way.clutter != Way::kClear) tally_turn(scene, walker, x);
  if (walker.stay > 0) return;
  Tally& own = touch(scene, walker.leg);
  ++own.walking;
  if (walker.next && way.length - x < kNearEnd) ++touch(scene, walker.next).coming;
  if (!walker.standing || !walker.bound) return;
  own.queue_from = std::min(own.queue_from, x);
  ++touch(scene, walker.bound).queue;
}

Aim take_aim(Scene& scene, Walker& walker) {
  const Way& way = scene.way_of(walker);
  if (walker.stay > 0) return {.mode = Aim::Mode::Staying, .heading = way.along};
  Aim aim{.mode = is_queueing(scene, walker) ? Aim::Mode::Queueing : Aim::Mode::Walking, .speed = walker.pace};
  Plan plan{.local = way.local(walker.at), .usable = {-way.reach, way.reach}};
  const Passage* passage = way.clutter == Way::kClear ? nullptr : &scene.ground.clutter(way).passage;
  if (passage) aim.stop = take_turn(scene, walker, plan.local.x);
  if (aim.stop != kFar) passage = nullptr;
  if (passage) narrow_to_gaps(*passage, way, plan);
  share_width(scene, walker, way, aim.mode, plan);
  if (walker.next && !way.crossing) funnel(scene, walker, way, plan);

  // A walker drifts to a line of its own while it has the room, and makes for its side with a will.
  const float y = plan.local.y;
  const bool in_place = std::abs(plan.own.nearest(y) - y) < 0.03F;
  plan.line = plan.own.at(walker.line);
  plan.within = 6;
  if (in_place && walker.held > 0) plan.line = y;
  if (!in_place) {
    plan.line = plan.own.nearest(y + std::clamp(plan.line - y, -0.1F, 0.1F) + (plan.own.nearest(y) - y));
    plan.within = std::max(walker.held > 0 ? 0.5F : 1.2F, std::abs(plan.line - y));
  }
  if (walker.progress == Progress::Before && aim.mode == Aim::Mode::Queueing) {
    plan.within = std::max(0.0F, way.kerbs.near - kKerbGap - plan.local.x);
    plan.line = plan.own.nearest(y + std::clamp(plan.own.at(walker.line) - y, -plan.within, plan.within));
    aim.stop = std::min(aim.stop, norm({plan.within, plan.line - y}));
  }
  const bool onward = !passage || line_up_with_gap(*passage, way, plan);
  aim.heading = onward ? way.turned(unit({plan.within, plan.line - y}, {1, 0})) : -way.along;
  aim.near_room = std::max(0.0F, plan.bounds.high - y);
  aim.far_room = std::max(0.0F, y - plan.bounds.low);
  aim.astray = walker.wary > 0 && y < plan.own.low - kRadius;

  if (walker.next && (walker.progress == Progress::Past || (!way.crossing && plan.local.x > way.length + 0.3F))) {
    aim.heading = unit(way_on(scene, walker, way) - walker.at, way.along);
    aim.far_room = std::max(0.0F, y + way.reach);
    aim.astray = false;
  }
  if (walker.progress == Progress::OnRoad) aim.speed *= is_held_by_signal(scene, way.crossing) ? kHurry : 1.05F;
  return aim;
}

}  // namespace crossway::crowd
