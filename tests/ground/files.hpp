#pragma once

// Writers of the smallest files that are valid in each format.

#include <zlib.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace crossway::testing {

inline std::string little(std::uint64_t value, int bytes) {
  std::string text;
  for (int i = 0; i < bytes; ++i, value >>= 8U) text += static_cast<char>(value & 0xffU);
  return text;
}

inline std::string big(std::uint64_t value, int bytes) {
  std::string text = little(value, bytes);
  std::ranges::reverse(text);
  return text;
}

inline std::string samples(const std::vector<int>& values, decltype(&big) order, int bytes = 2) {
  std::string text;
  for (const int value : values) text += order(static_cast<std::uint64_t>(value), bytes);
  return text;
}

inline std::uint64_t checksum(const std::string& bytes) {
  return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

inline std::string with_zlib(const std::string& bytes) {
  uLongf size = compressBound(bytes.size());
  std::string packed(size, '\0');
  compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
  return packed.substr(0, size);
}

inline std::string deflated(const std::string& bytes) {
  const std::string packed = with_zlib(bytes);
  return packed.substr(2, packed.size() - 6);
}

inline std::string gzip(const std::string& bytes) {
  return big(0x1f8b08, 3) + little(0, 7) + deflated(bytes) + little(checksum(bytes), 4) + little(bytes.size(), 4);
}

inline std::string zip(const std::map<std::string, std::string>& entries) {
  std::string files;
  std::string listing;
  for (const auto& [name, bytes] : entries) {
    const std::string packed = deflated(bytes);
    const std::string head = samples({20, 0, 8, 0, 33}, little) + little(checksum(bytes), 4) +
                             little(packed.size(), 4) + little(bytes.size(), 4) + little(name.size(), 4);
    listing.append("PK\1\2")
        .append(little(20, 2))
        .append(head)
        .append(10, '\0')
        .append(little(files.size(), 4))
        .append(name);
    files.append("PK\3\4").append(head).append(name).append(packed);
  }
  return files + listing + "PK\5\6" + little(0, 4) + little(entries.size(), 2) + little(entries.size(), 2) +
         little(listing.size(), 4) + little(files.size(), 4) + little(0, 2);
}

enum class Colour : std::uint8_t { Grey = 0, Rgb = 2, Palette = 3, GreyAndAlpha = 4, Rgba = 6 };

/// `pixels` are the bytes of each row, from the top.
inline std::string png(int columns, int rows, int depth, Colour colour, const std::string& pixels,
                       const std::string& palette = "") {
  const auto chunk = [](const std::string& type, const std::string& data) {
    return big(data.size(), 4) + type + data + big(checksum(type + data), 4);
  };
  std::string lines;
  const std::size_t line = pixels.size() / rows;
  for (std::size_t at = 0; at < pixels.size(); at += line) lines += '\0' + pixels.substr(at, line);
  return "\x89PNG\r\n\x1a\n" +
         chunk("IHDR", samples({columns, rows}, big, 4) + samples({depth, static_cast<int>(colour), 0, 0, 0}, big, 1)) +
         (palette.empty() ? "" : chunk("PLTE", palette)) + chunk("IDAT", with_zlib(lines)) + chunk("IEND", "");
}

struct Map {
  int epsg = 0;
  double west = 0;
  double north = 0;
  double pixel = 1;
};

/// Single precision, from the north, with -9999 for a void.
inline std::string geotiff(int columns, const std::vector<float>& heights, const Map& map) {
  std::string data;
  for (const float height : heights) data += little(std::bit_cast<std::uint32_t>(height), 4);
  const std::size_t pixel_bytes = data.size();
  std::string tags;
  const auto tag = [&](int id, int type, std::size_t count, const std::string& value) {
    tags += samples({id, type}, little) + little(count, 4) + (value.size() > 4 ? little(8 + data.size(), 4) : value);
    if (value.size() > 4) data += value;
  };
  const auto number = [&](int id, std::size_t value) { tag(id, 4, 1, little(value, 4)); };
  const auto doubles = [&](int id, const std::vector<double>& values) {
    std::string bytes;
    for (const double value : values) bytes += little(std::bit_cast<std::uint64_t>(value), 8);
    tag(id, 12, values.size(), bytes);
  };
  number(256, columns);
  number(257, heights.size() / columns);
  number(258, 32);
  number(262, 1);
  number(273, 8);
  number(279, pixel_bytes);
  number(339, 3);
  doubles(33550, {map.pixel, map.pixel, 0});
  doubles(33922, {0, 0, 0, map.west, map.north, 0});
  const bool in_degrees = map.epsg == 4326;
  tag(34735, 3, 12,
      samples({1, 1, 0, 2, 1024, 0, 1, in_degrees ? 2 : 1, in_degrees ? 2048 : 3072, 0, 1, map.epsg}, little));
  tag(42113, 2, 6, std::string("-9999") + '\0');
  return "II" + little(42, 2) + little(8 + data.size(), 4) + data + little(tags.size() / 12, 2) + tags + little(0, 4);
}

}  // namespace crossway::testing
