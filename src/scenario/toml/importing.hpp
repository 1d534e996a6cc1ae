#pragma once

// A file that imports another. Imported entries that the file changes, or that its defaults or an override may touch,
// are written out and read as if they were its own. All others are taken over as they are.

#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>

#include "scenario/toml/sections.hpp"

namespace crossway::scenario {

class Importing {
 public:
  /// Puts the entries that are to be read into `root`, with its changes made.
  Importing(std::shared_ptr<const Scenario> imported, Node& root, std::span<const std::string> overrides);

  /// Before the file is read: the settings, types and roads that it may refer to.
  void begin(Document& document) const;
  /// Afterwards: all the rest, in the imported order.
  void finish(Scenario& scenario) const;

 private:
  template <class Thing>
  void spell_out(const std::string& section, const std::vector<Thing>& things, Node& root,
                 std::span<const std::string> overrides);
  [[nodiscard]] bool is_taken_over(const std::string& section, const std::string& id) const;

  std::shared_ptr<const Scenario> imported_;
  std::map<std::string, std::set<std::string>> spelt_out_;  ///< Or removed. By section.
  Warnings stale_;
};

}  // namespace crossway::scenario
