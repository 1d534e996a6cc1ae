#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "edit/editor.hpp"
#include "scenario/toml/node.hpp"

namespace crossway::edit {

Value value_of(const scenario::Node& node);

/// Reads texts as the TOML file `file`, which need not exist, and takes a scenario with nothing in it too. A file that
/// the text names is looked for beside it, and then in `spare_folder`. An imported file is read only once.
Loader loader_for(const std::filesystem::path& file, std::vector<std::string> overrides = {},
                  const std::filesystem::path& spare_folder = {});

/// A scenario that only imports the file of that name, from its own folder.
std::string text_importing(const std::string& name);

}  // namespace crossway::edit
