#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace crossway {

/// The folder that holds `bin`, `lib` and `share`, wherever it has been moved to. In a checkout it is `build`.
std::filesystem::path installation_folder();
/// A file or folder in it, if that exists.
std::optional<std::filesystem::path> installed(std::string_view relative);
/// The checkout that this was built in, if it still lies there.
std::optional<std::filesystem::path> checkout_folder();

}  // namespace crossway
