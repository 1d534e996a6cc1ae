#pragma once

#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "../scenario/support.hpp"
#include "import/load.hpp"
#include "layout/layout.hpp"
#include "site/physical.hpp"

namespace crossway::testing {

/// What a test writes starts on line 2.
inline Site site_of(const std::string& text, const Overrides& overrides = {}) {
  return lay_out(parse_scenario("format = 1\n" + text, "test.toml", overrides));
}

inline Physical physical_of(const std::string& text, const Overrides& overrides = {}) {
  return *site_of(text, overrides).physical;
}

inline Terrain terrain_of(const std::string& keys, const Overrides& overrides = {}) {
  return physical_of("[terrain]\n" + keys, overrides).terrain;
}

inline ::testing::AssertionResult is_refused(const std::string& text, std::initializer_list<std::string_view> parts) {
  return refused([&] { site_of(text); }, parts);
}

inline bool warns(const Site& site, std::string_view part) {
  return std::ranges::any_of(site.warnings, [&](const std::string& warning) { return warning.contains(part); });
}

/// A folder for a scenario and its files, with a space and Chinese in its name.
class Folder {
 public:
  Folder() { std::filesystem::create_directories(path_); }
  ~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  void write(const std::string& name, const std::string& bytes) const {
    std::ofstream(path_ / name, std::ios::binary) << bytes;
  }
  [[nodiscard]] Site load(const std::string& text) const {
    write("site.toml", "format = 1\n" + text);
    return lay_out(load_scenario(path_ / "site.toml"));
  }
  [[nodiscard]] ::testing::AssertionResult refuses(const std::string& text,
                                                   std::initializer_list<std::string_view> parts) const {
    return refused([&] { static_cast<void>(load(text)); }, parts);
  }

 private:
  std::filesystem::path path_ = std::filesystem::temp_directory_path() / ("crossway 地形 " + std::to_string(getpid()));
};

inline std::filesystem::path shared_terrain(const std::string& name) {
  return std::filesystem::path(CROSSWAY_SOURCE_DIR) / "../shared/data/terrain" / name;
}

}  // namespace crossway::testing
