#pragma once

#include <string>
#include <vector>

#include "core/map_sheet.hpp"
#include "layout/draft.hpp"
#include "scenario/timing_sheet.hpp"

namespace crossway::layout {

struct FittedPlan {
  scenario::Signal signal;
  std::vector<ImportNote> notes;
  /// A name of each crosswalk for which the sheet has no walk time, or too little.
  std::vector<std::string> untimed_crosswalks;
};

/// The signal that runs a sheet's plan at a junction. It is tried on the draft, which is then of no other use.
/// Throws an InputError if the plan cannot be made safe there.
FittedPlan fit_plan(Draft& draft, JunctionId junction, const scenario::TimingSheet& sheet);

}  // namespace crossway::layout
