#include "edit/files/disk.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <format>
#include <random>
#include <system_error>
#include <tuple>
#include <utility>

#include "core/error.hpp"
#include "edit/files/descriptor.hpp"

namespace crossway::edit {
namespace {

namespace fs = std::filesystem;

constexpr int kMostLinks = 40;

std::string last_error() { return std::generic_category().message(errno); }

[[noreturn]] void fail_to_read(const fs::path& file, const std::string& cause) {
  throw InputError({}, std::format("\"{}\" cannot be read: {}", file.string(), cause),
                   "check that it is a file, and that you may read it");
}

/// The new bytes of a file, beside it. They are thrown away unless they take its place.
class Part {
 public:
  explicit Part(const fs::path& file)
      : target_(true_path(file)), path_(std::format("{}.{:08x}.part", target_.string(), std::random_device()())) {}
  Part(const Part&) = delete;
  Part(Part&&) = delete;
  Part& operator=(const Part&) = delete;
  Part& operator=(Part&&) = delete;
  ~Part() { unlink(path_.c_str()); }

  void fill(std::string_view bytes) const {
    struct stat old{};
    const bool exists = stat(target_.c_str(), &old) == 0;
    // A rename would get round a file's being read-only.
    check(!exists || access(target_.c_str(), W_OK) == 0);
    const Descriptor part(open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666));
    check(part.is_open());
    if (exists) {
      // Neither is possible on every file system, or for every user.
      std::ignore = fchown(part.number(), old.st_uid, old.st_gid);
      fchmod(part.number(), old.st_mode);
    }
    while (!bytes.empty()) {
      const ssize_t written = write(part.number(), bytes.data(), bytes.size());
      check(written >= 0 || errno == EINTR);
      if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
    check(fsync(part.number()) == 0);
  }

  void replace() const {
    check(rename(path_.c_str(), target_.c_str()) == 0);
    sync_folder();
  }

  /// False if there is such a file.
  [[nodiscard]] bool create() const {
    if (link(path_.c_str(), target_.c_str()) == 0) {
      sync_folder();
      return true;
    }
    if (errno == EEXIST || access(target_.c_str(), F_OK) == 0) return false;
    // The file system has no hard links.
    replace();
    return true;
  }

 private:
  void sync_folder() const {
    const Descriptor folder(open(target_.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (folder.is_open()) fsync(folder.number());
  }

  void check(bool has_worked) const {
    if (has_worked) return;
    const bool is_full = errno == ENOSPC || errno == EDQUOT || errno == EFBIG;
    const std::string cause = last_error();
    throw InputError({}, std::format("\"{}\" cannot be written, and is as it was: {}", target_.string(), cause),
                     is_full ? "make room on its disk, and try again"
                             : "check that its folder exists and that you may write to both, and try again");
  }

  fs::path target_;
  fs::path path_;
};

}  // namespace

Content content_of(const fs::path& file) {
  // Without O_NONBLOCK, a pipe of that name would hold us up for ever.
  const Descriptor source(open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (!source.is_open() && errno == ENOENT) return std::nullopt;
  struct stat status{};
  if (!source.is_open() || fstat(source.number(), &status) != 0) fail_to_read(file, last_error());
  if (!S_ISREG(status.st_mode)) fail_to_read(file, "it is not a file");
  std::string bytes;
  std::array<char, 65536> block{};
  while (const ssize_t size = read(source.number(), block.data(), block.size())) {
    if (size < 0 && errno != EINTR) fail_to_read(file, last_error());
    if (size > 0) bytes.append(block.data(), static_cast<std::size_t>(size));
  }
  return bytes;
}

void write_whole(const fs::path& file, std::string_view bytes) {
  const Part part(file);
  part.fill(bytes);
  part.replace();
}

bool write_if_unchanged(const fs::path& file, std::string_view bytes, const Content& expected) {
  const Part part(file);
  part.fill(bytes);
  if (!expected) return part.create();
  if (content_of(file) != expected) return false;
  part.replace();
  return true;
}

fs::path true_path(fs::path file) {
  std::error_code error;
  // A link to a file that is not there is followed too.
  for (int links = 0; links < kMostLinks && fs::is_symlink(file, error); ++links) {
    file = file.parent_path() / fs::read_symlink(file, error);
  }
  const fs::path whole = fs::weakly_canonical(fs::absolute(file, error), error);
  return error ? file : whole;
}

}  // namespace crossway::edit
