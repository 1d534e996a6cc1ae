#include "edit/files/watch.hpp"

#include <sys/stat.h>

#include <utility>

namespace crossway::edit {

bool Watch::has_settled_anew(const std::filesystem::path& file) {
  Stamp now{};
  if (struct stat status{}; stat(file.c_str(), &status) == 0) {
    now = {static_cast<std::int64_t>(status.st_ino),
           status.st_size,
           status.st_mtim.tv_sec,
           status.st_mtim.tv_nsec,
           status.st_ctim.tv_sec,
           status.st_ctim.tv_nsec};
  }
  return std::exchange(seen_, now) == now && std::exchange(reported_, now) != now;
}

}  // namespace crossway::edit
