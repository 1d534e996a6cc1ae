#pragma once

// Synchro's Universal Traffic Data Format.

#include <span>
#include <string>

#include "core/error.hpp"
#include "import/table/table.hpp"
#include "scenario/field.hpp"
#include "scenario/scenario.hpp"
#include "scenario/timing_sheet.hpp"

namespace crossway::utdf {

/// Whether it has UTDF's sections, such as [Lanes].
bool is_utdf(std::span<const table::Sheet> sheets);

/// The plan and the volumes of `file.node`, or of the file's only junction.
scenario::TimingSheet read_timing(const scenario::FieldFile<scenario::TimingSheet>& file, Warnings& warnings);

/// The volumes alone, for `--counts`. An empty `node` is the file's only junction.
scenario::CountSheet read_volumes(std::span<const table::Sheet> sheets, const std::string& node, Warnings& warnings);

/// Call this before reading. It fills in an empty `node` or `junction` where the names of the streets leave one choice.
/// It does nothing for a file that is not UTDF.
void match_streets(const std::string& path, const Scenario& scenario, std::string& node, std::string& junction);

}  // namespace crossway::utdf
