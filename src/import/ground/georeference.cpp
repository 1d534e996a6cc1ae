#include "import/ground/georeference.hpp"

#include <array>
#include <cmath>
#include <memory>

namespace crossway::ground {
namespace {

/// A projection's metres are taken as they are, unless it stretches them by more than this share, as Mercator's does.
constexpr double kMostStretch = 0.01;

/// Between pixels and the map's coordinates.
struct Grid {
  Vec2 first;
  Vec2 along_row;
  Vec2 down_column;

  [[nodiscard]] double turn() const { return cross(along_row, down_column); }
  [[nodiscard]] Vec2 on_map(Vec2 pixel) const { return first + (along_row * pixel.x) + (down_column * pixel.y); }
  [[nodiscard]] Vec2 pixel(Vec2 point) const {
    return Vec2{cross(point - first, down_column), cross(along_row, point - first)} * (1 / turn());
  }
};

/// To or from (longitude, latitude).
using Conversion = std::function<std::optional<Vec2>(Vec2)>;

Conversion conversion(OGRSpatialReferenceH from, OGRSpatialReferenceH to) {
  OGRCoordinateTransformationH made = CROSSWAY_GDAL(OCTNewCoordinateTransformation)(from, to);
  if (made == nullptr) return {};
  const std::shared_ptr<void> transformation(made, CROSSWAY_GDAL(OCTDestroyCoordinateTransformation));
  return [transformation](Vec2 point) {
    const bool done = CROSSWAY_GDAL(OCTTransform)(transformation.get(), 1, &point.x, &point.y, nullptr) != 0;
    return done && std::isfinite(point.x + point.y) ? std::optional(point) : std::nullopt;
  };
}

std::optional<Vec2> true_spacing(const Grid& grid, const Conversion& to_degrees, Vec2 pixel) {
  const auto here = to_degrees(grid.on_map(pixel));
  const auto beside = to_degrees(grid.on_map(pixel + Vec2{1, 0}));
  const auto below = to_degrees(grid.on_map(pixel + Vec2{0, 1}));
  if (!here || !beside || !below) return std::nullopt;
  const auto metres_to = [&](Vec2 other) { return norm(offset_from({here->y, here->x}, {other.y, other.x})); };
  return Vec2{metres_to(*beside), metres_to(*below)};
}

void place_by_degrees(const Grid& grid, Raster& raster) {
  raster.spacing_at = [grid](Vec2 pixel) { return *true_spacing(grid, [](Vec2 point) { return point; }, pixel); };
  raster.pixel_of = [grid](Place place) {
    // Some maps count longitude from 0 to 360.
    const double longitude = grid.first.x + std::remainder(place.longitude - grid.first.x, 360);
    return grid.pixel({longitude, place.latitude});
  };
}

void place_by_projection(const Grid& grid, OGRSpatialReferenceH map, Raster& raster) {
  const std::shared_ptr<void> globe(CROSSWAY_GDAL(OSRNewSpatialReference)(nullptr), CROSSWAY_GDAL(OSRRelease));
  CROSSWAY_GDAL(OSRSetWellKnownGeogCS)(globe.get(), "CRS84");
  const Conversion to_map = conversion(globe.get(), map);
  const Conversion to_degrees = conversion(map, globe.get());
  if (!to_map || !to_degrees) return;
  raster.spacing_at = [grid, to_degrees, nominal = raster.spacing_at({})](Vec2 pixel) {
    const Vec2 measured = true_spacing(grid, to_degrees, pixel).value_or(nominal);
    return distance(measured, nominal) > kMostStretch * norm(nominal) ? measured : nominal;
  };
  raster.pixel_of = [grid, to_map](Place place) {
    return to_map({place.longitude, place.latitude}).transform([&](Vec2 point) { return grid.pixel(point); });
  };
}

}  // namespace

void georeference(GDALDatasetH dataset, Raster& raster) {
  std::array<double, 6> terms{};
  if (CROSSWAY_GDAL(GDALGetGeoTransform)(dataset, terms.data()) != CE_None) return;
  // GDAL counts from the corner of the first pixel, and its sample is in the middle.
  Grid grid{.first = {terms[0], terms[3]}, .along_row = {terms[1], terms[4]}, .down_column = {terms[2], terms[5]}};
  grid.first = grid.on_map({0.5, 0.5});
  if (!std::isnormal(grid.turn())) return;
  raster.starts_in_the_south = grid.turn() > 0;
  OGRSpatialReferenceH map = CROSSWAY_GDAL(GDALGetSpatialRef)(dataset);
  if (map != nullptr && CROSSWAY_GDAL(OSRIsGeographic)(map) != 0) {
    place_by_degrees(grid, raster);
    return;
  }
  const double unit = map != nullptr ? CROSSWAY_GDAL(OSRGetLinearUnits)(map, nullptr) : 1;
  raster.spacing_at = [nominal = Vec2{norm(grid.along_row), norm(grid.down_column)} * unit](Vec2) { return nominal; };
  if (map != nullptr && CROSSWAY_GDAL(OSRIsProjected)(map) != 0) place_by_projection(grid, map, raster);
}

}  // namespace crossway::ground
