#pragma once

#include <optional>
#include <string>
#include <vector>

namespace crossway::cli {

struct MapOptions {
  std::optional<std::string> bbox;
  std::optional<std::string> driving_side;
  std::optional<std::string> elevation;
};

/// What they come to for this scenario, as values of `--set`. Refuses one that means nothing there.
std::vector<std::string> as_overrides(const MapOptions& options, const std::string& scenario);

}  // namespace crossway::cli
