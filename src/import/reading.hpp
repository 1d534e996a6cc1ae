#pragma once

#include "scenario/toml/reading.hpp"

namespace crossway {

/// Reads the file that a table [import] names.
std::shared_ptr<const Scenario> read_import(const scenario::Value& table, const std::string& file);

/// Reads a TOML document, and all the files that it names.
Scenario load_document(scenario::Node root, const scenario::Reading& reading,
                       const std::filesystem::path& uploads = {});

}  // namespace crossway
