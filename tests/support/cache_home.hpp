#pragma once

#include <cstdlib>
#include <filesystem>
#include <random>
#include <string>

namespace crossway {

/// An empty `$XDG_CACHE_HOME`, for as long as it lives.
class CacheHome {
 public:
  CacheHome() {
    if (const char* value = std::getenv(kVariable)) earlier_ = value;
    std::filesystem::create_directory(path_);
    setenv(kVariable, path_.c_str(), 1);
  }
  CacheHome(const CacheHome&) = delete;
  CacheHome(CacheHome&&) = delete;
  CacheHome& operator=(const CacheHome&) = delete;
  CacheHome& operator=(CacheHome&&) = delete;
  ~CacheHome() {
    setenv(kVariable, earlier_.c_str(), 1);
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  static constexpr const char* kVariable = "XDG_CACHE_HOME";
  std::filesystem::path path_ =
      std::filesystem::temp_directory_path() / ("crossway-cache-" + std::to_string(std::random_device()()));
  std::string earlier_;
};

}  // namespace crossway
