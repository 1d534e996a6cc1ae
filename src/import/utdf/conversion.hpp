#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/map_sheet.hpp"
#include "scenario/scenario.hpp"
#include "scenario/timing_sheet.hpp"

namespace crossway::utdf {

/// A UTDF file as a scenario, but for its signals, which can be planned only once its roads are laid out.
struct Conversion {
  /// A junction's `movements` are the file's, also where layout would work out the same from the arrows.
  Scenario scenario;
  std::map<std::string, scenario::TimingSheet> sheets;  ///< Those with a plan, by their junctions' ids.
  std::vector<ImportNote> notes;
};

/// Takes every junction if `nodes` is empty. Their other neighbours become the edges of the site.
Conversion convert(const std::filesystem::path& file, std::span<const std::string> nodes);

}  // namespace crossway::utdf
