#include "core/input_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <format>
#include <system_error>

#include "core/descriptor.hpp"

namespace crossway {
namespace {

/// What comes through a pipe has no size to be refused by.
constexpr std::size_t kMostPiped = 512 * kMegabyte;

std::string system_says() { return std::generic_category().message(errno); }

[[noreturn]] void refuse_named(const std::filesystem::path& file, const Source& named_at, std::string_view cause) {
  throw InputError(named_at, std::format("\"{}\" cannot be read: {}", file.string(), cause),
                   "check the path; one that is written in a file starts from that file's folder");
}

std::string bytes_of(const std::filesystem::path& file, std::size_t most_bytes, const auto& refuse,
                     const Source& source) {
  const Descriptor opened(open(file.c_str(), O_RDONLY | O_CLOEXEC));
  if (!opened.is_open()) refuse(system_says());
  std::error_code has_no_size;
  const std::uintmax_t size = file_size(file, has_no_size);
  if (has_no_size) most_bytes = std::min(most_bytes, kMostPiped);
  const auto check_size = [&](std::uintmax_t bytes) {
    if (bytes <= most_bytes) return;
    throw InputError(source,
                     std::format("\"{}\" is larger than the limit of {} MB", file.string(), most_bytes / kMegabyte),
                     "check that it is the file that you meant, or cut it down to what is needed");
  };
  std::string bytes;
  if (!has_no_size) {
    check_size(size);
    bytes.reserve(size);
  }
  std::array<char, 65536> block{};
  while (const ssize_t count = read(opened.number(), block.data(), block.size())) {
    if (count < 0 && errno != EINTR) refuse(system_says());
    if (count < 0) continue;
    check_size(bytes.size() + static_cast<std::size_t>(count));
    bytes.append(block.data(), static_cast<std::size_t>(count));
  }
  return bytes;
}

}  // namespace

void require_plain_file(const std::filesystem::path& file, const Source& named_at) {
  if (access(file.c_str(), R_OK) != 0) refuse_named(file, named_at, system_says());
  std::error_code ignored;
  if (is_directory(file, ignored)) refuse_named(file, named_at, "it is a folder");
  if (!is_regular_file(file, ignored)) refuse_named(file, named_at, "it is a pipe or a device, and not a file");
}

std::string read_named_file(const std::filesystem::path& file, const Source& named_at, std::size_t most_bytes) {
  require_plain_file(file, named_at);
  return bytes_of(file, most_bytes, [&](std::string_view cause) { refuse_named(file, named_at, cause); }, named_at);
}

std::string read_given_file(const std::filesystem::path& file, std::string_view what, std::size_t most_bytes) {
  const Source source{file.string()};
  const auto refuse = [&](std::string_view cause) {
    throw InputError(source, std::format("the {} cannot be read: {}", what, cause),
                     "check its name, and that you may read it");
  };
  return bytes_of(file, most_bytes, refuse, source);
}

}  // namespace crossway
