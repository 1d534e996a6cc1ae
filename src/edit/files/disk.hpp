#pragma once

// A file is written under another name beside itself, synced and renamed, so that it is always whole: the old or the
// new. Each of these throws an InputError that names the file and says what the system said.

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace crossway::edit {

/// All of a file's bytes, or nothing where there is no file.
using Content = std::optional<std::string>;

Content content_of(const std::filesystem::path& file);

/// The file keeps its permissions, and a link stays a link.
void write_whole(const std::filesystem::path& file, std::string_view bytes);
/// Likewise, but gives false and changes nothing unless the file holds `expected` at the last moment.
[[nodiscard]] bool write_if_unchanged(const std::filesystem::path& file, std::string_view bytes,
                                      const Content& expected);

/// Absolute, and with every link followed. It need not exist.
std::filesystem::path true_path(std::filesystem::path file);

}  // namespace crossway::edit
