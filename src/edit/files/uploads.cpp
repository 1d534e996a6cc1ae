#include "edit/files/uploads.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <format>
#include <utility>

#include "core/disk.hpp"
#include "core/text.hpp"
#include "edit/value.hpp"

namespace crossway::edit {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kLongestStem = 100;

struct Format {
  std::string_view extension;
  std::string_view signature;
};
constexpr std::array<Format, 5> kFormats{
    {{".glb", "glTF"}, {".gltf", "{"}, {".png", "\x89PNG"}, {".jpg", "\xff\xd8"}, {".jpeg", "\xff\xd8"}}};

bool continues_letter(char byte) { return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80U; }

/// Letters of any script and digits stay. Nothing in the result needs an escape in TOML or in a shell.
std::string harmless(std::string_view stem) {
  std::string kept;
  for (const char letter : stem) {
    if (kept.size() >= kLongestStem && !continues_letter(letter)) break;
    const auto byte = static_cast<unsigned char>(letter);
    if (byte >= 0x80 || std::isalnum(byte) != 0 || letter == '_') {
      kept += letter;
    } else if (!kept.empty() && !kept.ends_with('-')) {
      kept += '-';
    }
  }
  if (kept.ends_with('-')) kept.pop_back();
  return kept.empty() ? "upload" : kept;
}

bool holds(const fs::path& file, std::string_view bytes) {
  std::error_code error;
  return fs::file_size(file, error) == bytes.size() && content_of(file) == bytes;
}

bool is_taken(const fs::path& file) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(file, ignored));
}

bool is_named_in(std::string_view text, const std::string& name) {
  return text.contains('"' + name + '"') || text.contains('\'' + name + '\'');
}

}  // namespace

fs::path upload_name(std::string_view name, std::string_view bytes) {
  const fs::path given(name.substr(name.find_last_of("/\\") + 1));
  const std::string extension = in_lower_case(given.extension().string());
  const auto* const kind = std::ranges::find(kFormats, extension, &Format::extension);
  const std::string shown = '"' + given.string() + '"';
  if (kind == kFormats.end()) {
    refuse(shown + " is not a kind of file that can be added", "choose a .glb, .gltf, .png or .jpg file");
  }
  if (bytes.size() > kLargestUpload) refuse(shown + " is larger than 64 MB", "export it with less detail");
  // JSON may begin with a byte order mark and with space.
  if (extension == ".gltf") bytes.remove_prefix(std::min(bytes.size(), bytes.find_first_not_of("\xef\xbb\xbf \t\r\n")));
  if (!bytes.starts_with(kind->signature)) {
    refuse(std::format("{} is not a {} file, though it is named so", shown, extension), "copy or export it again");
  }
  return harmless(given.stem().string()) + extension;
}

std::string store_upload(const fs::path& name, std::string_view bytes, const fs::path& waiting,
                         std::span<const fs::path> others) {
  std::string free = name.string();
  const auto has_another = [&](const fs::path& folder) {
    return is_taken(folder / free) && !holds(folder / free, bytes);
  };
  for (int number = 2; has_another(waiting) || std::ranges::any_of(others, has_another); ++number) {
    free = std::format("{}-{}{}", name.stem().string(), number, name.extension().string());
  }
  write_whole(waiting / free, bytes);
  return free;
}

std::vector<fs::path> deliver_uploads(std::string_view text, const fs::path& waiting, const fs::path& folder) {
  std::vector<fs::path> delivered;
  std::error_code ignored;
  for (const fs::path& upload : fs::directory_iterator(waiting, ignored)) {
    const std::string name = upload.filename().string();
    const Content bytes = is_named_in(text, name) ? content_of(upload) : std::nullopt;
    if (!bytes) continue;
    const fs::path place = folder / name;
    if (is_taken(place) ? !holds(place, *bytes) : !write_if_unchanged(place, *bytes, std::nullopt)) {
      refuse(std::format("\"{}\" is not the file of that name that you added", place.string()),
             "rename it or move it away, and save again");
    }
    delivered.push_back(upload);
  }
  return delivered;
}

}  // namespace crossway::edit
