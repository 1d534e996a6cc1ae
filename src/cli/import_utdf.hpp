#pragma once

#include <filesystem>

#include "cli/options.hpp"

namespace crossway::cli {

/// By its name: a table, not a map or a network.
bool is_table_file(const std::filesystem::path& file);

/// Writes a scenario that holds all that it takes from a Synchro UTDF file, and reports how that was read.
void import_utdf(const Options& options);

}  // namespace crossway::cli
