#pragma once

// Reading a user's file whole, within a limit. docs/robustness.md lists the limits.

#include <cstddef>
#include <filesystem>
#include <string>

#include "core/error.hpp"

namespace crossway {

constexpr std::size_t kMegabyte = std::size_t{1} << 20U;

/// Refuses what is not a plain file that may be read, and blames `named_at`. A pipe or a device that a scenario names
/// could hold the program up for ever.
void require_plain_file(const std::filesystem::path& file, const Source& named_at);

/// Of a file that another names.
std::string read_named_file(const std::filesystem::path& file, const Source& named_at, std::size_t most_bytes);

/// Of a file that the user named, which may be a pipe. `what` says what it should be.
std::string read_given_file(const std::filesystem::path& file, std::string_view what, std::size_t most_bytes);

}  // namespace crossway
