// Most walkers, most of the time, have open ground ahead. One who does keeps its velocity for a few metres, and at
// each beat only glances at who is near. Its moves need no test against its ground, since the whole way was tested.

#include <algorithm>
#include <cmath>

#include "crowd/view.hpp"

namespace crossway::crowd {
namespace {

/// Well short of the distance in which it would reach its line.
constexpr float kLongestStroll = 0.7F * kDrift;
constexpr float kMostBeats = 12;
constexpr float kQueueNotice = 4;

/// How far it can go before it would heed an obstacle beside its way.
float open_ground(const Clutter& clutter, const Walker& walker) {
  float open = kFar;
  for (const Block& block : clutter.blocks) {
    const Point between = block.centre - walker.at;
    const float radius = block.half_length + block.half_width + block.rounding + kApart;
    const float ahead = dot(between, walker.wish);
    const bool is_in_way = ahead > -radius && std::abs(cross(walker.wish, between)) < radius;
    open = std::min(open, is_in_way ? ahead - radius - kLookAhead : kFar);
  }
  return open;
}

bool minds_cars(const Scene& scene, const Walker& walker) {
  return scene.has_cars_for(walker) && !is_clear_of_cars(scene, walker);
}

}  // namespace

std::uint8_t beats_of_stroll(const Scene& scene, const Walker& walker) {
  const Way& way = scene.way_of(walker);
  if (way.crossing || walker.aside || minds_cars(scene, walker) || walker.waited > 0) return 0;
  const float x = way.local(walker.at).x;
  const float end = std::min(walker.next ? way.length : walker.goal, scene.tallies[walker.leg.index()].queue_from);
  float metres = std::min(kLongestStroll, end - kQueueNotice - x);
  if (x < 0 || metres <= 0 || has_come_to_crossing(scene, walker, metres + 1)) return 0;
  if (way.clutter != Way::kClear) {
    const Clutter& clutter = scene.ground.clutter(way);
    metres = clutter.passage.narrows.empty() ? std::min(metres, open_ground(clutter, walker)) : 0;
  }
  const float beats = std::floor(std::clamp(metres / (walker.pace * scene.beat), 0.0F, kMostBeats));
  const bool stays_on = std::abs(way.local(walker.at + (walker.velocity * (beats * scene.beat))).y) <= way.reach;
  return stays_on ? static_cast<std::uint8_t>(beats) : 0;
}

bool strolls_on(Scene& scene, std::uint32_t index) {
  Walker& walker = scene.people->walkers[index];
  if (walker.stroll == 0) return false;
  const Tally& theirs = scene.tallies[walker.leg.reversed().index()];
  const bool must_move_over = walker.wary == 0 && theirs.walking + theirs.coming > 0;
  if (--walker.stroll > 0 && (must_move_over || minds_cars(scene, walker) || !glance(scene, index))) walker.stroll = 0;
  return walker.stroll > 0;
}

}  // namespace crossway::crowd
