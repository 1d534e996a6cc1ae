#include "cli/output.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <utility>

#include "core/error.hpp"

namespace crossway::cli {

namespace fs = std::filesystem;

bool is_standard_output(std::string_view name) { return name == "-" || name == "/dev/stdout"; }

Output::Output(std::string name, Manner manner) : name_(std::move(name)) {
  std::error_code ignored;  // Opening reports the same fault.
  const fs::file_status status = fs::status(name_, ignored);
  try {
    if (is_standard_output(name_)) {
      name_ = "standard output";
      direct_ = Descriptor(dup(STDOUT_FILENO));
    } else if (fs::exists(status) && !fs::is_regular_file(status)) {
      direct_ = Descriptor(open(name_.c_str(), O_WRONLY | O_CLOEXEC));
    } else if (manner == Manner::InPlace) {
      direct_ = Descriptor(open(name_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
    } else {
      draft_.emplace(name_);
    }
    if (!draft_ && !direct_.is_open()) throw std::system_error(errno, std::generic_category());
  } catch (const std::system_error& error) {
    if (error.code().value() == ENOSPC) fail(error);
    throw InputError({name_}, "cannot be written: " + error.code().message(),
                     "name a file in a folder that exists and that you may write to");
  }
}

void Output::write(std::string_view bytes) try {
  if (draft_) {
    draft_->write(bytes);
  } else {
    DraftFile::write_all(direct_, bytes);
  }
} catch (const std::system_error& error) {
  fail(error);
}

void Output::finish(std::string_view last_bytes) try {
  write(last_bytes);
  direct_ = Descriptor();
  if (draft_) draft_->replace();
} catch (const std::system_error& error) {
  fail(error);
}

void Output::fail(const std::system_error& error) const {
  const bool closed = error.code().value() == EPIPE;
  const std::string cause = closed ? "the program that was reading it has stopped" : error.code().message();
  const std::string fix = closed ? "let it read to the end, or write to a file" : "make room, or write somewhere else";
  throw WriteError(name_ + ": writing failed: " + cause + "\n  fix: " + fix);
}

}  // namespace crossway::cli
