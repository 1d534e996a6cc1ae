#pragma once

#include <filesystem>
#include <string>

#include "import/osm/options.hpp"
#include "scenario/toml/reader.hpp"

namespace crossway::osm {

/// By its name.
bool is_map(const std::filesystem::path& file);

/// Reads the keys of [import] other than `file`. Paths start from the folder of `scenario_file`.
Options read_options(scenario::Reader& reader, const std::string& scenario_file);

/// Reads "west,south,east,north".
Bounds read_bounds(std::string_view text, const Source& source);

}  // namespace crossway::osm
