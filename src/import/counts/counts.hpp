#pragma once

// Turning counts, in the layouts that agencies and counting firms use.

#include <span>
#include <string>

#include "core/error.hpp"
#include "import/table/table.hpp"
#include "scenario/count_sheet.hpp"
#include "scenario/field.hpp"

namespace crossway::counts {

/// With `shares_node`, `file.node` was given for another file too, so a sheet of one junction need not call it that.
scenario::CountSheet read(const scenario::FieldFile<scenario::CountSheet>& file, Warnings& warnings,
                          bool shares_node = false);

scenario::CountSheet read(std::span<const table::Sheet> sheets, const std::string& node, Warnings& warnings,
                          bool shares_node = false);

}  // namespace crossway::counts
