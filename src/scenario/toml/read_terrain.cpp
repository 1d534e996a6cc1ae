#include <array>
#include <cmath>
#include <format>
#include <numbers>
#include <utility>

#include "scenario/names.hpp"
#include "scenario/toml/physical_sections.hpp"

namespace crossway::scenario {
namespace {

constexpr Range kHeights{-12000, 12000};
constexpr Range kPixels{2, 1e6};
constexpr std::array<std::string_view, 8> kRoughnessClasses{"A", "B", "C", "D", "E", "F", "G", "H"};
constexpr std::array<std::string_view, 2> kByteOrders{"little", "big"};
constexpr double kClassA = 16e-6;
constexpr double kClassC = 256e-6;
constexpr double kUsualSlope = 10 * std::numbers::pi / 180;

/// [east to west, north to south], or one number for both.
std::array<Value, 2> both_ways(const Value& value) {
  const std::vector<Value> parts = value.one_or_more();
  if (parts.empty() || parts.size() > 2) value.refuse("a size", "write [along x, along y], or one number for both");
  return {parts.front(), parts.back()};
}

/// Each class has four times the power of the one before.
double read_roughness(const Value& value) {
  if (!value.is(Node::Type::Text)) return value.number({0, 1});
  return std::ldexp(kClassA, 2 * value.choice<int>(kRoughnessClasses));
}

Crop read_crop(const Value& value) {
  const std::vector<Value> parts = value.one_or_more();
  if (parts.size() != 4) value.refuse("four numbers", "write [left, top, width, height], in pixels");
  const auto pixels = [&](std::size_t i, Range range) { return static_cast<std::size_t>(parts[i].whole(range)); };
  return {pixels(0, {0, 1e6}), pixels(1, {0, 1e6}), pixels(2, kPixels), pixels(3, kPixels)};
}

Heightmap read_heightmap(Reader& reader, const std::string& scenario_file) {
  Heightmap map;
  if (const auto file = reader.find("heightmap")) {
    map.file = read_path(*file, scenario_file);
    map.source = file->node().source;
  }
  if (const auto resolution = reader.find("resolution")) {
    const auto [columns, rows] = both_ways(*resolution);
    map.raw_columns = static_cast<std::size_t>(columns.whole(kPixels));
    map.raw_rows = static_cast<std::size_t>(rows.whole(kPixels));
  }
  reader.choose("byte_order", map.big_endian, kByteOrders);
  reader.read("flip", map.flip);
  if (const auto crop = reader.find("crop")) map.crop = read_crop(*crop);
  if (reader.find("latitude")) map.latitude = read_span(reader, "latitude", {-90, 90});
  if (reader.find("longitude")) map.longitude = read_span(reader, "longitude", {-180, 180});
  if (map.latitude) reader.require("longitude");
  if (map.longitude) reader.require("latitude");
  reader.forbid_both("crop", "latitude");
  return map;
}

void read_landform(Reader& reader, Terrain& terrain) {
  reader.choose("generate", terrain.form, kLandformNames);
  terrain.seed = read_seed(reader, terrain.seed);
  if (const auto wavelength = reader.find("wavelength")) {
    const Span given = read_span(reader, "wavelength", {1, 1e5});
    terrain.wavelength = wavelength->is(Node::Type::List) ? given : Span{given.from * 0.6, given.from / 0.6};
  }
  const auto slope = reader.find("slope_deg");
  terrain.slope = std::tan(slope ? read_radians(*slope, {-60, 60}) : kUsualSlope);
  if (terrain.form == Landform::Rough) terrain.roughness = kClassC;
  if (const auto roughness = reader.find("roughness")) terrain.roughness = read_roughness(*roughness);
  reader.read("repeat_y", terrain.repeat_y, {1, 1e5});
}

/// These are not refused, so that --set can change the kind of terrain.
void warn_of_idle_keys(Reader& reader, const Terrain& terrain, Warnings& warnings) {
  const auto is = [&](Landform form) { return !terrain.heightmap && terrain.form == form; };
  const auto check = [&](std::string_view key, bool is_used) {
    if (is_used || !reader.has(key)) return;
    warnings.push_back(std::format("{}: {} has no effect on this kind of terrain",
                                   describe_source(reader.find(key)->node().source), in_quotes(key)));
  };
  const bool has_hills = is(Landform::Hills) || is(Landform::Island);
  check("height", has_hills || terrain.heightmap);
  check("wavelength", has_hills);
  check("max_grade_pct", terrain.drape);
  check("slope_deg", is(Landform::Slope));
  check("repeat_y", is(Landform::Hills) || terrain.roughness > 0);
  for (const char* key : {"resolution", "byte_order", "flip", "crop", "latitude", "longitude"}) {
    check(key, terrain.heightmap.has_value());
  }
}

/// An override, which has no line, takes the place of the other key.
bool uses_heightmap(Reader& reader) {
  if (!reader.has("heightmap") || !reader.has("generate")) return reader.has("heightmap");
  const auto is_override = [&](std::string_view key) { return reader.find(key)->node().source.line == 0; };
  if (is_override("heightmap") == is_override("generate")) reader.forbid_both("generate", "heightmap");
  return is_override("heightmap");
}

}  // namespace

Terrain read_terrain(const Value& table, Scenario& scenario) {
  Reader reader(table, "the terrain");
  Terrain terrain{.source = reader.source()};
  read_landform(reader, terrain);
  Heightmap map = read_heightmap(reader, scenario.file);
  if (const auto size = reader.find("size")) {
    const auto [x, y] = both_ways(*size);
    terrain.size = {x.number({1, 2e5}), y.number({1, 2e5})};
  }
  reader.read("spacing", terrain.spacing, {0.01, 1000});
  if (const auto height = reader.find("height")) {
    if (height->node().children.size() != 2) height->refuse("a range", "write [lowest, highest], in metres");
    terrain.height = read_span(reader, "height", kHeights);
  }
  if (const auto surface = reader.find("surface")) terrain.surface = surface->choice<Surface>(kSurfaceNames);
  reader.read("water_level", terrain.water_level, kHeights);
  reader.read("grow", terrain.grow);
  reader.read("drape", terrain.drape);
  if (const auto grade = reader.find("max_grade_pct")) terrain.max_grade = grade->number({1, 60}) / 100;
  reader.finish();
  if (uses_heightmap(reader)) terrain.heightmap = std::move(map);
  warn_of_idle_keys(reader, terrain, scenario.warnings);
  return terrain;
}

Sculpt read_sculpt(const Value& table) {
  Reader reader(table, "a sculpt");
  Sculpt sculpt{.source = reader.source()};
  reader.find("id");  // Only --set uses it.
  if (const auto brush = reader.require("brush")) sculpt.brush = brush->choice<Brush>(kBrushNames);
  if (const auto points = reader.require("points")) sculpt.points = read_stroke(*points);
  reader.read("radius", sculpt.radius, {0.1, 1e4});
  const bool is_share = sculpt.brush == Brush::Smooth || sculpt.brush == Brush::Flatten;
  reader.read("amount", sculpt.amount, {0, is_share ? 1.0 : 2000.0});
  reader.read("height", sculpt.height, kHeights);
  reader.finish();
  if (sculpt.height && sculpt.brush != Brush::Flatten) {
    reader.refuse("height", "only the flatten brush takes a height", "give it an amount instead");
  }
  return sculpt;
}

void read_surfaces(const Value& table, SurfaceFeels& feels) {
  Reader surfaces(table, "the surfaces");
  for (std::size_t i = 0; i < feels.size(); ++i) {
    const auto given = surfaces.find(kSurfaceNames.at(i));
    if (!given) continue;
    Reader reader(*given, "surface " + in_quotes(kSurfaceNames.at(i)));
    reader.read("grip", feels.at(i).grip, {0.01, 3});
    reader.read("rolling_resistance", feels.at(i).rolling_resistance, {0, 1});
    reader.finish();
  }
  surfaces.finish();
}

Patch read_patch(const Value& table) {
  Reader reader(table, "a patch");
  Patch patch{.source = reader.source(), .area = read_area(reader)};
  reader.find("id");  // Only --set uses it.
  if (const auto surface = reader.require("surface")) patch.surface = surface->choice<Surface>(kSurfaceNames);
  reader.finish();
  if (patch.area.is_everywhere()) {
    reader.refuse("outline", "the patch has no area", "give it an outline, a course, or a position and a radius");
  }
  return patch;
}

}  // namespace crossway::scenario
