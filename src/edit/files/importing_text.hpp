#pragma once

// The TOML file that names a map or a SUMO scenario, and holds a user's changes to it.

#include <filesystem>
#include <string>
#include <string_view>

#include "core/disk.hpp"
#include "edit/files/origin.hpp"
#include "scenario/scenario.hpp"

namespace crossway::edit {

/// As a scenario in `folder` names `file`. A file that is a link keeps its own name.
std::string path_from(const std::filesystem::path& folder, const std::filesystem::path& file);

/// The TOML file that would import `file`: beside it, and of its name.
std::filesystem::path toml_beside(std::filesystem::path file);

/// Whether an override is written into the file that imports: an option of the import, or a field file.
bool is_about_import(std::string_view assignment);

/// For a file in `folder` that imports `source` with its options. Of an `earlier` text, all else is kept.
std::string importing_text(const Origin& source, const std::filesystem::path& folder, const Content& earlier = {});

/// Names the map's origin, if the text does not, so that positions hold for a download of other bounds.
std::string with_origin_pinned(const std::string& text, const Scenario& scenario);

}  // namespace crossway::edit
