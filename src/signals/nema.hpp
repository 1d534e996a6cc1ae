#pragma once

// A real controller speaks of numbered phases, and a signal here of groups. This is the wiring between the two.

#include <map>
#include <set>
#include <vector>

#include "site/site.hpp"

namespace crossway::nema {

/// What a controller shows, by phase number: Green, Yellow or Red. A number that is left out is red.
struct Phases {
  std::map<int, Aspect> vehicles;
  std::map<int, Aspect> walks;  ///< Green is walk, and Yellow is flashing don't-walk.
  /// Its walks are not known, so people cross with the green of their phase.
  bool walks_follow_vehicles = false;
};

/// A phase that serves a group.
struct Wire {
  int phase = 0;
  Aspect aspect = Aspect::Green;  ///< What the group shows while the phase is green.
  bool own = true;                ///< The phase is the group's main one, which its detectors call.
};

/// For each of a signal's groups.
using Wiring = std::vector<std::vector<Wire>>;

/// By the numbers of the signal's phases or, if they have none, by the convention: 2 northbound, 4 eastbound,
/// 6 southbound, 8 westbound, and their turns across traffic 5, 7, 1 and 3.
Wiring wiring_of(const Site& site, SignalId signal);

/// Likewise, for a controller that has only these phases. The convention is turned to fit the junction's arms, and a
/// turn without a phase of its own goes with its approach.
Wiring wiring_of(const Site& site, SignalId signal, const std::set<int>& phases);

/// Whether the scenario numbered its phases.
bool has_numbers(const SignalPlan& plan);

/// The first of a group's main phases. Zero if no phase serves it.
int main_phase(const std::vector<Wire>& wires);

/// The numbers of the phases that serve any vehicles or, with `walkers`, any crosswalk. In order.
std::vector<int> phases_in(const SignalPlan& plan, const Wiring& wiring, bool walkers = false);

/// The groups whose main phase this is: those to trip for its detectors or, with `walkers`, for its push buttons.
std::vector<int> groups_of(const SignalPlan& plan, const Wiring& wiring, int phase, bool walkers = false);

/// One aspect for each group, to be mirrored. Phases that conflict give greens that conflict.
std::vector<Aspect> aspects_for(const SignalPlan& plan, const Wiring& wiring, const Phases& phases);

}  // namespace crossway::nema
