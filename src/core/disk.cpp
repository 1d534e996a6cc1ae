#include "core/disk.hpp"

#include <cerrno>
#include <format>
#include <system_error>

#include "core/error.hpp"
#include "core/input_file.hpp"

namespace crossway {
namespace {

constexpr std::size_t kLargestKept = 512 * kMegabyte;

/// Gives what `place` makes of a draft of these bytes.
auto with_draft(const std::filesystem::path& file, std::string_view bytes, const auto& place) {
  try {
    DraftFile draft(file);
    draft.write(bytes);
    draft.settle();
    return place(draft);
  } catch (const std::system_error& error) {
    const int code = error.code().value();
    throw InputError(
        {},
        std::format("\"{}\" cannot be written, and is as it was: {}", true_path(file).string(), error.code().message()),
        code == ENOSPC || code == EDQUOT || code == EFBIG
            ? "make room on its disk, and try again"
            : "check that its folder exists and that you may write to both, and try again");
  }
}

}  // namespace

Content content_of(const std::filesystem::path& file) {
  if (access(file.c_str(), F_OK) != 0 && errno == ENOENT) return std::nullopt;
  return read_named_file(file, {}, kLargestKept);
}

void write_whole(const std::filesystem::path& file, std::string_view bytes) {
  with_draft(file, bytes, [](DraftFile& draft) { draft.replace(); });
}

bool write_if_unchanged(const std::filesystem::path& file, std::string_view bytes, const Content& expected) {
  return with_draft(file, bytes, [&](DraftFile& draft) {
    if (!expected) return draft.create();
    if (content_of(file) != expected) return false;
    draft.replace();
    return true;
  });
}

}  // namespace crossway
