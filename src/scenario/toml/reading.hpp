#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "scenario/scenario.hpp"
#include "scenario/toml/value.hpp"

namespace crossway::scenario {

/// Gives the scenario that the table [import] of `file` describes.
using Importer = std::function<std::shared_ptr<const Scenario>(const Value& table, const std::string& file)>;

struct Reading {
  std::span<const std::string> overrides;
  Importer importer;
  bool may_be_empty = false;
};

Node parse_file(const std::filesystem::path& file);

/// As `parse_scenario`, for a document that is parsed already.
Scenario read_document(Node root, const Reading& reading);

}  // namespace crossway::scenario
