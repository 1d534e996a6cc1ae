#pragma once

// What the interlock needs to know of a signal's groups, whether they came from phases or from stages.

#include <span>
#include <vector>

#include "layout/signals/crosswalks.hpp"
#include "scenario/signals.hpp"
#include "site/site.hpp"

namespace crossway::layout {

/// Adds what one junction says of a signal's groups: their names, their conflicts and how they flash.
void describe_groups(Site& site, JunctionId junction, SignalId id, const scenario::Signal& signal,
                     std::span<const SignalledCrosswalk> crosswalks);

/// What a sound plan shows at one time is no conflict, whatever the paths say.
void allow_together(SignalPlan& plan, const std::vector<Aspect>& first, const std::vector<Aspect>& second);

/// A plan with no groups, timings or stages yet.
SignalPlan empty_plan(const scenario::Signal& signal);

/// The signal itself, which is its main plan, and then its others.
std::vector<const scenario::Signal*> plans_of(const scenario::Signal& signal);

/// Names a timing after its plan, and makes it flash if that does.
void add_timing(SignalPlan& plan, SignalTiming timing, const scenario::Signal& described);

}  // namespace crossway::layout
