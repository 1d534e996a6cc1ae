#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace crossway::cli {

/// A full disk, say, or a closed pipe.
class WriteError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

bool is_standard_output(std::string_view name);

/// Somewhere to write. A file is written under another name and takes its own in `finish`, so that it is never
/// left half written and a failure spares the one before it. Pipes and devices are written directly.
class Output {
 public:
  /// A file that is written in place is of use even if the program is killed.
  enum class Manner : std::uint8_t { WhenWhole, InPlace };

  /// Throws InputError if it cannot be written to.
  explicit Output(std::string name, Manner manner = Manner::WhenWhole);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  void write(std::string_view bytes);
  void finish(std::string_view last_bytes);

 private:
  [[noreturn]] void fail() const;

  std::string name_;
  std::string target_;  ///< With links followed.
  std::string draft_;   ///< Empty when writing directly.
  int descriptor_ = -1;
};

}  // namespace crossway::cli
