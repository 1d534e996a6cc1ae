#include "cli/output.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <utility>

#include "core/error.hpp"

namespace crossway::cli {

namespace fs = std::filesystem;

bool is_standard_output(std::string_view name) { return name == "-" || name == "/dev/stdout"; }

Output::Output(std::string name, Manner manner) : name_(std::move(name)) {
  std::error_code ignored;  // Opening reports the same fault.
  const fs::file_status status = fs::status(name_, ignored);
  if (is_standard_output(name_)) {
    name_ = "standard output";
    descriptor_ = dup(STDOUT_FILENO);
  } else if (fs::exists(status) && !fs::is_regular_file(status)) {
    descriptor_ = open(name_.c_str(), O_WRONLY | O_CLOEXEC);
  } else if (manner == Manner::InPlace) {
    descriptor_ = open(name_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  } else if (!fs::exists(status) || access(name_.c_str(), W_OK) == 0) {
    target_ = fs::exists(status) ? fs::canonical(name_).string() : name_;
    draft_ = target_ + "." + std::to_string(getpid()) + ".part";
    descriptor_ = open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  }
  if (descriptor_ < 0) {
    const std::string cause = std::strerror(errno);
    throw InputError({name_}, "cannot be written: " + cause,
                     "name a file in a folder that exists and that you may write to");
  }
  if (!draft_.empty() && fs::exists(status)) fs::permissions(draft_, status.permissions(), ignored);
}

Output::~Output() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!draft_.empty()) unlink(draft_.c_str());
}

void Output::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno != EINTR) {
      fail();
    }
  }
}

void Output::finish(std::string_view last_bytes) {
  write(last_bytes);
  if (close(std::exchange(descriptor_, -1)) != 0) fail();
  if (!draft_.empty() && std::rename(draft_.c_str(), target_.c_str()) != 0) fail();
  draft_.clear();
}

void Output::fail() const {
  const bool closed = errno == EPIPE;
  const std::string cause = closed ? "the program that was reading it has stopped" : std::strerror(errno);
  const std::string fix = closed ? "let it read to the end, or write to a file" : "make room, or write somewhere else";
  throw WriteError(name_ + ": writing failed: " + cause + "\n  fix: " + fix);
}

}  // namespace crossway::cli
