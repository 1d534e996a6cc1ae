#include "import/assets/user_file.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <format>
#include <fstream>

namespace crossway::assets {
namespace {

constexpr std::uintmax_t kMostBytes = std::uintmax_t{1} << 30U;

}  // namespace

void refuse(const UserFile& file, std::string_view cause, std::string_view fix) {
  throw InputError(file.named_at, std::format("\"{}\" {}", file.path, cause), fix);
}

std::string read_bytes(const UserFile& file) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file.path, error);
  if (error) {
    refuse(file, "cannot be read: " + error.message(),
           "check the path, which starts from the folder of the file that names it");
  }
  if (size == 0) refuse(file, "is empty", "copy or export it again");
  if (size > kMostBytes) refuse(file, "is larger than 1 GB", "export it with less detail");
  std::string bytes(size, '\0');
  if (!std::ifstream(file.path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size))) {
    refuse(file, "cannot be read", "check that you may read it");
  }
  return bytes;
}

std::string in_lower_case(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  return text;
}

}  // namespace crossway::assets
