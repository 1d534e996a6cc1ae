#include "core/draft_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <format>
#include <random>
#include <system_error>
#include <tuple>

namespace crossway {
namespace {

namespace fs = std::filesystem;

constexpr int kMostLinks = 40;

void expect(bool has_worked) {
  if (!has_worked) throw std::system_error(errno, std::generic_category());
}

std::string link_to(const Descriptor& descriptor) { return std::format("/proc/self/fd/{}", descriptor.number()); }

}  // namespace

DraftFile::DraftFile(const fs::path& file)
    : target_(true_path(file)),
      path_(target_.parent_path() / std::format(".crossway-{:08x}.part", std::random_device()())) {
  struct stat old{};
  const bool exists = stat(target_.c_str(), &old) == 0;
  // A rename would get round a file's being read-only.
  expect(exists ? access(target_.c_str(), W_OK) == 0 : errno == ENOENT);
  const mode_t mode = exists ? 0600 : 0666;
  descriptor_ = Descriptor(open(target_.parent_path().c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, mode));
  if (!descriptor_.is_open() || access(link_to(descriptor_).c_str(), F_OK) != 0) {
    descriptor_ = Descriptor(open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
    expect(descriptor_.is_open());
    has_name_ = true;
  }
  if (!exists) return;
  // Neither is possible on every file system, or for every user.
  std::ignore = fchown(descriptor_.number(), old.st_uid, old.st_gid);
  fchmod(descriptor_.number(), old.st_mode);
}

DraftFile::~DraftFile() {
  if (has_name_) unlink(path_.c_str());
}

void DraftFile::write_all(const Descriptor& descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor.number(), bytes.data(), bytes.size());
    expect(written >= 0 || errno == EINTR);
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

void DraftFile::settle() {
  if (!descriptor_.is_open()) return;
  expect(fsync(descriptor_.number()) == 0 || errno == EINVAL);
  expect(has_name_ || linkat(AT_FDCWD, link_to(descriptor_).c_str(), AT_FDCWD, path_.c_str(), AT_SYMLINK_FOLLOW) == 0);
  has_name_ = true;
  descriptor_ = Descriptor();
}

void DraftFile::replace() {
  settle();
  expect(std::rename(path_.c_str(), target_.c_str()) == 0);
  sync_folder();
}

bool DraftFile::create() {
  settle();
  if (link(path_.c_str(), target_.c_str()) == 0) {
    sync_folder();
    return true;
  }
  if (errno == EEXIST || access(target_.c_str(), F_OK) == 0) return false;
  // The file system has no hard links.
  replace();
  return true;
}

void DraftFile::sync_folder() const {
  const Descriptor folder(open(target_.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (folder.is_open()) fsync(folder.number());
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

}  // namespace crossway
