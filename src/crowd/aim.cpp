#include "crowd/aim.hpp"

#include <algorithm>
#include <cmath>

#include "crowd/width.hpp"

namespace crossway::crowd {
namespace {

constexpr float kKerbGap = 0.12F;
constexpr float kRetreatAfter = 5;
/// One who is nearer than this to a narrow, out of turn, is in the way of those who come out.
constexpr float kTooNear = kStandOff - 0.4F;
constexpr std::uint32_t kMostJammed = 2;

/// It has come to a crossing, or to the tail of its queue, and may not cross or could not get off on the far side.
bool is_queueing(const Scene& scene, const Walker& walker) {
  return has_come_to_crossing(scene, walker) && (!may_cross(scene, scene.ground[walker.bound].crossing) ||
                                                 scene.tallies[walker.bound.index()].jammed > kMostJammed);
}

/// Obstacles beyond a turn, a walker's goal or a narrow that it must wait for do not concern it yet.
float sight_of(const Scene& scene, const Walker& walker, const Way& way, float x, float narrow) {
  float end = walker.next ? way.length : walker.goal;
  if (walker.next && dot(scene.ground[walker.next].along, way.along) > 0.8F) end += way.reach;
  return std::min(end, x + std::min(kLookAhead, narrow - 0.8F));
}

/// Returns the distance to a place of the walker's own at the kerb.
float make_for_kerb(const Walker& walker, const Way& way, Plan& plan) {
  const float y = plan.local.y;
  plan.within = std::max(0.0F, way.kerbs.near - kKerbGap - plan.local.x);
  plan.line = plan.own.nearest(y + std::clamp(plan.own.at(walker.line) - y, -plan.within, plan.within));
  return norm({plan.within, plan.line - y});
}

/// Whether no obstacle of a leg stands on the straight line between two points.
bool is_clear_between(const Scene& scene, Leg leg, Point from, Point to) {
  const Clutter* clutter = scene.clutter_on(leg);
  if (clutter == nullptr) return true;
  const int steps = 1 + static_cast<int>(norm(to - from) / Passage::kSlice);
  for (int step = 1; step <= steps; ++step) {
    const Point point = from + ((to - from) * (static_cast<float>(step) / static_cast<float>(steps)));
    if (std::ranges::any_of(std::span(clutter->blocks).first(clutter->solid),
                            [&](const Block& block) { return block.edge_near(point).clearance < -0.01F; })) {
      return false;
    }
  }
  return true;
}

/// Off a crossing, or round the end of a leg: to a point that both it and the next leg hold.
Point way_on(const Scene& scene, const Walker& walker, const Way& way) {
  const Way& next = scene.ground[walker.next];
  if (way.crossing && !next.crossing) {
    const float x = std::clamp(next.local(walker.at).x + 0.5F, 0.0F, next.length);
    for (const float y : {next.reach * (0.3F + (0.5F * walker.line)), 0.0F, -0.6F * next.reach}) {
      const Point point = next.place({x, y});
      const Point local = way.local(point);
      const bool on_landing = std::abs(local.y) < way.reach && local.x > way.kerbs.far && local.x < way.kerbs.front;
      if (on_landing && is_clear_between(scene, walker.leg, walker.at, point)) return point;
    }
  }
  return next.origin;
}

/// It has turned a corner on the outside, and goes round to stay clear of those on the inside.
bool is_rounding_corner(const Scene& scene, const Walker& walker, const Way& way, Point local) {
  return local.x < -0.05F && !way.crossing && walker.wary > 0 && walker.previous &&
         dot(way.side, scene.ground[walker.previous].along) > 0.4F && norm(local) < way.reach + 0.01F;
}

/// It is stuck in the other direction's last file, and its own side is full.
bool must_retreat(const Scene& scene, const Walker& walker, const Way& way, Point local, Band width) {
  if (walker.stalled <= kRetreatAfter || walker.wary == 0 || way.crossing || walker.in_narrow) return false;
  if (local.x <= 0 || local.y >= width.low + kApart - 0.02F || width.width() <= kApart + 0.05F) return false;
  const Point beside = way.place({local.x, width.low + kApart + 0.15F});
  const Point corner{kApart, kApart};
  bool taken = false;
  scene.grid.scan(beside - corner, beside + corner, [&](std::span<const Grid::Entry> entries) {
    taken = taken || std::ranges::any_of(entries, [&](const Grid::Entry& entry) {
              return square(entry.at - beside) < square(kApart) && dot(entry.at - walker.at, way.side) > 0.05F;
            });
  });
  return taken;
}

/// Changes the aim of a walker who cannot simply go along its leg.
void divert(const Scene& scene, const Walker& walker, const Way& way, Point local, Band width, Aim& aim) {
  if (walker.aside) {
    aim.heading = unit(scene.ground[walker.aside].origin - walker.at, aim.heading);
    aim.near_room = aim.far_room = way.reach;
    aim.stop = kFar;
  } else if (must_retreat(scene, walker, way, local, width)) {
    // Going back with the other direction keeps the way out of a jam open.
    aim = {.heading = way.turned(unit({-0.7F, width.low - local.y}, {})), .speed = walker.pace, .astray = true};
  } else if (is_rounding_corner(scene, walker, way, local)) {
    const Point round = way.turned(unit({local.y, -local.x}, {1, 0}));
    aim.heading = unit(round + (way.along * 0.3F), round);
    aim.astray = false;
  } else if (walker.next && (way.crossing ? walker.progress == Progress::Past : local.x > way.length + 0.3F)) {
    aim.heading = unit(way_on(scene, walker, way) - walker.at, way.along);
    aim.far_room = std::max(0.0F, local.y + way.reach);
    aim.astray = false;
  }
}

}  // namespace

bool has_come_to_crossing(const Scene& scene, const Walker& walker, float further) {
  if (!walker.bound || (walker.progress != Progress::Elsewhere && walker.progress != Progress::Before)) return false;
  const float tail = 3.5F + (0.5F * static_cast<float>(scene.tallies[walker.bound.index()].queue));
  return walker.progress == Progress::Before || distance_to_kerb(scene, walker) < tail + further;
}

Aim take_aim(Scene& scene, Walker& walker, bool must_queue) {
  const Way& way = scene.way_of(walker);
  if (walker.stay > 0) return {.mode = Aim::Mode::Staying, .heading = way.along};
  Aim aim{.mode = must_queue || is_queueing(scene, walker) ? Aim::Mode::Queueing : Aim::Mode::Walking,
          .speed = walker.pace};
  if (walker.progress == Progress::OnRoad) aim.speed *= is_held_by_signal(scene, way.crossing) ? kHurry : 1.05F;

  Plan plan{.local = way.local(walker.at), .usable = {-way.reach, way.reach}};
  const float narrow = scene.turns.empty() && !walker.in_narrow ? kFar : take_turn(scene, walker, plan.local.x);
  aim.stop = std::max(0.0F, narrow - kStandOff);
  const Clutter* clutter = scene.clutter_on(walker.leg);
  if (clutter) {
    plan.sight = sight_of(scene, walker, way, plan.local.x, narrow);
    narrow_to_gaps(clutter->passage, way, plan);
  }
  if (walker.next && !way.crossing) funnel(scene, walker, way, plan);
  const Band width = plan.usable;
  share_width(scene, walker, way, aim.mode, plan);
  choose_line(walker, plan);
  if (walker.progress == Progress::Before && aim.mode == Aim::Mode::Queueing)
    aim.stop = std::min(aim.stop, make_for_kerb(walker, way, plan));
  const bool onward = clutter == nullptr || line_up_with_gap(clutter->passage, way, plan);

  const float y = plan.local.y;
  aim.heading = onward ? way.turned(unit({plan.within, plan.line - y}, {1, 0})) : -way.along;
  aim.with_queue = plan.with_queue;
  aim.near_room = std::max(0.0F, plan.bounds.high - y);
  aim.far_room = std::max(0.0F, y - plan.bounds.low);
  aim.astray = walker.wary > 0 && !plan.overtakes && y < plan.own.low - kRadius;
  aim.settled = onward && plan.within == kDrift && y > plan.own.low - 0.03F && narrow == kFar;
  divert(scene, walker, way, plan.local, width, aim);
  if (narrow < kTooNear && aim.mode == Aim::Mode::Walking && !way.crossing && !walker.aside)
    aim = {.heading = -way.along, .speed = walker.pace / 2, .near_room = way.reach - y, .backs_off = true};
  return aim;
}

}  // namespace crossway::crowd
