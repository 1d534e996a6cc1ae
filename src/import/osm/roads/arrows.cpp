#include <algorithm>
#include <cmath>

#include "import/osm/roads/passes.hpp"

namespace crossway::osm::roads {
namespace {

bool has_arrows(const scenario::Lane& lane) { return !lane.turns.empty(); }

/// Arrows that are painted up to a driveway and on beyond it are for the junction after.
bool are_for_here(const Network& network, Arm in) {
  const Knot& knot = network.knot(in);
  if (knot.arms.size() < 3 || !std::ranges::contains(knot.nodes, network.side(in.other()).arrows_at)) return false;
  if (network.joins_streets(knot) || knot.is_signal) return true;
  const std::optional<Arm> next = network.straight_on(in);
  const auto turns = &scenario::Lane::turns;
  return !next || !std::ranges::equal(network.side(in.other()).lanes, network.side(*next).lanes, {}, turns, turns);
}

}  // namespace

void settle_arrows(Network& network, Arm in, const std::vector<Exit>& exits) {
  const bool are_meant = are_for_here(network, in);
  std::vector<scenario::Lane*> general;
  for (scenario::Lane& lane : network.side(in.other()).lanes) {
    if (!are_meant) lane.turns.clear();
    if (is_general(lane)) general.push_back(&lane);
  }
  if (general.empty() || exits.empty()) return;

  // Arrows do not show driveways, nor turns that are made from the middle of a junction.
  const auto bend = [&](const Exit& exit) { return std::abs(network.turn(in, exit.arm)); };
  const Exit& straightest = *std::ranges::min_element(exits, {}, bend);
  const bool keeps_right = network.import->scenario.driving_side == DrivingSide::Right;
  for (const Exit& exit : exits) {
    const bool is_shown = !exit.is_further_in && !network.piece(exit.arm).is_service();
    if (is_shown || exit.arm == in || (&exit == &straightest && bend(exit) < 45 * kDegree)) continue;
    const Turn turn = network.turn(in, exit.arm) > 0 ? Turn::Left : Turn::Right;
    const auto serves = [&](const scenario::Lane* lane) { return std::ranges::contains(lane->turns, turn); };
    scenario::Lane& outermost = (turn == Turn::Right) == keeps_right ? *general.front() : *general.back();
    if (has_arrows(outermost) && std::ranges::none_of(general, serves)) outermost.turns.push_back(turn);
  }
}

}  // namespace crossway::osm::roads
