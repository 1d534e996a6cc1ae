#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/vocabulary.hpp"
#include "scenario/count_sheet.hpp"
#include "scenario/signals.hpp"

namespace crossway::scenario {

/// One junction's signal plan and hourly volumes, by compass, before they are joined to any roads.
struct TimingSheet {
  struct Movement {
    std::string name;  ///< As in "NBL".
    Bound bound = Bound::North;
    Turn turn = Turn::Straight;
    std::vector<int> protected_in;  ///< Phase numbers.
    std::vector<int> permitted_in;
    bool is_free = false;  ///< It may always go, giving way.
    bool turns_on_red = false;
    std::string from_road;  ///< Empty unless the roads came from the same file.
    std::string to_road;
  };

  Source source;
  std::string node;  ///< For messages: "node 4 (High Street & Mill Lane)".
  /// Its phases have numbers and times, and name no movements. None for a junction without signals.
  std::optional<Signal> plan;
  std::vector<Movement> movements;
  std::map<int, double> flashing;  ///< Seconds of flashing don't-walk, for each phase that has a walk.
  std::vector<int> walk_only_phases;
  CountSheet volumes;  ///< One hour. It has no series if the sheet has no volumes.
};

}  // namespace crossway::scenario
