#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "core/error.hpp"
#include "core/vocabulary.hpp"
#include "import/sumo/skipped.hpp"

namespace crossway::sumo {

struct InputFile {
  std::filesystem::path path;
  Source named_at;
};

/// What a .sumocfg asks for. Its output options are never read.
struct Config {
  InputFile network;
  std::vector<InputFile> additional_files;
  std::vector<InputFile> route_files;
  RunSettings run;  ///< Its clock starts at the configuration's `begin`.
  Departure departure{.lane_choice = Departure::LaneChoice::Kerb, .pace = Departure::Pace::Given};
  std::optional<double> speed_deviation;
  bool ignores_route_errors = false;
  bool signals_off = false;
};

Config read_config(const std::filesystem::path& file, Skipped& skipped);

}  // namespace crossway::sumo
