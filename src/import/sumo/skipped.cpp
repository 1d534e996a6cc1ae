#include "import/sumo/skipped.hpp"

namespace crossway::sumo {

Warnings Skipped::warnings() const {
  Warnings warnings;
  const auto list = [&](std::string line, const std::map<std::string, int>& counts) {
    if (counts.empty()) return;
    for (const auto& [what, count] : counts) line += " " + what + " (" + std::to_string(count) + "),";
    line.pop_back();
    warnings.push_back(line);
  };
  list("skipped in the SUMO files:", left_out_);
  list("simplified in the SUMO files:", simplified_);
  return warnings;
}

}  // namespace crossway::sumo
