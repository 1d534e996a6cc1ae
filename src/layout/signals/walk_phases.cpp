#include <algorithm>
#include <tuple>

#include "layout/signals/approaches.hpp"
#include "layout/signals/trial.hpp"
#include "scenario/names.hpp"

namespace crossway::layout {
namespace {

using std::ranges::contains;

/// A movement that rules a crosswalk out of a phase. A far turn that is protected only because nothing opposes it can
/// be made to give way, if the crosswalk `is_named` there.
TrackId obstacle(const Site& site, const Phases& phases, const PlacedPhase& phase, const SignalledCrosswalk& crosswalk,
                 bool is_named) {
  for (const PlacedPhase& other : phases) {
    if (!phase.runs_with(other)) continue;
    for (const TrackId id : other.green) {
      if (contains(crosswalk.head_on, id)) return id;
      if (!contains(crosswalk.turning, id) || other.aspect(id) != Aspect::Green) continue;
      if (contains(other.protected_movements, id) || (!is_named && is_far_turn(site, id))) return id;
    }
  }
  return {};
}

std::vector<const SignalledCrosswalk*> crosswalks_named(const SignalledJunction& junction, const std::string& name,
                                                        const Source& source) {
  std::vector<const SignalledCrosswalk*> found;
  std::vector<std::string> known;
  for (const SignalledCrosswalk& crosswalk : junction.crosswalks) {
    if (name == "all" || contains(crosswalk.names, name)) found.push_back(&crosswalk);
    known.append_range(crosswalk.names);
  }
  if (!found.empty()) return found;
  throw InputError(
      source,
      "junction " + in_quotes(junction.site->junctions[junction.id].name) + " has no crosswalk " + in_quotes(name),
      scenario::suggest(name, known, "give the junction a crosswalk_width"));
}

void add_walk(PlacedPhase& phase, const SignalledCrosswalk* crosswalk) {
  if (contains(phase.walks, crosswalk)) return;
  phase.walks.push_back(crosswalk);
  phase.called_by.push_back(crosswalk);
}

void place_named(const SignalledJunction& junction, const Phases& phases, PlacedPhase& phase) {
  for (const std::string& name : phase.timing.crosswalks) {
    for (const SignalledCrosswalk* crosswalk : crosswalks_named(junction, name, phase.timing.source)) {
      if (const TrackId movement = obstacle(*junction.site, phases, phase, *crosswalk, true)) {
        throw PhaseConflict({.movement = movement, .crosswalk = crosswalk->index}, phase.timing.source,
                            junction.subject() + " shows walk to " + crosswalk->describe() + " and green to " +
                                describe_movement(*junction.site, movement) + ", which drives over it",
                            "put them in phases that do not run together");
      }
      add_walk(phase, crosswalk);
    }
  }
}

/// The best is that of the traffic alongside, which is what turns into the crosswalk.
PlacedPhase* best_phase(const Site& site, Phases& phases, const SignalledCrosswalk& crosswalk, bool stops_turns) {
  const auto merit = [&](const PlacedPhase& phase) {
    const auto turns_into_it = [&](TrackId id) { return is_near_turn(site, id) && contains(crosswalk.turning, id); };
    const std::size_t straight = count_straight(site, phase);
    return std::tuple(straight > 0, std::ranges::any_of(phase.green, turns_into_it), straight, phase.walks.size());
  };
  PlacedPhase* best = nullptr;
  for (PlacedPhase& phase : phases) {
    if (obstacle(site, phases, phase, crosswalk, stops_turns)) continue;
    if (best == nullptr || merit(phase) > merit(*best)) best = &phase;
  }
  return best;
}

/// All traffic stops for it, so every crosswalk may as well walk.
PlacedPhase walk_phase(const SignalledJunction& junction, const scenario::Signal& plan, const Phases& phases) {
  PlacedPhase phase{.timing = {.source = plan.source, .auto_green = true, .auto_yellow = true, .auto_all_red = true}};
  if (plan.timing) phase.timing.walk = plan.timing->walk;
  for (const PlacedPhase& other : phases) phase.timed.side = std::max(phase.timed.side, other.timed.side + 1);
  for (const SignalledCrosswalk& crosswalk : junction.crosswalks) phase.walks.push_back(&crosswalk);
  return phase;
}

void make_turns_give_way(Phases& phases, const PlacedPhase& phase) {
  for (PlacedPhase& other : phases) {
    if (!phase.runs_with(other)) continue;
    for (const TrackId id : other.green) {
      const auto is_crossed = [&](const SignalledCrosswalk* crosswalk) { return contains(crosswalk->turning, id); };
      if (std::ranges::any_of(phase.walks, is_crossed)) other.aspects[id] = Aspect::Permitted;
    }
  }
}

}  // namespace

void place_walks(const SignalledJunction& junction, const scenario::Signal& plan, Phases& phases) {
  for (PlacedPhase& phase : phases) place_named(junction, phases, phase);
  PlacedPhase added = walk_phase(junction, plan, phases);
  for (const SignalledCrosswalk& crosswalk : junction.crosswalks) {
    if (std::ranges::any_of(phases, [&](const PlacedPhase& phase) { return contains(phase.walks, &crosswalk); }))
      continue;
    PlacedPhase* phase = best_phase(*junction.site, phases, crosswalk, false);
    // Between one-way streets nothing opposes any far turn, and each would cost a phase for walkers alone.
    if (phase == nullptr && is_mapped(*junction.site)) phase = best_phase(*junction.site, phases, crosswalk, true);
    if (phase != nullptr) {
      add_walk(*phase, &crosswalk);
    } else {
      added.called_by.push_back(&crosswalk);
    }
  }
  if (!added.called_by.empty()) phases.push_back(added);
  for (PlacedPhase& phase : phases) {
    make_turns_give_way(phases, phase);
    phase.timed.all_walk = !phase.walks.empty() && std::ranges::all_of(phases, [&](const PlacedPhase& other) {
      return !phase.runs_with(other) || other.green.empty();
    });
  }
}

}  // namespace crossway::layout
