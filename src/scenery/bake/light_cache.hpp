#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace crossway::scenery {

/// Files by key, in a folder that several programs may share. Any trouble with it only means a miss.
class LightCache {
 public:
  /// With an empty path or no bytes, nothing is kept. Beyond `most_bytes`, the files that were used longest ago go.
  explicit LightCache(std::filesystem::path folder, std::uintmax_t most_bytes = 256U << 20U);

  /// `crossway/light` under `$XDG_CACHE_HOME` or `~/.cache`. Empty if there is no home.
  static std::filesystem::path usual_folder();

  /// The same files, to which it adds none.
  [[nodiscard]] LightCache read_only() const { return LightCache(folder_, 0); }

  [[nodiscard]] std::optional<std::string> load(std::uint64_t key) const;
  void store(std::uint64_t key, std::string_view bytes) const;

 private:
  [[nodiscard]] std::filesystem::path path_of(std::uint64_t key) const;
  void trim() const;

  std::filesystem::path folder_;
  std::uintmax_t most_bytes_;
};

}  // namespace crossway::scenery
