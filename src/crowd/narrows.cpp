// Where an obstacle leaves room for only one, the two directions take turns.

#include <algorithm>
#include <optional>

#include "crowd/aim.hpp"

namespace crossway::crowd {
namespace {

/// People wait this far before a narrow, so that those who come out can get by.
constexpr float kStandOff = 1.1F;
constexpr float kApproach = 1.9F;
constexpr float kRunOut = 0.3F;
/// The seconds for which one direction may keep the other waiting.
constexpr float kLongestTurn = 15;

std::optional<std::uint32_t> narrow_at(const Passage& passage, float x) {
  const auto found =
      std::ranges::find_if(passage.narrows, [&](Passage::Stretch each) { return x < each.to + kRunOut; });
  if (found == passage.narrows.end() || x < found->from - kApproach) return std::nullopt;
  return found - passage.narrows.begin();
}

}  // namespace

void tally_turn(Scene& scene, const Walker& walker, float x) {
  const Clutter& clutter = scene.ground.clutter(scene.way_of(walker));
  const auto narrow = narrow_at(clutter.passage, x);
  if (!narrow || walker.standing) return;
  Turns& turn = scene.turns[clutter.first_narrow + *narrow];
  if (walker.in_narrow) {
    ++turn.inside;
  } else {
    turn.waited = std::max(turn.waited, walker.stalled);
  }
}

float take_turn(Scene& scene, Walker& walker, float x) {
  const Clutter& clutter = scene.ground.clutter(scene.way_of(walker));
  const auto narrow = narrow_at(clutter.passage, x);
  if (!narrow) walker.in_narrow = false;
  if (!narrow || walker.in_narrow) return kFar;
  const Clutter& reverse = scene.ground.clutter(scene.ground[walker.leg.reversed()]);
  Turns& ours = scene.turns[clutter.first_narrow + *narrow];
  const Turns& theirs = scene.turns[reverse.first_narrow + clutter.passage.narrows.size() - 1 - *narrow];
  const float before = clutter.passage.narrows[*narrow].from - x;
  const bool our_turn = ours.inside > 0 ? theirs.waited < kLongestTurn : walker.stalled >= theirs.waited;
  walker.in_narrow = before < 0 || (theirs.inside == 0 && (our_turn || theirs.waited < 2));
  if (!walker.in_narrow) return std::max(0.0F, before - kStandOff);
  ++ours.inside;
  return kFar;
}

}  // namespace crossway::crowd
