#include "scenery/bake/floor_light.hpp"

#include <zlib.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "scenery/bytes.hpp"
#include "scenery/deflate.hpp"

namespace crossway::scenery {
namespace {

/// Of the light in the sun, what is left in a shadow.
constexpr double kSkyShare = 0.45;

/// Blends `value` of the four texels round a point, in the finest level that has it.
double blend(const LightMap& map, Vec2 point, double outside, const auto& value) {
  const auto side = static_cast<std::size_t>(map.side);
  for (std::size_t level = 0; level < map.levels.size(); ++level) {
    const Vec2 at = ((point - map.levels[level].corner) * (map.side / map.levels[level].size)) - Vec2{0.5, 0.5};
    if (std::min(at.x, at.y) < 0 || std::max(at.x, at.y) >= map.side - 1) continue;
    const auto column = static_cast<std::size_t>(at.x);
    const auto row = static_cast<std::size_t>(at.y);
    const Texel* const first = &map.texels[(((level * side) + row) * side) + column];
    const auto along = [&](const Texel* left) { return std::lerp(value(left[0]), value(left[1]), at.x - column); };
    return std::lerp(along(first), along(first + side), at.y - row);
  }
  return outside;
}

double height_of(const LightMap& map, Texel texel) { return map.lowest + (texel.height * map.height_unit); }

double floor_at(const LightMap& ambient, Vec2 point) {
  return blend(ambient, point, kForever, [&](Texel texel) { return height_of(ambient, texel); });
}

/// The share of the sun that reaches a point. `slack` keeps a surface from shading itself.
double sunlight_at(const LightMap& sun, Vec3 point, double slack) {
  const Vec2 aim = point.xy() - (sun.towards.xy() * ((point.z - sun.plane) / sun.towards.z));
  return blend(sun, aim, 1, [&](Texel texel) {
    const double depth = height_of(sun, texel) - point.z - slack;
    if (depth <= 0) return 1.0;
    return depth > texel.span * texel.span / 256.0 ? 0 : 1 - (texel.share / 255.0);
  });
}

void append_png_chunk(std::string& file, const std::string& type_and_data) {
  append_bytes(file, std::byteswap(static_cast<std::uint32_t>(type_and_data.size() - 4)));
  file += type_and_data;
  const uLong sum = crc32_z(0, reinterpret_cast<const Bytef*>(type_and_data.data()), type_and_data.size());
  append_bytes(file, std::byteswap(static_cast<std::uint32_t>(sum)));
}

/// Each row starts with the byte that names its filter.
std::string grey_png(std::uint32_t side, const std::string& rows) {
  std::string header = "IHDR";
  append_bytes(header, std::byteswap(side));
  append_bytes(header, std::byteswap(side));
  header += {8, 0, 0, 0, 0};
  std::string file = "\x89PNG\r\n\x1a\n";
  append_png_chunk(file, header);
  append_png_chunk(file, "IDAT" + deflated(rows));
  append_png_chunk(file, "IEND");
  return file;
}

}  // namespace

FloorLight::FloorLight(const Scenery& scenery, std::span<const Vec3> triangles, Vec3 towards_sun) {
  const Occluders occluders(scenery, triangles);
  const auto goes_on = [](double /*done*/) { return true; };
  ambient_ = *bake_ambient(scenery, occluders, goes_on);
  if (towards_sun.z >= kLowestBakedSun) sun_ = bake_sun(scenery, occluders, towards_sun, goes_on);
  // A white margin, so wide that it stays white in a picture that is made smaller for the distance.
  const Level& baked = ambient_.levels.back();
  const double margin = baked.size / 32;
  square_ = {.corner = baked.corner - Vec2{margin, margin}, .size = baked.size + (2 * margin)};
}

bool FloorLight::shows(Vec3 point) const {
  constexpr double kAboutLevel = 2;
  return point.z <= floor_at(ambient_, point.xy()) + kAboutLevel;
}

Vec2 FloorLight::place_of(Vec2 point) const {
  const Vec2 share = (point - square_.corner) * (1 / square_.size);
  return {share.x, 1 - share.y};
}

std::string FloorLight::ambient_picture() const {
  return picture(
      [&](Vec2 point) { return blend(ambient_, point, 1, [](Texel texel) { return texel.share / 255.0; }); });
}

std::string FloorLight::shadow_picture() const {
  return picture([&](Vec2 point) {
    const double floor = floor_at(ambient_, point);
    if (!sun_ || floor == kForever) return 1.0;
    const double slack = 0.1 + (square_.size / sun_->side / 2);
    return std::pow(std::lerp(kSkyShare, 1.0, sunlight_at(*sun_, at_height(point, floor), slack)), 1 / 2.2);
  });
}

std::string FloorLight::picture(const std::function<double(Vec2)>& brightness) const {
  constexpr double kWantedTexel = 0.3;
  const std::uint32_t side = std::min(4096U, std::bit_ceil(static_cast<std::uint32_t>(square_.size / kWantedTexel)));
  std::string rows;
  rows.reserve(std::size_t{side} * (side + 1));
  for (std::uint32_t row = 0; row < side; ++row) {
    rows += '\0';
    for (std::uint32_t column = 0; column < side; ++column) {
      const Vec2 point = square_.corner + (Vec2{column + 0.5, side - row - 0.5} * (square_.size / side));
      rows += static_cast<char>(std::lround(255 * brightness(point)));
    }
  }
  return grey_png(side, rows);
}

}  // namespace crossway::scenery
