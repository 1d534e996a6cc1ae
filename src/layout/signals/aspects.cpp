// Which of a phase's movements are protected, and whether they can be.

#include <algorithm>
#include <tuple>

#include "layout/signals/approaches.hpp"
#include "layout/signals/conflicts.hpp"
#include "layout/signals/trial.hpp"
#include "signals/controller.hpp"

namespace crossway::layout {
namespace {

using std::ranges::contains;

/// Riders who turn from the kerb swing wide over the paths of other far turns, and find their own way among them.
bool is_riders_turn_among_turns(const Site& site, TrackId rider, TrackId other) {
  return is_for_riders(site, rider) && !is_for_riders(site, other) && turns_across(site, rider) &&
         turns_across(site, other);
}

Aspect aspect_in(const SignalledJunction& junction, const PlacedPhase& phase, const std::vector<TrackId>& going,
                 TrackId id) {
  const Site& site = *junction.site;
  if (contains(phase.permitted_movements, id)) return Aspect::Permitted;
  const bool is_protected = contains(phase.protected_movements, id) && !is_for_riders(site, id);
  const auto goes_first = [&](TrackId other) {
    if (!junction.is_basic && is_riders_turn_among_turns(site, other, id)) return false;
    if (!junction.is_basic && is_riders_turn_among_turns(site, id, other)) return true;
    // No arrow protects a turn from the cycle lane beside it.
    const bool is_beside = is_for_riders(site, other) && approach_of(site, other) == approach_of(site, id);
    return gives_way(site, id, other) && (!is_protected || is_beside);
  };
  return std::ranges::any_of(going, goes_first) ? Aspect::Permitted : Aspect::Green;
}

/// A movement, in one of its phases.
struct Served {
  const PlacedPhase* phase = nullptr;
  TrackId id;

  [[nodiscard]] bool is_green() const { return phase->aspect(id) == Aspect::Green; }
  [[nodiscard]] bool yields_to(const Site& site, const Served& other) const {
    return !is_green() && gives_way(site, id, other.id);
  }
};

/// What is wrong with letting the two go together, if anything.
std::string fault_in(const SignalledJunction& junction, const Served& a, const Served& b) {
  const Site& site = *junction.site;
  if (is_riders_turn_among_turns(site, a.id, b.id) || is_riders_turn_among_turns(site, b.id, a.id)) return {};
  const Track& first = site.tracks[a.id];
  const Track& second = site.tracks[b.id];
  const bool both_green = a.is_green() && b.is_green();
  if (movements_join(site, first, second)) {
    const bool is_named = contains(a.phase->protected_movements, a.id) || contains(b.phase->protected_movements, b.id);
    return both_green && is_named ? "which join one lane; both are protected" : "";
  }
  if (!movements_cross(site, first, second)) return {};
  if (both_green) return "which cross; both are protected";
  if (!a.yields_to(site, b) && !b.yields_to(site, a)) return "which cross; neither gives way";
  const bool is_meant = contains(a.phase->permitted_movements, a.id) || contains(b.phase->permitted_movements, b.id);
  return first.turn == Turn::Straight && second.turn == Turn::Straight && !is_meant ? "which cross head on" : "";
}

void check_pair(const SignalledJunction& junction, const PlacedPhase& first, const PlacedPhase& second) {
  for (const TrackId a : first.green) {
    for (const TrackId b : second.green) {
      const std::string fault = a < b ? fault_in(junction, {&first, a}, {&second, b}) : "";
      if (fault.empty()) continue;
      const std::string what =
          junction.subject() + " shows green to " + describe_movements(*junction.site, a, b) + ", " + fault;
      if (&first == &second) {
        throw PhaseConflict({a, b}, first.timing.source, what,
                            "put them in different phases, or make the turn permitted");
      }
      throw PhaseConflict({a, b}, first.timing.source,
                          "phases " + std::to_string(first.timing.number) + " and " +
                              std::to_string(second.timing.number) + " can run together, so " + what,
                          "put those phases in one ring, or on different sides of a barrier");
    }
  }
}

void find_main_phases(const SignalledJunction& junction, Phases& phases) {
  const Site& site = *junction.site;
  for (const TrackId id : junction.movements()) {
    PlacedPhase& best = *std::ranges::max_element(phases, {}, [&](const PlacedPhase& phase) {
      const Aspect aspect = phase.aspect(id);
      return std::tuple(is_go(aspect), aspect == Aspect::Green && turns_across(site, id), count_straight(site, phase));
    });
    const auto free = junction.free_turns.find(id);
    const bool never_waits = free != junction.free_turns.end() && is_go(free->second);
    if (is_go(best.aspect(id)) && !never_waits) best.own.push_back(id);
  }
}

}  // namespace

void settle_aspects(const SignalledJunction& junction, const scenario::Signal& plan, Phases& phases) {
  const auto is_turn = [&](TrackId id) { return turns_across(*junction.site, id); };
  for (PlacedPhase& phase : phases) {
    // In a ring, a phase of far turns alone is an arrow. Were it to give way instead, a slip would go unnoticed.
    if (plan.nema && !plan.phases.empty() && phase.permitted_movements.empty() &&
        std::ranges::all_of(phase.green, is_turn)) {
      phase.protected_movements = phase.green;
      std::erase_if(phase.protected_movements, [&](TrackId id) { return !is_far_turn(*junction.site, id); });
    }
    std::vector<TrackId> going;
    for (const PlacedPhase& other : phases) {
      if (phase.runs_with(other)) going.append_range(other.green);
    }
    for (const TrackId id : phase.green) phase.aspects[id] = aspect_in(junction, phase, going, id);
  }
  find_main_phases(junction, phases);
  if (junction.is_basic || plan.phases.empty()) return;
  for (const PlacedPhase& first : phases) {
    for (const PlacedPhase& second : phases) {
      if (first.runs_with(second)) check_pair(junction, first, second);
    }
  }
}

}  // namespace crossway::layout
