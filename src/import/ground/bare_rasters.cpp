// Files that hold 16-bit samples and nothing else: Unity's RAW, and SRTM's .hgt.

#include <cmath>
#include <cstdint>
#include <format>
#include <limits>

#include "import/ground/raster.hpp"
#include "import/xml/element.hpp"
#include "scenario/names.hpp"

namespace crossway::ground {
namespace {

constexpr std::int16_t kSrtmVoid = -32768;

std::uint16_t sample_of(const DataFile& file, std::size_t index, bool big_endian) {
  const unsigned first = static_cast<unsigned char>(file.bytes[2 * index]);
  const unsigned second = static_cast<unsigned char>(file.bytes[(2 * index) + 1]);
  return static_cast<std::uint16_t>(big_endian ? (first << 8U) | second : (second << 8U) | first);
}

/// Zero unless the file is a square of samples.
std::size_t side_of(const DataFile& file) {
  const auto side = static_cast<std::size_t>(std::sqrt(static_cast<double>(file.bytes.size()) / 2));
  return side >= 2 && 2 * side * side == file.bytes.size() ? side : 0;
}

template <class Sample>
auto reader_of(std::size_t columns, Sample sample) {
  return [=](const scenario::Crop& part) {
    std::vector<float> values;
    values.reserve(part.columns * part.rows);
    for (std::size_t row = part.row; row < part.row + part.rows; ++row) {
      for (std::size_t i = 0; i < part.columns; ++i) values.push_back(sample((row * columns) + part.column + i));
    }
    return values;
  };
}

double jaggedness(const DataFile& file, bool big_endian) {
  double sum = 0;
  for (std::size_t i = 1; i < file.bytes.size() / 2; ++i) {
    sum += std::abs(sample_of(file, i, big_endian) - sample_of(file, i - 1, big_endian));
  }
  return sum;
}

/// The south-west corner of a tile whose name has a part such as "n43e007".
std::optional<Place> corner_named_in(std::string_view name) {
  for (; name.size() >= 7; name.remove_prefix(1)) {
    const auto latitude = xml::to_number(name.substr(1, 2));
    const auto longitude = xml::to_number(name.substr(4, 3));
    if (!std::string_view("ns").contains(name[0]) || !std::string_view("ew").contains(name[3])) continue;
    if (!latitude || !longitude || *latitude > 90 || *longitude > 180) continue;
    return Place{.latitude = name[0] == 'n' ? *latitude : -*latitude,
                 .longitude = name[3] == 'e' ? *longitude : -*longitude};
  }
  return std::nullopt;
}

}  // namespace

Raster open_raw(const DataFile& file, const scenario::Heightmap& given, Warnings& warnings) {
  const bool is_given = given.raw_columns > 0;
  Raster raster{.columns = is_given ? given.raw_columns : side_of(file),
                .rows = is_given ? given.raw_rows : side_of(file),
                .starts_in_the_south = true,
                .white = std::numeric_limits<std::uint16_t>::max()};
  if (raster.columns == 0) {
    file.refuse(std::format("is the wrong size: its {} bytes are not a square of 16-bit samples", file.bytes.size()),
                "export it again with a depth of 16 bits; if it is not square, give resolution = [columns, rows]");
  }
  if (const std::size_t wanted = 2 * raster.columns * raster.rows; wanted != file.bytes.size()) {
    file.refuse(std::format("is the wrong size: it has {} bytes, and a resolution of {} by {} at 16 bits takes {}",
                            file.bytes.size(), raster.columns, raster.rows, wanted),
                side_of(file) > 0 ? std::format("write resolution = {}", side_of(file))
                                  : "correct the resolution, or export it again with a depth of 16 bits");
  }
  const bool big = given.big_endian;
  if (jaggedness(file, big) > 4 * jaggedness(file, !big)) {
    warnings.push_back(std::format("{}: {}. Try byte_order = \"{}\"", scenario::describe_source(file.named_at),
                                   file.describe("is much smoother with its bytes swapped"), big ? "little" : "big"));
  }
  raster.read =
      reader_of(raster.columns, [&file, big](std::size_t i) { return static_cast<float>(sample_of(file, i, big)); });
  return raster;
}

Raster open_srtm(const DataFile& file) {
  const std::size_t side = side_of(file);
  if (side == 0) {
    file.refuse(std::format("is the wrong size: its {} bytes are not a square of 16-bit samples", file.bytes.size()),
                "download it again; a tile has 1201 or 3601 samples a side");
  }
  Raster raster{.columns = side, .rows = side};
  raster.read = reader_of(side, [&file](std::size_t i) {
    const auto height = static_cast<std::int16_t>(sample_of(file, i, true));
    return height == kSrtmVoid ? std::numeric_limits<float>::quiet_NaN() : static_cast<float>(height);
  });
  const std::optional<Place> corner = corner_named_in(file.name);
  if (!corner) return raster;
  const double step = 1 / static_cast<double>(side - 1);
  const double top = corner->latitude + 1;
  raster.spacing_at = [=](Vec2 pixel) {
    const Place here{.latitude = top - (pixel.y * step)};
    return Vec2{offset_from(here, {here.latitude, step}).x, offset_from(here, {here.latitude + step, 0}).y};
  };
  raster.pixel_of = [=](Place place) {
    return Vec2{(place.longitude - corner->longitude) / step, (top - place.latitude) / step};
  };
  return raster;
}

}  // namespace crossway::ground
