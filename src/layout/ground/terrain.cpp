// The terrain's grid: how large and how fine it is, and its heights from a file or a landform.

#include <algorithm>
#include <cmath>
#include <format>
#include <stdexcept>

#include "layout/ground/steps.hpp"

namespace crossway::layout::ground {
namespace {

using scenario::Landform;

constexpr Vec2 kUsualSize{400, 400};
constexpr Vec2 kUsualTrack{500, 20};
constexpr double kMargin = 50;
constexpr double kTrackMargin = 10;
/// The share of its size that an island's land is sure to cover.
constexpr double kDryShare = 0.4;
constexpr double kUsualSamples = 1.1e6;
constexpr double kPlaneSamples = 6.5e4;
/// Roads and brushes need samples about this near to each other.
constexpr double kWorkedSpacing = 2;
constexpr double kSamplesInAWave = 20;
/// Single precision has steps of a millimetre at half of this.
constexpr double kLargestExact = 20000;

bool is_worked(const scenario::Terrain& given) { return given.drape || !given.sculpts.empty(); }

/// The usual size, or one that holds all courses, props and cars.
Vec2 fitted_size(const Work& work, Landform form) {
  const Vec2 usual = form == Landform::Rough ? kUsualTrack : kUsualSize;
  // A change of size would move its hills from under the sculpting.
  if (work.given->terrain->grow) return usual;
  Vec2 reach;
  const auto hold = [&](Vec2 point) {
    reach = {std::max(reach.x, std::abs(point.x)), std::max(reach.y, std::abs(point.y))};
  };
  for (const Course& course : work.made.courses) {
    for (const Vec3 point : course.path.points()) hold(point.xy());
  }
  for (const scenario::Prop& prop : work.given->props) {
    hold(prop.position);
    for (const Vec3 point : prop.points) hold(point.xy());
  }
  for (const scenario::Car& car : work.given->cars) hold(car.position.value_or(Vec2{}));
  const auto fit = [&](double half, double least) {
    const double margin = form == Landform::Rough ? kTrackMargin : kMargin;
    const double needed = 2 * (form == Landform::Island ? half / kDryShare : half + margin);
    return std::max(least, 10 * std::ceil(needed / 10));
  };
  return {fit(reach.x, usual.x), fit(reach.y, usual.y)};
}

/// As fine as the ground's features need, if that takes no great number of samples.
double usual_spacing(const Work& work, Vec2 size) {
  const scenario::Terrain& given = *work.given->terrain;
  const bool has_hills = given.form == Landform::Hills || given.form == Landform::Island;
  double wanted = has_hills ? std::min(1.0, wavelengths_of(given, size).from / kSamplesInAWave) : 1;
  if (given.roughness > 0) wanted = std::min(wanted, 0.1);
  if (is_worked(given)) return std::max(wanted, std::sqrt(size.x * size.y / kMostWorkedSamples));
  const bool is_plane = !has_hills && given.roughness == 0 && work.given->patches.empty() && !given.water_level;
  return std::max(wanted, std::sqrt(size.x * size.y / (is_plane ? kPlaneSamples : kUsualSamples)));
}

void set_grid(const scenario::Terrain& given, Vec2 size, double spacing, Terrain& terrain) {
  const auto cells_in = [](double length, double step) { return std::max(1.0, std::ceil((length / step) - 1e-6)); };
  Vec2 cells{cells_in(size.x, spacing), cells_in(size.y, spacing)};
  if (given.repeat_y > 0 && !given.heightmap) {
    // The triangles repeat too, though the terrain may then be a little wider.
    const double step = given.repeat_y / cells_in(given.repeat_y, spacing);
    cells.y = cells_in(size.y, step);
    size.y = cells.y * step;
  }
  if ((cells.x + 1) * (cells.y + 1) > scenario::kMostSamples) {
    throw InputError(
        given.source,
        std::format("a terrain of {:g} by {:g} m with a spacing of {:g} m has {:.0f} by {:.0f} samples, and "
                    "the most is as many as 4097 by 4097",
                    size.x, size.y, spacing, cells.x + 1, cells.y + 1),
        "give it a wider spacing or a smaller size");
  }
  terrain.origin = size * -0.5;
  terrain.spacing = {size.x / cells.x, size.y / cells.y};
  terrain.columns = static_cast<std::size_t>(cells.x) + 1;
  terrain.rows = static_cast<std::size_t>(cells.y) + 1;
  terrain.heights.resize(terrain.columns * terrain.rows);
}

/// The smooth curve through `count` values, `share` of the way along them. It goes on straight at the ends.
template <class Value>
double cubic_at(double share, std::size_t count, const Value& value) {
  const double at = share * static_cast<double>(count - 1);
  const std::size_t i = std::min(static_cast<std::size_t>(at), count - 2);
  const double t = at - static_cast<double>(i);
  const double from = value(i);
  const double rise = value(i + 1) - from;
  const double start = i > 0 ? (from + rise - value(i - 1)) / 2 : rise;
  const double end = i + 2 < count ? (value(i + 2) - from) / 2 : rise;
  return from + (t * rise) + (t * (1 - t) * (((1 - t) * (start - rise)) - (t * (end - rise))));
}

void resample(const scenario::HeightGrid& grid, Terrain& terrain) {
  std::vector<double> line(grid.columns);
  for (std::size_t row = 0; row < terrain.rows; ++row) {
    for (std::size_t column = 0; column < grid.columns; ++column) {
      line[column] = cubic_at(1.0 * row / (terrain.rows - 1), grid.rows,
                              [&](std::size_t i) { return grid.heights[(i * grid.columns) + column]; });
    }
    for (std::size_t column = 0; column < terrain.columns; ++column) {
      terrain.heights[(row * terrain.columns) + column] = static_cast<float>(
          cubic_at(1.0 * column / (terrain.columns - 1), grid.columns, [&](std::size_t i) { return line[i]; }));
    }
  }
}

void take_heightmap(const scenario::Terrain& given, Terrain& terrain) {
  const scenario::HeightGrid& grid = given.heightmap->grid;
  if (grid.heights.empty()) throw std::logic_error("the heightmap was not read: use load_scenario");
  const Vec2 size = *given.size;
  const double fine = std::max(kWorkedSpacing, std::sqrt(size.x * size.y / kMostWorkedSamples));
  if (given.spacing || (is_worked(given) && std::min(size.x / (grid.columns - 1), size.y / (grid.rows - 1)) > fine)) {
    set_grid(given, size, given.spacing.value_or(fine), terrain);
    resample(grid, terrain);
    return;
  }
  terrain.origin = *given.size * -0.5;
  terrain.spacing = {given.size->x / (grid.columns - 1), given.size->y / (grid.rows - 1)};
  terrain.columns = grid.columns;
  terrain.rows = grid.rows;
  terrain.heights = grid.heights;
}

}  // namespace

void shape_terrain(Work& work) {
  const scenario::Terrain& given = *work.given->terrain;
  Terrain& terrain = work.made.terrain;
  terrain.water_level = given.water_level;
  if (given.heightmap) {
    take_heightmap(given, terrain);
  } else {
    const Vec2 size = given.size.value_or(fitted_size(work, given.form));
    set_grid(given, size, given.spacing.value_or(usual_spacing(work, size)), terrain);
    raise_landform(given, terrain);
  }
  if (given.grow) grow_terrain(work);
  if (given.roughness > 0) add_roughness(given, terrain);
  for (const scenario::Sculpt& stroke : given.sculpts) sculpt(work, stroke);
  const double spacing = std::max(terrain.spacing.x, terrain.spacing.y);
  if (given.roughness > 0 && spacing > 1) {
    work.warn(given.source,
              std::format("samples {:.1f} m apart leave out the short waves of the roughness. Give a finer spacing",
                          spacing));
  }
  const Vec2 far = terrain.far_corner();
  if (!work.given->cars.empty() && 2 * std::max(far.x, far.y) > kLargestExact + 1) {
    work.warn(given.source,
              "the terrain is over 20 km across, and cars far from its middle move less exactly. Use a part of it");
  }
}

}  // namespace crossway::layout::ground
