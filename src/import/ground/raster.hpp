#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "import/ground/data_file.hpp"
#include "import/ground/globe.hpp"
#include "scenario/terrain.hpp"

namespace crossway::ground {

/// An open heightmap. A pixel is (column, row) in the file's own order, and whole numbers are at its samples.
struct Raster {
  std::size_t columns = 0;
  std::size_t rows = 0;
  bool starts_in_the_south = false;
  double white = 0;  ///< The greatest value that a picture can hold. Zero where values are metres.
  /// Row by row. A void is not a number.
  std::function<std::vector<float>(const scenario::Crop& part)> read;

  // These are empty where the file does not say.
  /// The metres to the next column and to the next row.
  std::function<Vec2(Vec2 pixel)> spacing_at;
  std::function<std::optional<Vec2>(Place place)> pixel_of;
};

// The raster refers to `file` and to `warnings`.
Raster open_raw(const DataFile& file, const scenario::Heightmap& given, Warnings& warnings);
Raster open_srtm(const DataFile& file);
/// A PNG or a TIFF. It takes the file's bytes.
Raster open_picture(DataFile& file, Warnings& warnings);

/// Spans each void with a smooth sheet. At least one height must be known.
void fill_voids(scenario::HeightGrid& grid);

}  // namespace crossway::ground
