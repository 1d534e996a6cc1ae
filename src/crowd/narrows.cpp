// Where an obstacle leaves room for only one, the two directions take turns.

#include <algorithm>
#include <optional>

#include "crowd/aim.hpp"

namespace crossway::crowd {
namespace {

/// From this near, a walker may take its turn.
constexpr float kApproach = kStandOff + 0.6F;
constexpr float kRunOut = 0.3F;
/// One who finds itself further than this into a narrow goes on, whoever has the turn.
constexpr float kNoReturn = 1;
/// The seconds for which one direction may keep the other waiting.
constexpr float kLongestTurn = 15;

struct Mouth {
  std::uint32_t index = 0;
  float distance = 0;
};

/// Of the narrow that a walker is in, or the next on its leg or the one after.
std::optional<Mouth> mouth_ahead(const Scene& scene, const Walker& walker, float x) {
  for (const Leg leg : {walker.leg, walker.next}) {
    if (!leg) break;
    const Way& way = scene.ground[leg];
    if (const Clutter* clutter = scene.clutter_on(leg)) {
      for (std::size_t i = 0; i < clutter->mouths.size(); ++i) {
        const Passage::Stretch narrow = clutter->passage.narrows[i];
        if (!walker.next && narrow.from > walker.goal) break;
        if (x < narrow.to + kRunOut) return Mouth{clutter->mouths[i], narrow.from - x};
      }
    }
    x -= way.length;
  }
  return std::nullopt;
}

}  // namespace

void tally_turn(Scene& scene, const Walker& walker, float x) {
  const auto mouth = mouth_ahead(scene, walker, x);
  if (!mouth || mouth->distance > kApproach || walker.standing) return;
  Turns& turns = scene.turns[mouth->index];
  if (walker.in_narrow) {
    ++turns.inside;
    turns.lasted = std::max(turns.lasted, walker.turn_lasted);
  } else {
    turns.waited = std::max(turns.waited, walker.stalled);
  }
}

float take_turn(Scene& scene, Walker& walker, float x) {
  const auto mouth = mouth_ahead(scene, walker, x);
  if (!mouth || mouth->distance > kApproach) {
    walker.in_narrow = false;
    return mouth ? mouth->distance : kFar;
  }
  if (walker.in_narrow) {
    walker.turn_lasted += scene.beat;
    return kFar;
  }
  Turns& ours = scene.turns[mouth->index];
  const Turns& theirs = scene.turns[mouth->index ^ 1U];
  // In a long queue everyone has waited long, and turns of one person each would get few through.
  const bool our_turn =
      ours.inside > 0 ? std::min(theirs.waited, ours.lasted) < kLongestTurn : walker.stalled >= theirs.waited;
  walker.in_narrow = mouth->distance < -kNoReturn || (theirs.inside == 0 && (our_turn || theirs.waited < 2));
  if (!walker.in_narrow) return mouth->distance;
  ++ours.inside;
  walker.turn_lasted = ours.lasted + scene.beat;
  return kFar;
}

}  // namespace crossway::crowd
