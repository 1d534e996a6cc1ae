#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace crossway::edit {

/// Where a scenario comes from.
struct Origin {
  /// Empty for a new scenario. One that is not TOML is imported. It need not exist.
  std::filesystem::path file;
  bool is_example = false;
  std::vector<std::string> overrides;  ///< They hold for the run, and are never saved.

  [[nodiscard]] bool is_imported() const;
  /// There is no file that it may be saved to.
  [[nodiscard]] bool needs_name() const { return file.empty() || is_example || is_imported(); }
};

struct Folders {
  std::filesystem::path start;  ///< Where an example or a new scenario is saved.
  std::filesystem::path state;  ///< Where unsaved work is kept. Empty if there is no such place.

  /// The working folder, and `crossway` in $XDG_STATE_HOME or ~/.local/state.
  static Folders usual();
};

/// The file name for what a user has typed: it ends in ".toml". Refuses all but a plain name.
std::string scenario_file_name(std::string typed);

}  // namespace crossway::edit
