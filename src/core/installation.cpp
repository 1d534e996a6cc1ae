#include "core/installation.hpp"

#include <dlfcn.h>

namespace crossway {

std::filesystem::path installation_folder() {
  // Worked out once: a library's name may be relative to a working folder that changes.
  static const std::filesystem::path kFolder = [] {
    std::error_code ignored;
    Dl_info holder{};
    dladdr(reinterpret_cast<const void*>(&installation_folder), &holder);
    const std::filesystem::path file = holder.dli_fname != nullptr ? holder.dli_fname : "";
    // The library's engine is in lib/crossway, and the program in bin.
    if (file.extension() == ".so") return weakly_canonical(file, ignored).parent_path().parent_path().parent_path();
    return std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path().parent_path();
  }();
  return kFolder;
}

std::optional<std::filesystem::path> installed(std::string_view relative) {
  const std::filesystem::path path = installation_folder() / relative;
  std::error_code ignored;
  return exists(path, ignored) ? std::optional(path) : std::nullopt;
}

std::optional<std::filesystem::path> checkout_folder() {
  const bool is_build = installed("CMakeCache.txt") && installed("../examples/crossroads.toml");
  return is_build ? std::optional(installation_folder().parent_path()) : std::nullopt;
}

}  // namespace crossway
