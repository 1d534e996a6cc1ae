#include "import/ground/heightmap.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <span>

#include "import/ground/raster.hpp"
#include "scenario/names.hpp"

namespace crossway::ground {
namespace {

using scenario::Crop;

constexpr Span kSpacings{.from = 0.001, .to = 1e4};

Raster open(DataFile& file, const scenario::Heightmap& given, Warnings& warnings) {
  if (file.is_raw()) return open_raw(file, given, warnings);
  return file.is_srtm() ? open_srtm(file) : open_picture(file, warnings);
}

/// The samples that cover the latitudes and longitudes, as far as the file does.
Crop window_of(const scenario::Heightmap& given, const Raster& raster, const DataFile& file, Warnings& warnings) {
  if (!raster.pixel_of) {
    file.refuse("does not say where on the globe it is",
                file.is_srtm() ? "give the tile its own name back, as in N43E007.hgt"
                               : "in place of latitude and longitude, write crop = [left, top, width, height]");
  }
  Vec2 least{HUGE_VAL, HUGE_VAL};
  Vec2 most = -least;
  for (const double latitude : {given.latitude->from, given.latitude->to}) {
    for (const double longitude : {given.longitude->from, given.longitude->to}) {
      const Vec2 pixel = raster.pixel_of({latitude, longitude}).value_or(Vec2{-1, -1});
      least = {std::min(least.x, std::floor(pixel.x + 1e-6)), std::min(least.y, std::floor(pixel.y + 1e-6))};
      most = {std::max(most.x, std::ceil(pixel.x - 1e-6)), std::max(most.y, std::ceil(pixel.y - 1e-6))};
    }
  }
  const Vec2 from{std::max(least.x, 0.0), std::max(least.y, 0.0)};
  const Vec2 to{std::min(most.x, raster.columns - 1.0), std::min(most.y, raster.rows - 1.0)};
  if (from.x >= to.x || from.y >= to.y) {
    file.refuse("has no ground within that latitude and longitude",
                "give each as [least, most] in degrees, negative to the south and the west, within the file's own");
  }
  if (distance(from, least) + distance(to, most) > 2) {
    warnings.push_back(scenario::describe_source(file.named_at) + ": " +
                       file.describe("covers only part of that latitude and longitude"));
  }
  const auto whole = [](double number) { return static_cast<std::size_t>(number); };
  return {whole(from.x), whole(from.y), whole(to.x - from.x) + 1, whole(to.y - from.y) + 1};
}

/// In the file's own order of rows.
Crop part_of(const scenario::Heightmap& given, const Raster& raster, const DataFile& file, Warnings& warnings) {
  if (given.latitude) return window_of(given, raster, file, warnings);
  Crop crop = given.crop.value_or(Crop{.columns = raster.columns, .rows = raster.rows});
  if (crop.column + crop.columns > raster.columns || crop.row + crop.rows > raster.rows) {
    file.refuse(std::format("has {} by {} pixels, and the crop goes beyond them", raster.columns, raster.rows),
                "write crop = [left, top, width, height] within that");
  }
  if (raster.starts_in_the_south) crop.row = raster.rows - crop.row - crop.rows;
  return crop;
}

Vec2 size_of(const Raster& raster, const Crop& part, const DataFile& file) {
  if (!raster.spacing_at)
    file.refuse("does not say how large it is", "give the terrain a size, as in size = [500, 500]");
  const Vec2 cells{part.columns - 1.0, part.rows - 1.0};
  const Vec2 spacing = raster.spacing_at({part.column + (cells.x / 2), part.row + (cells.y / 2)});
  const auto is_likely = [](double metres) { return metres >= kSpacings.from && metres <= kSpacings.to; };
  if (!is_likely(spacing.x) || !is_likely(spacing.y)) {
    file.refuse(std::format("says that its samples are {:g} by {:g} m apart", spacing.x, spacing.y),
                "give the terrain a size, as in size = [500, 500]");
  }
  return {spacing.x * cells.x, spacing.y * cells.y};
}

void turn_over(scenario::HeightGrid& grid) {
  const auto row = [&](std::size_t i) { return std::span(grid.heights).subspan(i * grid.columns, grid.columns); };
  for (std::size_t i = 0; i < grid.rows / 2; ++i) std::ranges::swap_ranges(row(i), row(grid.rows - 1 - i));
}

/// A picture's black and white go to the ends of the range, and so do a map's lowest and highest points.
void stretch(std::vector<float>& heights, double white, Span range) {
  const auto [lowest, highest] = std::ranges::minmax(heights);
  const Span values = white > 0 ? Span{.to = white} : Span{.from = lowest, .to = highest};
  for (float& height : heights) {
    const double share = values.to > values.from ? (height - values.from) / (values.to - values.from) : 0;
    height = static_cast<float>(std::lerp(range.from, range.to, share));
  }
}

Locator locator_of(const Raster& raster, const Crop& part, Vec2 size) {
  if (!raster.pixel_of) return {};
  const double north = raster.starts_in_the_south ? size.y : -size.y;
  return [pixel_of = raster.pixel_of, part, east = size.x, north](Place place) -> std::optional<Vec2> {
    const std::optional<Vec2> pixel = pixel_of(place);
    if (!pixel) return std::nullopt;
    const Vec2 share{((pixel->x - part.column) / (part.columns - 1)) - 0.5,
                     ((pixel->y - part.row) / (part.rows - 1)) - 0.5};
    if (std::abs(share.x) > 0.5 || std::abs(share.y) > 0.5) return std::nullopt;
    return Vec2{share.x * east, share.y * north};
  };
}

}  // namespace

Locator read_heightmap(scenario::Terrain& terrain, Warnings& warnings) {
  scenario::Heightmap& given = *terrain.heightmap;
  DataFile file = read_data_file(given.file, given.source);
  Raster raster = open(file, given, warnings);
  raster.starts_in_the_south = raster.starts_in_the_south != given.flip;
  const Crop part = part_of(given, raster, file, warnings);
  if (part.columns < 2 || part.rows < 2) file.refuse("is only one pixel across", "give one of 2 by 2 pixels or more");
  if (part.columns * part.rows > scenario::kMostSamples) {
    file.refuse(std::format("has {} by {} samples, and the most is as many as 4097 by 4097", part.columns, part.rows),
                "use a part of it, with crop or with latitude and longitude");
  }
  if (!terrain.size) terrain.size = size_of(raster, part, file);
  if (raster.white > 0 && !terrain.height) {
    file.refuse("does not say how high it is", "give the heights of black and white, as in height = [0, 60]");
  }

  given.grid = {.columns = part.columns, .rows = part.rows, .heights = raster.read(part)};
  if (std::ranges::all_of(given.grid.heights, [](float height) { return std::isnan(height); })) {
    file.refuse("has nothing but voids there", "use another part of it, or another file");
  }
  if (!raster.starts_in_the_south) turn_over(given.grid);
  fill_voids(given.grid);
  if (terrain.height) stretch(given.grid.heights, raster.white, *terrain.height);
  return locator_of(raster, part, *terrain.size);
}

}  // namespace crossway::ground
