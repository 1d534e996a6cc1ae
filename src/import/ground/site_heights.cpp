#include "import/ground/site_heights.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <utility>

#include "import/ground/place_at.hpp"
#include "import/ground/raster.hpp"

namespace crossway::ground {
namespace {

/// Projections are slow, and all but straight between this many cells of a site.
constexpr std::size_t kCells = 16;

std::string tile_of(Place place) {
  const auto north = static_cast<int>(std::floor(place.latitude));
  const auto east = static_cast<int>(std::floor(place.longitude));
  return std::format("{}{:02}{}{:03}.hgt", north < 0 ? 'S' : 'N', std::abs(north), east < 0 ? 'W' : 'E',
                     std::abs(east));
}

[[noreturn]] void refuse_as_elsewhere(const DataFile& file, const SiteWindow& window) {
  const Place low = place_at(window.origin, window.low);
  const Place high = place_at(window.origin, window.high);
  file.refuse(std::format("does not cover the map, which runs from latitude {:.4f} to {:.4f} and from longitude {:.4f} "
                          "to {:.4f}",
                          low.latitude, high.latitude, low.longitude, high.longitude),
              tile_of(low) == tile_of(high)
                  ? "give the SRTM tile " + tile_of(low) + ", or a GeoTIFF of that area"
                  : "the map lies on several SRTM tiles: merge them into one GeoTIFF, or take a smaller bbox");
}

/// Where the points of a site are in a file.
class Pixels {
 public:
  Pixels(const Raster& raster, const DataFile& file, const SiteWindow& window) {
    const auto pixel_of = [&](Vec2 point) {
      const std::optional<Vec2> pixel = raster.pixel_of(place_at(window.origin, point));
      if (!pixel) refuse_as_elsewhere(file, window);
      return *pixel;
    };
    const Vec2 last{raster.columns - 1.0, raster.rows - 1.0};
    for (const Vec2 corner :
         {window.low, window.high, Vec2{window.low.x, window.high.y}, Vec2{window.high.x, window.low.y}}) {
      const Vec2 pixel = pixel_of(corner);
      if (std::min({pixel.x, pixel.y, last.x - pixel.x, last.y - pixel.y}) < -1) refuse_as_elsewhere(file, window);
    }
    known_.reserve((kCells + 1) * (kCells + 1));
    for (std::size_t row = 0; row <= kCells; ++row) {
      for (std::size_t column = 0; column <= kCells; ++column) {
        known_.push_back(
            pixel_of({window.size.x * ((1.0 * column / kCells) - 0.5), window.size.y * ((1.0 * row / kCells) - 0.5)}));
      }
    }
  }

  /// `share` is of the site's size, from its south-west corner.
  [[nodiscard]] Vec2 at(Vec2 share) const {
    const Vec2 cell = share * kCells;
    const std::size_t column = std::min(static_cast<std::size_t>(cell.x), kCells - 1);
    const std::size_t row = std::min(static_cast<std::size_t>(cell.y), kCells - 1);
    const auto along = [&](std::size_t line) {
      const std::size_t i = (line * (kCells + 1)) + column;
      return known_[i] + ((known_[i + 1] - known_[i]) * (cell.x - column));
    };
    const Vec2 south = along(row);
    return south + ((along(row + 1) - south) * (cell.y - row));
  }

  /// With two pixels more all round, for the curves between them.
  [[nodiscard]] scenario::Crop crop(const Raster& raster) const {
    const auto within = [](double pixel, std::size_t count) {
      return static_cast<std::size_t>(std::clamp(pixel, 0.0, count - 1.0));
    };
    const auto [west, east] = std::ranges::minmax(known_, {}, &Vec2::x);
    const auto [top, bottom] = std::ranges::minmax(known_, {}, &Vec2::y);
    const std::size_t column = within(west.x - 2, raster.columns);
    const std::size_t row = within(top.y - 2, raster.rows);
    return {column, row, within(east.x + 3, raster.columns) - column + 1, within(bottom.y + 3, raster.rows) - row + 1};
  }

 private:
  std::vector<Vec2> known_;
};

/// Catmull and Rom's curve through `count` values.
template <class Value>
double cubic_at(double at, std::size_t count, const Value& value) {
  at = std::clamp(at, 0.0, count - 1.0);
  const auto i = static_cast<std::size_t>(at);
  const double t = at - i;
  const double a = value(i > 0 ? i - 1 : 0);
  const double b = value(i);
  const double c = value(std::min(i + 1, count - 1));
  const double d = value(std::min(i + 2, count - 1));
  return b + (t * (c - a + (t * ((2 * a) - (5 * b) + (4 * c) - d + (t * ((3 * (b - c)) + d - a))))) / 2);
}

float height_at(const scenario::HeightGrid& grid, Vec2 pixel) {
  return static_cast<float>(cubic_at(pixel.y, grid.rows, [&](std::size_t row) {
    const float* line = &grid.heights[row * grid.columns];
    return cubic_at(pixel.x, grid.columns, [line](std::size_t column) { return line[column]; });
  }));
}

}  // namespace

SiteHeights read_site_heights(const SiteWindow& window, Warnings& warnings) {
  DataFile file = read_data_file(window.file, window.source);
  Raster raster;
  if (!file.is_raw()) raster = file.is_srtm() ? open_srtm(file) : open_picture(file, warnings);
  if (!raster.pixel_of || raster.white > 0) {
    file.refuse("does not say where on the globe it is, or how high",
                file.is_srtm() ? "give the tile its own name back, as in N43E007.hgt"
                               : "give an SRTM .hgt tile, or a GeoTIFF of heights in metres");
  }
  const Pixels pixels(raster, file, window);
  const scenario::Crop part = pixels.crop(raster);
  if (part.columns * part.rows > scenario::kMostSamples) {
    file.refuse(std::format("has {} by {} samples under the map, and the most is as many as 4097 by 4097", part.columns,
                            part.rows),
                "use a coarser file, or a smaller bbox");
  }
  scenario::HeightGrid given{.columns = part.columns, .rows = part.rows, .heights = raster.read(part)};
  if (std::ranges::all_of(given.heights, [](float height) { return std::isnan(height); })) {
    file.refuse("has nothing but voids under the map", "use another file");
  }
  fill_voids(given);

  const auto samples_in = [&](double length) { return static_cast<std::size_t>(length / window.spacing) + 2; };
  scenario::HeightGrid grid{.columns = samples_in(window.size.x), .rows = samples_in(window.size.y)};
  grid.heights.reserve(grid.columns * grid.rows);
  const Vec2 first{1.0 * part.column, 1.0 * part.row};
  for (std::size_t row = 0; row < grid.rows; ++row) {
    for (std::size_t column = 0; column < grid.columns; ++column) {
      const Vec2 share{column / (grid.columns - 1.0), row / (grid.rows - 1.0)};
      grid.heights.push_back(height_at(given, pixels.at(share) - first));
    }
  }
  const Vec2 spacing = raster.spacing_at(pixels.at({0.5, 0.5}));
  return {.grid = std::move(grid), .file_spacing = std::max(spacing.x, spacing.y)};
}

}  // namespace crossway::ground
