#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>
#include <string>

#include "core/error.hpp"

struct gzFile_s;  // NOLINT(readability-identifier-naming): zlib's.

namespace crossway {

/// Refuses a file that has unpacked to far more than real data does.
void check_expansion(std::size_t packed, std::size_t unpacked, const std::string& file);

/// Reads a file, and unpacks it if it is gzipped.
class GzipStream {
 public:
  /// A file that cannot be opened is blamed on `named_at`.
  GzipStream(const std::filesystem::path& file, const Source& named_at);

  /// Gives how many bytes it read, which is 0 at the end.
  std::size_t read(std::span<char> room);
  /// All that is left.
  std::string read_rest(std::size_t most_bytes);

 private:
  std::string file_;
  std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> stream_;
  std::size_t unpacked_ = 0;
};

}  // namespace crossway
