#pragma once

// The first steps of planning a signal, by themselves, so that phases can be tried without laying out a site.

#include <cstddef>
#include <string>
#include <string_view>

#include "layout/signals/phases.hpp"

namespace crossway::layout {

/// Two things that a plan shows green at once, and may not.
class PhaseConflict : public InputError {
 public:
  struct Parties {
    TrackId movement;
    TrackId other;              ///< None if it meets a crosswalk.
    std::size_t crosswalk = 0;  ///< Among the junction's.
  };

  PhaseConflict(Parties between, const Source& source, std::string_view cause, std::string_view fix)
      : InputError(source, cause, fix), parties(between) {}

  Parties parties;
};

/// Finds a junction's special turns, and the crosswalks that get lights.
SignalledJunction survey_junction(Site& site, JunctionId junction, const scenario::Signal& signal,
                                  const Volumes& volumes, bool has_walkers);
/// One plan's phases in running order, with their aspects and walks but no times.
Phases make_phases(const SignalledJunction& junction, scenario::Signal plan);
/// Refuses two movements of a phase that cross while neither gives way.
void check_crossings(Site& site, const PlacedPhase& phase, const std::string& subject);

}  // namespace crossway::layout
