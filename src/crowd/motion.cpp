// The hard constraint. Walkers move one at a time, each only as far as it touches nobody and stays on its ground, so
// that whatever steering asks for, there is never an overlap to undo.

#include <algorithm>
#include <cmath>

#include "crowd/scene.hpp"

namespace crossway::crowd {
namespace {

constexpr float kTurnRate = 4;  ///< Radians a second.
/// Kept from the road and from vehicles' bands, on top of a walker's radius.
constexpr float kToeRoom = 0.03F;
constexpr float kGraze = 2e-4F;

/// The part of a crossing's length that is open to a walker who is at `x`.
Passage::Stretch open_stretch(const Scene& scene, const Walker& walker, const Way& way, float x) {
  const Kerbs& kerbs = way.kerbs;
  if (walker.progress == Progress::Before) return {kerbs.back, std::max(x, kerbs.near - kToeRoom)};
  if (walker.progress == Progress::Past) return {std::min(x, kerbs.far + kToeRoom), kerbs.front};
  Passage::Stretch open{kerbs.back, kerbs.front};
  if (walker.progress == Progress::OnRoad) open.from = walker.stalled > 3 ? std::min(x, kerbs.near + kToeRoom) : x;
  for (const Span band : (*scene.crossings)[way.crossing].taken) {
    const auto from = static_cast<float>(walker.leg.backward ? way.length - band.to : band.from);
    const auto to = static_cast<float>(walker.leg.backward ? way.length - band.from : band.to);
    if (2 * x < from + to) {
      open.to = std::min(open.to, std::max(x, from - kRadius - kToeRoom));
    } else {
      open.from = std::max(open.from, std::min(x, to + kRadius + kToeRoom));
    }
  }
  return open;
}

Point within_shape(const Scene& scene, const Walker& walker, const Way& way, Point target) {
  const Point local = way.local(target);
  if (way.crossing) {
    const Passage::Stretch open = open_stretch(scene, walker, way, way.local(walker.at).x);
    const Point nearest{std::max(open.from, std::min(local.x, open.to)), std::clamp(local.y, -way.reach, way.reach)};
    return nearest == local ? target : way.place(nearest);
  }
  if (way.holds(local)) return target;
  const Point spine{std::clamp(local.x, 0.0F, way.length), 0};
  return way.place(spine + (unit(local - spine, {}) * way.reach));
}

/// The roads of other crossings are walls to all but those who are on their way over their own.
std::span<const Block> blocks_for(const Scene& scene, const Walker& walker, const Way& way) {
  const Clutter& clutter = scene.ground.clutter(way);
  const bool crossing = walker.progress != Progress::Elsewhere && walker.progress != Progress::Before;
  return std::span(clutter.blocks).first(crossing ? clutter.solid : clutter.blocks.size());
}

bool is_near(const Block& block, Point point) {
  return square(point - block.centre) < square(block.half_length + block.half_width + block.rounding + kApart);
}

bool goes_into(const Block& block, Point from, Point to) {
  if (!is_near(block, to)) return false;
  const float clearance = block.edge_near(to).clearance;
  return clearance < -0.001F && clearance < block.edge_near(from).clearance;
}

struct Touch {
  float share = 1;  ///< Of the move that can be made.
  Point towards;
  std::uint32_t other = 0;
};

Touch first_touch(const Scene& scene, std::uint32_t index, Point move) {
  const std::vector<Walker>& walkers = scene.people->walkers;
  const Walker& walker = walkers[index];
  const float length = square(move);
  Touch first;
  for (std::uint32_t i = scene.contacts.starts[index]; i < scene.contacts.starts[index + 1]; ++i) {
    const std::uint32_t other = scene.contacts.others[i];
    const Point between = walkers[other].at - walker.at;
    const float closing = dot(between, move);
    const float beyond = square(between) - square(kApart);
    // The square of the least distance on the way, less that of touching.
    if (beyond - (2 * std::max(closing, 0.0F)) > 0 || closing <= 0) continue;
    const float root = square(closing) - (length * beyond);
    if (root <= 0 || std::abs(walkers[other].z - walker.z) > kStorey) continue;
    // Sliding along someone must not be stopped by rounding.
    if (square(between) - (square(closing) / length) > square(kApart - kGraze)) continue;
    const float share = std::max(0.0F, (closing - std::sqrt(root)) / length);
    if (share < first.share || (share == first.share && other < first.other))
      first = {.share = share, .towards = between - (move * share), .other = other};
  }
  return first;
}

/// Where a walker gets to, sliding along the first person that it touches.
Point allowed_end(const Scene& scene, std::uint32_t index, Point end) {
  const Walker& walker = scene.people->walkers[index];
  const Point move = end - walker.at;
  const Touch touch = first_touch(scene, index, move);
  if (touch.share >= 1) return end;
  const Point normal = unit(touch.towards, {});
  const Point slide = confine(scene, walker, end - (normal * (dot(move, normal) * (1 - touch.share)))) - walker.at;
  const float slid = first_touch(scene, index, slide).share;
  const Point best = square(slide * slid) > square(move * touch.share) ? slide * slid : move * touch.share;
  // Part of a move may cut the corner of an obstacle.
  const Point reached = walker.at + best;
  return square(best) > 1e-8F && confine(scene, walker, reached) == reached ? reached : walker.at;
}

void turn(Walker& walker, float most) {
  if (dot(walker.facing, walker.look) > 1 - (square(most) / 2)) {
    walker.facing = walker.look;
    return;
  }
  const float towards = cross(walker.facing, walker.look) > 0 ? -most : most;
  walker.facing = unit(walker.facing + (right_of(walker.facing) * towards), walker.look);
}

void move(Scene& scene, std::uint32_t index) {
  Walker& walker = scene.people->walkers[index];
  const Point target = walker.at + (walker.velocity * scene.sub_step);
  const Way* way = &scene.way_of(walker);
  Point end = target;
  if (way->crossing || way->clutter != Way::kClear || !way->holds(way->local(target))) {
    if (!way->crossing && !way->holds(way->local(target)) && spill_over(scene, walker, target))
      way = &scene.way_of(walker);
    end = confine(scene, walker, target);
  }
  end = allowed_end(scene, index, end);
  const float distance = norm(end - walker.at);
  walker.at = end;
  walker.travelled += distance;
  if (way->slope != 0 || walker.z != way->z)
    walker.z += std::clamp(way->height_at(way->local(end).x) - walker.z, -distance, distance);
  if (way->crossing) note_progress(scene, walker);
}

}  // namespace

Point confine(const Scene& scene, const Walker& walker, Point target) {
  const Way& way = scene.way_of(walker);
  Point end = within_shape(scene, walker, way, target);
  if (way.clutter != Way::kClear) {
    const std::span<const Block> blocks = blocks_for(scene, walker, way);
    const auto is_entered = [&](const Block& block) { return goes_into(block, walker.at, end); };
    if (const auto block = std::ranges::find_if(blocks, is_entered); block != blocks.end()) {
      const Block::Edge edge = block->edge_near(end);
      const float depth = std::min(0.0F, block->edge_near(walker.at).clearance) - edge.clearance;
      end = within_shape(scene, walker, way, end + (edge.outward * (depth + kGraze)));
      if (std::ranges::any_of(blocks, is_entered)) return walker.at;
    }
  }
  // Contacts are found for moves no longer than those asked for.
  return square(end - walker.at) <= (1.02F * square(target - walker.at)) + 1e-6F ? end : walker.at;
}

void move_walkers(Scene& scene, bool first_of_tick) {
  std::vector<Walker>& walkers = scene.people->walkers;
  const float most_turn = kTurnRate * scene.sub_step;
  for (std::uint32_t i = 0; i < walkers.size(); ++i) {
    Walker& walker = walkers[i];
    if (first_of_tick) walker.travelled = 0;
    if (walker.progress != Progress::Elsewhere) heed_kerb(scene, walker);
    if (walker.velocity != Point{}) move(scene, i);
    turn(walker, most_turn);
  }
}

}  // namespace crossway::crowd
