#include <algorithm>
#include <format>
#include <set>
#include <tuple>

#include "layout/signals/phases.hpp"

namespace crossway::layout {
namespace {

const std::vector<scenario::RingOrder> kStandardRings{{{1, 2}, {3, 4}}, {{5, 6}, {7, 8}}};

int number_of(const PlacedPhase& phase) { return phase.timing.number; }

void check_numbers(const Phases& phases) {
  std::set<int> seen;
  for (const PlacedPhase& phase : phases) {
    if (number_of(phase) == 0) {
      throw InputError(phase.timing.source, "a phase of a ring-and-barrier plan has no number", "add number = ...");
    }
    if (!seen.insert(number_of(phase)).second) {
      throw InputError(phase.timing.source, std::format("there are two phases with the number {}", number_of(phase)),
                       "give each its own");
    }
  }
}

/// Its ring, its side and its place there.
std::tuple<int, int, int> place_of(const PlacedPhase& phase, const std::vector<scenario::RingOrder>& rings) {
  std::vector<std::tuple<int, int, int>> places;
  for (std::size_t ring = 0; ring < rings.size(); ++ring) {
    for (std::size_t side = 0; side < rings[ring].size(); ++side) {
      for (int place = 0; const int number : rings[ring][side]) {
        if (number == number_of(phase)) places.emplace_back(static_cast<int>(ring), static_cast<int>(side), place);
        ++place;
      }
    }
  }
  if (places.size() == 1) return places.front();
  throw InputError(phase.timing.source,
                   std::format("phase {} is in {}", number_of(phase), places.empty() ? "no ring" : "the rings twice"),
                   "list it once in rings, which by default is [[[1, 2], [3, 4]], [[5, 6], [7, 8]]]");
}

void sort_into_rings(Phases& phases, const std::vector<scenario::RingOrder>& rings) {
  check_numbers(phases);
  std::set<int> sides;
  for (PlacedPhase& phase : phases) {
    std::tie(phase.timed.ring, phase.timed.side, std::ignore) = place_of(phase, rings);
    phase.timed.number = number_of(phase);
    sides.insert(phase.timed.side);
  }
  std::ranges::sort(phases, {}, [&](const PlacedPhase& phase) { return place_of(phase, rings); });
  for (PlacedPhase& phase : phases) {
    phase.timed.side = static_cast<int>(std::distance(sides.begin(), sides.find(phase.timed.side)));
  }
}

}  // namespace

void arrange_rings(const SignalledJunction& junction, const scenario::Signal& plan, Phases& phases) {
  if (!plan.rings.empty() && (!plan.nema || plan.phases.empty())) {
    throw InputError(plan.source, junction.subject() + " has rings, but no numbered phases",
                     "list its phases, each with number = ...");
  }
  if (!plan.nema) {
    for (int side = 0; PlacedPhase& phase : phases) {
      phase.timed.side = side++;
      phase.timing.number = side;
    }
  } else if (!plan.phases.empty()) {
    sort_into_rings(phases, plan.rings.empty() ? kStandardRings : plan.rings);
  }
  for (PlacedPhase& phase : phases) {
    phase.timed.fills_in = !phase.green.empty() && std::ranges::none_of(phases, [&](const PlacedPhase& other) {
      return other.timed.ring == phase.timed.ring && other.timed.side == phase.timed.side &&
             count_straight(*junction.site, other) > count_straight(*junction.site, phase);
    });
  }
}

}  // namespace crossway::layout
