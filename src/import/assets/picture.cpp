#include "import/assets/picture.hpp"

#include <algorithm>

#include "import/assets/user_file.hpp"

namespace crossway::assets {
namespace {

using Size = PictureSize;

std::size_t big_endian(std::string_view bytes, std::size_t at, std::size_t count) {
  std::size_t number = 0;
  for (const char byte : bytes.substr(std::min(at, bytes.size()), count)) {
    number = (number << 8U) + static_cast<unsigned char>(byte);
  }
  return number;
}

std::size_t little_endian(std::string_view bytes, std::size_t at, std::size_t count) {
  std::size_t number = 0;
  while (count > 0) number = (number << 8U) + big_endian(bytes, at + --count, 1);
  return number;
}

/// Whether a JPEG's segment is Exif, and says that the camera was on its side.
bool says_sideways(std::string_view segment) {
  constexpr std::size_t kOrientation = 0x112;
  constexpr std::size_t kEntry = 12;
  if (!segment.starts_with("Exif") || segment.size() < 6) return false;
  const std::string_view tiff = segment.substr(6);
  const auto number = tiff.starts_with("II") ? little_endian : big_endian;
  const std::size_t table = number(tiff, 4, 4);
  for (std::size_t i = 0; i < number(tiff, table, 2); ++i) {
    const std::size_t entry = table + 2 + (i * kEntry);
    if (number(tiff, entry, 2) == kOrientation) return number(tiff, entry + 8, 2) >= 5;
  }
  return false;
}

Size size_of_jpeg(std::string_view bytes) {
  bool is_sideways = false;
  for (std::size_t at = 2; big_endian(bytes, at, 1) == 0xff;) {
    const std::size_t marker = big_endian(bytes, at + 1, 1);
    if (marker >= 0xc0 && marker <= 0xc2) {
      const Size size{big_endian(bytes, at + 7, 2), big_endian(bytes, at + 5, 2)};
      return is_sideways ? Size{size.second, size.first} : size;
    }
    if (marker == 0xe1 && at + 4 < bytes.size()) is_sideways = is_sideways || says_sideways(bytes.substr(at + 4));
    at += marker == 0xff ? 1 : 2 + big_endian(bytes, at + 2, 2);
  }
  return {};
}

Size size_of_webp(std::string_view bytes) {
  constexpr std::size_t kSide = 0x3fff;
  if (bytes.size() < 30) return {};
  if (bytes[15] == 'X') return {little_endian(bytes, 24, 3) + 1, little_endian(bytes, 27, 3) + 1};
  const std::size_t lossless = little_endian(bytes, 21, 4);
  if (bytes[15] == 'L') return {(lossless & kSide) + 1, ((lossless >> 14U) & kSide) + 1};
  return {little_endian(bytes, 26, 2) & kSide, little_endian(bytes, 28, 2) & kSide};
}

/// Zero for a picture that is cut short, or of another format.
Size size_of(const UserFile& picture) {
  if (picture.media_type == "image/jpeg") return size_of_jpeg(picture.bytes);
  if (picture.media_type == "image/webp") return size_of_webp(picture.bytes);
  if (picture.media_type.empty() || !picture.bytes.contains("IEND")) return {};
  return {big_endian(picture.bytes, 16, 4), big_endian(picture.bytes, 20, 4)};
}

}  // namespace

std::string_view media_type_of(std::string_view picture) {
  if (picture.starts_with("\x89PNG")) return "image/png";
  if (picture.starts_with("\xff\xd8")) return "image/jpeg";
  return picture.starts_with("RIFF") && picture.substr(0, 12).ends_with("WEBP") ? "image/webp" : "";
}

PictureSize read_picture(UserFile& picture) {
  picture.bytes = read_bytes(picture);
  picture.media_type = media_type_of(picture.bytes);
  const PictureSize size = size_of(picture);
  if (size.first == 0 || size.second == 0) {
    refuse(picture, "is not a whole PNG, JPEG or WebP picture", "save it again in one of these formats");
  }
  return size;
}

}  // namespace crossway::assets
