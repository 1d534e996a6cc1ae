#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>

namespace crossway::edit {

/// Notices changes to a file by looking at it now and then. That works on every file system, and whether a text editor
/// writes in place, renames another file over it, or deletes it first.
class Watch {
 public:
  /// Whether the file has changed since this was last true, and has been left alone since the last look.
  bool has_settled_anew(const std::filesystem::path& file);

 private:
  using Stamp = std::array<std::int64_t, 6>;

  std::optional<Stamp> seen_;
  std::optional<Stamp> reported_;
};

}  // namespace crossway::edit
