#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>
#include "core/draft_file.hpp"

namespace crossway::cli {

/// A full disk, say, or a closed pipe.
class WriteError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

bool is_standard_output(std::string_view name);

/// Somewhere to write. A file is a draft until `finish`. Pipes and devices are written directly.
class Output {
 public:
  /// A file that is written in place is of use even if the program is killed.
  enum class Manner : std::uint8_t { WhenWhole, InPlace };

  /// Throws InputError if it cannot be written to.
  explicit Output(std::string name, Manner manner = Manner::WhenWhole);

  void write(std::string_view bytes);
  void finish(std::string_view last_bytes);

 private:
  [[noreturn]] void fail(const std::system_error& error) const;

  std::string name_;
  std::optional<DraftFile> draft_;
  Descriptor direct_;
};

}  // namespace crossway::cli
