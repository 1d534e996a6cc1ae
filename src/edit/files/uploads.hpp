#pragma once

// Models and pictures that the user sends from the page. They wait in a folder of their own until a save needs them.

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace crossway::edit {

constexpr std::size_t kLargestUpload = std::size_t{64} << 20U;

/// A harmless name that is like `name`. Refuses all but glTF, PNG and JPEG files.
std::filesystem::path upload_name(std::string_view name, std::string_view bytes);

/// Puts a file in `waiting`, and gives its name. A number is added to a name that a different file has, there or in
/// one of `others`.
std::string store_upload(const std::filesystem::path& name, std::string_view bytes,
                         const std::filesystem::path& waiting, std::span<const std::filesystem::path> others);

/// Copies those that a scenario's text names to its folder, and lists them. Refuses to overwrite a different file.
std::vector<std::filesystem::path> deliver_uploads(std::string_view text, const std::filesystem::path& waiting,
                                                   const std::filesystem::path& folder);

}  // namespace crossway::edit
