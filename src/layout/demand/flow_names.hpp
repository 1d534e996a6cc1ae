#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

namespace crossway::layout {

/// Gives out flow names that are safe in a CSV cell, and from which no two vehicles get the same name.
/// A flow's vehicles are "NAME.N"; a single vehicle is "NAME", and its copies are "NAME.N".
class FlowNames {
 public:
  std::string claim(std::string_view wanted, bool single);

 private:
  [[nodiscard]] bool is_free(const std::string& name, bool single) const;

  std::unordered_set<std::string> taken_;
  std::unordered_set<std::string> stems_;  ///< "A", for each single vehicle called "A.N".
  std::unordered_map<std::string, int> repeats_;
};

}  // namespace crossway::layout
