#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/vocabulary.hpp"

namespace crossway::scenario {

/// Movements that go together. Layout turns a phase into its green, yellow and all-red stages.
struct Phase {
  Source source;
  std::vector<std::string> movements;  ///< Each names an approach, or one turn from it.
  double green = 30;                   ///< The minimum, if there is a maximum.
  std::optional<double> max_green;
  double yellow = 3;
  double all_red = 1.5;
};

/// A signal plan: either phases for one junction, or stages for the movements that name this signal.
struct Signal {
  std::string id;
  Source source;
  std::string junction;
  std::vector<Phase> phases;
  std::optional<Phase> timing;  ///< For the phases that layout chooses, if there are neither phases nor stages.
  std::vector<Stage> stages;
  double offset = 0;   ///< The first stage starts this long after the run does, give or take whole cycles.
  double max_gap = 3;  ///< An actuated green ends once no vehicle has come for this long.
};

}  // namespace crossway::scenario
