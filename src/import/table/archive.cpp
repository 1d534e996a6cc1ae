#include <zlib.h>

#include <new>
#include <ranges>
#include <utility>

#include "core/text.hpp"
#include "import/table/formats.hpp"

namespace crossway::table {
namespace {

// The offsets in this file are those of PKWARE's APPNOTE, section 4.3.
constexpr std::size_t kRecordSize = 46;
constexpr std::size_t kHeaderSize = 30;
constexpr std::size_t kStored = 0;

std::optional<std::string> inflated(std::string packed, std::size_t size) {
  std::string text(size, '\0');
  z_stream stream{};
  if (inflateInit2(&stream, -MAX_WBITS) != Z_OK) throw std::bad_alloc();
  stream.next_in = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = reinterpret_cast<Bytef*>(text.data());
  stream.avail_out = static_cast<uInt>(size);
  const int status = inflate(&stream, Z_FINISH);
  inflateEnd(&stream);
  return status == Z_STREAM_END ? std::optional(std::move(text)) : std::nullopt;
}

}  // namespace

Archive::Archive(std::string_view bytes, std::string file) : bytes_(bytes), file_(std::move(file)) {
  const std::size_t end = bytes.rfind("PK\x05\x06");
  if (end == std::string_view::npos) refuse();
  std::size_t at = number(end + 16, 4);
  for (std::size_t left = number(end + 10, 2); left > 0; --left) {
    if (slice(at, 4) != "PK\x01\x02") refuse();
    const std::string_view name = slice(at + kRecordSize, number(at + 28, 2));
    records_.emplace(in_lower_case(name), at);
    at += kRecordSize + name.size() + number(at + 30, 2) + number(at + 32, 2);
  }
}

std::optional<std::string> Archive::unpack(const std::string& name) {
  const auto found = records_.find(in_lower_case(name));
  if (found == records_.end()) return std::nullopt;
  const std::size_t record = found->second;
  const std::size_t size = number(record + 24, 4);
  unpacked_ += size;
  if (unpacked_ > kMostBytes) refuse_size(file_);
  const std::size_t header = number(record + 42, 4);
  std::string packed(
      slice(header + kHeaderSize + number(header + 26, 2) + number(header + 28, 2), number(record + 20, 4)));
  std::optional<std::string> text =
      number(record + 10, 2) == kStored ? std::optional(std::move(packed)) : inflated(std::move(packed), size);
  if (!text || text->size() != size) refuse();
  if (crc32_z(0, reinterpret_cast<const Bytef*>(text->data()), size) != number(record + 16, 4)) refuse();
  return text;
}

std::string_view Archive::slice(std::size_t at, std::size_t size) const {
  if (at > bytes_.size() || size > bytes_.size() - at) refuse();
  return bytes_.substr(at, size);
}

std::size_t Archive::number(std::size_t at, std::size_t size) const {
  std::size_t value = 0;
  for (const char byte : slice(at, size) | std::views::reverse)
    value = (value << 8U) | static_cast<unsigned char>(byte);
  return value;
}

void Archive::refuse() const {
  throw InputError({file_}, "the workbook is damaged or cut short", "copy it again, or save it again as .xlsx or .csv");
}

}  // namespace crossway::table
