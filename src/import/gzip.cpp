#include "import/gzip.hpp"

#include <zlib.h>

#include <format>
#include <new>

#include "core/input_file.hpp"

namespace crossway {
namespace {

constexpr std::size_t kHarmless = 64 * kMegabyte;
constexpr std::size_t kMostExpansion = 200;

}  // namespace

void check_expansion(std::size_t packed, std::size_t unpacked, const std::string& file) {
  if (unpacked <= kHarmless || unpacked / kMostExpansion <= packed) return;
  throw InputError({file}, std::format("the file unpacks to more than {} times its size", kMostExpansion),
                   "if you trust it, unpack it first");
}

GzipStream::GzipStream(const std::filesystem::path& file, const Source& named_at)
    : file_(file.string()), stream_(nullptr, gzclose) {
  require_plain_file(file, named_at);
  stream_.reset(gzopen(file.c_str(), "rbe"));
  if (!stream_) throw InputError(named_at, std::format("\"{}\" cannot be opened", file_), "close some other files");
}

std::size_t GzipStream::read(std::span<char> room) {
  const int size = gzread(stream_.get(), room.data(), static_cast<unsigned>(room.size()));
  int status = Z_OK;
  gzerror(stream_.get(), &status);
  if (status == Z_MEM_ERROR) throw std::bad_alloc();
  if (status != Z_OK) throw InputError({file_}, "the file is damaged or cut short", "copy or compress it again");
  unpacked_ += static_cast<std::size_t>(size);
  check_expansion(static_cast<std::size_t>(gzoffset(stream_.get())), unpacked_, file_);
  return static_cast<std::size_t>(size);
}

std::string GzipStream::read_rest(std::size_t most_bytes) {
  std::string bytes;
  std::string chunk(kMegabyte / 16, '\0');
  while (const std::size_t size = read(chunk)) {
    if (bytes.size() + size > most_bytes) {
      throw InputError({file_}, std::format("the file holds more than {} MB", most_bytes / kMegabyte),
                       "cut it down to what the run needs");
    }
    bytes.append(chunk, 0, size);
  }
  return bytes;
}

}  // namespace crossway
