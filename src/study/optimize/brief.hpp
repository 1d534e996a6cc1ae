#pragma once

#include <optional>
#include <string>
#include <vector>

namespace crossway::study {

/// What a user asks of `optimize`. docs/studies.md gives the defaults.
struct Brief {
  std::vector<std::string> signals;  ///< By their ids, or their junctions'.
  std::optional<double> min_green;
  std::optional<double> min_cycle;
  std::optional<double> max_cycle;
  std::optional<int> budget;  ///< Runs of the search.
  std::optional<int> seeds;   ///< Of the confirmation.
};

}  // namespace crossway::study
