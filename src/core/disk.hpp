#pragma once

// Small files that the program keeps, and reads and writes whole. Each of these throws an InputError that names the
// file and says what the system said.

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "core/draft_file.hpp"

namespace crossway {

/// All of a file's bytes, or nothing where there is no file.
using Content = std::optional<std::string>;

Content content_of(const std::filesystem::path& file);

void write_whole(const std::filesystem::path& file, std::string_view bytes);
/// Likewise, but gives false and changes nothing unless the file holds `expected` at the last moment.
[[nodiscard]] bool write_if_unchanged(const std::filesystem::path& file, std::string_view bytes,
                                      const Content& expected);

}  // namespace crossway
