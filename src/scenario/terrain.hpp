#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "core/ground_vocabulary.hpp"
#include "core/span.hpp"
#include "core/vec.hpp"

namespace crossway::scenario {

/// Enough for the largest terrain that Unity makes.
constexpr std::size_t kMostSamples = std::size_t{4097} * 4097;

enum class Landform : std::uint8_t { Flat, Slope, Hills, Island, Rough };
constexpr std::array<std::string_view, 5> kLandformNames{"flat", "slope", "hills", "island", "rough"};

/// A rectangle of a picture, from its top left corner.
struct Crop {
  std::size_t column = 0;
  std::size_t row = 0;
  std::size_t columns = 0;
  std::size_t rows = 0;
};

/// Heights in metres, row by row from the south.
struct HeightGrid {
  std::size_t columns = 0;
  std::size_t rows = 0;
  std::vector<float> heights;
};

struct Heightmap {
  std::string file;
  Source source;
  std::size_t raw_columns = 0;  ///< Zero for a square of whatever size the file has.
  std::size_t raw_rows = 0;
  bool big_endian = false;
  bool flip = false;
  std::optional<Crop> crop;
  std::optional<Span> latitude;  ///< Degrees.
  std::optional<Span> longitude;
  HeightGrid grid;  ///< Empty until import has read the file.
};

enum class Brush : std::uint8_t { Raise, Lower, Smooth, Flatten };
constexpr std::array<std::string_view, 4> kBrushNames{"raise", "lower", "smooth", "flatten"};

/// One stroke of a brush, whose effect fades from its line to nothing at its radius.
struct Sculpt {
  Source source;
  Brush brush = Brush::Raise;
  std::vector<Vec2> points;
  double radius = 20;
  double amount = 1;             ///< Metres to raise or lower; otherwise a share of the full effect.
  std::optional<double> height;  ///< To flatten to. By default that of the ground at the first point.
};

struct Terrain {
  Source source;
  Landform form = Landform::Flat;
  std::optional<Heightmap> heightmap;  ///< In place of the form.
  std::optional<Vec2> size;
  std::optional<double> spacing;
  std::uint64_t seed = 1;
  std::optional<Span> height;
  std::optional<Span> wavelength;
  double slope = 0;      ///< The rise for each metre east.
  double roughness = 0;  ///< ISO 8608's G0, in cubic metres.
  double repeat_y = 0;   ///< Zero for ground that does not repeat.
  std::optional<Surface> surface;
  std::optional<double> water_level;
  std::vector<Sculpt> sculpts;
  bool grow = false;        ///< Land is added round it, to hold whatever lies beyond its edge.
  bool drape = false;       ///< Roads, paths and buildings are laid on it, and their z is a height above it.
  double max_grade = 0.12;  ///< The most that a draped road rises in a metre.
};

/// A polygon, a strip along a course or along a stroke, or a circle. With none of them, the whole terrain.
struct Area {
  std::vector<Vec3> outline;
  std::string course;
  std::vector<Vec2> points;  ///< A stroke. One point makes a circle.
  Vec2 centre;
  double radius = 0;  ///< Or half of the strip's width.

  [[nodiscard]] bool is_everywhere() const { return outline.empty() && radius == 0; }
};

struct Patch {
  Source source;
  Surface surface = Surface::Tarmac;
  Area area;
};

}  // namespace crossway::scenario
