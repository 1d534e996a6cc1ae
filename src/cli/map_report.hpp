#pragma once

#include <span>
#include <string>

#include "core/dressing.hpp"
#include "core/map_sheet.hpp"
#include "scenario/scenario.hpp"

namespace crossway::cli {

/// For a scenario made from a map, says on standard error which side was chosen and why.
void tell_driving_side(const Scenario& scenario);

/// A line that says where a site lies, with its map's credit. Nothing unless it was made from one.
std::string describe_map(const Dressing* dressing);

/// What was merged, guessed and dropped, grouped by reason.
std::string describe_notes(std::span<const ImportNote> notes);

/// What an import made; what it merged, guessed and dropped; and the changes that no longer apply.
std::string import_report(const Scenario& scenario);

bool is_about_stale_change(const std::string& warning);

}  // namespace crossway::cli
