#pragma once

#include <string>
#include <vector>

#include "core/vocabulary.hpp"

namespace crossway {

struct SignalPlan {
  std::string name;
  std::vector<Stage> stages;  ///< All have the same number of aspects.
  double offset = 0;
  double max_gap = 3;
};

}  // namespace crossway
