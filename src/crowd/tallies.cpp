#include <algorithm>

#include "crowd/aim.hpp"

namespace crossway::crowd {
namespace {

Tally& touch(Scene& scene, Leg leg) {
  Tally& tally = scene.tallies[leg.index()];
  if (tally.walking + tally.coming + tally.queue == 0) scene.tallied.push_back(leg.index());
  return tally;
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
  if (!scene.turns.empty()) tally_turn(scene, walker, x);
  if (walker.stay > 0) return;
  Tally& own = touch(scene, walker.leg);
  ++own.walking;
  own.stretches |= std::uint64_t{1} << stretch_at(way, x);
  if (walker.progress == Progress::OnRoad && walker.stalled > 3 && x > way.kerbs.far - 2) ++own.jammed;
  if (walker.next && way.length - x < kNearEnd) ++touch(scene, walker.next).coming;
  const bool blocked = walker.heed == Heed::Blocked;
  if (!walker.standing || (!walker.bound && !blocked)) return;
  own.queue_from = std::min(own.queue_from, x);
  if (!blocked) ++touch(scene, walker.bound).queue;
}

}  // namespace crossway::crowd
