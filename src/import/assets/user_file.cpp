#include "import/assets/user_file.hpp"

#include <format>

namespace crossway::assets {

void refuse(const UserFile& file, std::string_view cause, std::string_view fix) {
  throw InputError(file.named_at, std::format("\"{}\" {}", file.path, cause), fix);
}

std::string read_bytes(const UserFile& file) {
  std::string bytes = read_named_file(file.path, file.named_at, kLargestAsset);
  if (bytes.empty()) refuse(file, "is empty", "copy or export it again");
  return bytes;
}

}  // namespace crossway::assets
