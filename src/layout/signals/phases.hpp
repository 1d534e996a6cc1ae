#pragma once

// From a plan as it was written to one that a controller can run. plan_phases.cpp lists the steps in order.

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "layout/signals/crosswalks.hpp"
#include "layout/signals/volumes.hpp"
#include "scenario/signals.hpp"
#include "site/site.hpp"

namespace crossway::layout {

/// A phase, with its movements found.
struct PlacedPhase {
  scenario::Phase timing;
  std::vector<TrackId> green;

  std::vector<TrackId> protected_movements;  ///< Those of `green` that were named so.
  std::vector<TrackId> permitted_movements;
  std::map<TrackId, Aspect> aspects;  ///< Of the movements that it serves.
  std::vector<TrackId> own;           ///< Those for which it is the main phase. They call it, and size its green.
  std::vector<const SignalledCrosswalk*> walks;
  std::vector<const SignalledCrosswalk*> called_by;  ///< Those of its walks whose buttons ask for it.
  TimedPhase timed;                                  ///< All but what speaks of groups.

  [[nodiscard]] Aspect aspect(TrackId movement) const {
    const auto found = aspects.find(movement);
    return found == aspects.end() ? Aspect::Red : found->second;
  }
  /// Whether the two can run at once. A phase runs with itself.
  [[nodiscard]] bool runs_with(const PlacedPhase& other) const {
    return this == &other || (timed.side == other.timed.side && timed.ring != other.timed.ring);
  }
};

using Phases = std::vector<PlacedPhase>;

/// A junction whose signal is being planned.
struct SignalledJunction {
  Site* site = nullptr;
  JunctionId id;
  const scenario::Signal* signal = nullptr;
  const Volumes* volumes = nullptr;
  std::vector<SignalledCrosswalk> crosswalks;
  std::map<TrackId, Aspect> free_turns;  ///< What each shows between its greens.
  std::map<TrackId, int> waiting_areas;  ///< As asked for.
  /// Its one plan only lists movements, for a place without people. That leaves it to right of way to sort them out.
  bool is_basic = false;
  /// A real controller drives it, whose phases may serve each turn apart from the rest of its approach.
  bool is_logged = false;

  [[nodiscard]] const std::vector<TrackId>& movements() const { return site->junctions[id].movements; }
  [[nodiscard]] std::string subject() const;
};

/// Makes the whole of a signal's plan. Without `has_walkers`, crosswalks get lights only if the plan names one.
void plan_phases(Site& site, JunctionId junction, SignalId id, const scenario::Signal& signal, const Volumes& volumes,
                 bool has_walkers, bool is_logged = false);

/// Finds the movements of a signal's phases, and refuses a plan that is unsafe or that leaves a movement out.
std::vector<PlacedPhase> place_phases(Site& site, JunctionId junction, const scenario::Signal& signal);

/// Opposite approaches go together, and every other approach goes alone.
std::vector<PlacedPhase> default_phases(const Site& site, JunctionId junction,
                                        const std::optional<scenario::Phase>& timing);
/// The default phases, with arrows for the far turns that need them.
Phases choose_phases(const SignalledJunction& junction, const scenario::Signal& plan);

/// Gives each phase its ring and side, and puts them in running order.
void arrange_rings(const SignalledJunction& junction, const scenario::Signal& plan, Phases& phases);
/// Decides which movements are protected, and refuses those that conflict.
void settle_aspects(const SignalledJunction& junction, const scenario::Signal& plan, Phases& phases);
/// Gives every crosswalk a phase, if need be one of its own, and makes the turns over it give way.
void place_walks(const SignalledJunction& junction, const scenario::Signal& plan, Phases& phases);
void open_waiting_areas(const SignalledJunction& junction, Phases& phases);
void warn_of_shut_waiting_areas(const SignalledJunction& junction);
/// Works out the times that were not given, and how the phases are to be run.
SignalTiming time_phases(const SignalledJunction& junction, const scenario::Signal& plan, Phases& phases);

/// Movements of one approach that show the same in every phase of every plan are one group. So is each crosswalk.
void assign_groups(const SignalledJunction& junction, SignalId signal, const std::vector<Phases>& plans);
/// Gives the signal's last timing its phases, and adds a cycle of them to the signal's stages.
void stage_phases(Site& site, JunctionId junction, SignalId signal, const std::vector<PlacedPhase>& phases);

/// How many movements of a phase go straight on.
std::size_t count_straight(const Site& site, const PlacedPhase& phase);

}  // namespace crossway::layout
