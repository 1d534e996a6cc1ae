#include "scenery/land_colours.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace crossway::scenery {
namespace {

Vec3 linear(std::uint32_t colour) {
  const auto channel = [&](unsigned shift) { return std::pow(((colour >> shift) & 0xffU) / 255.0, 2.2); };
  return {channel(16), channel(8), channel(0)};
}

/// Ground with less relief than this does not get the whole range of shades.
constexpr double kLeastRange = 4;
constexpr double kDeepWater = 5;

}  // namespace

Vec3 colour_of(Surface surface) {
  static const std::array colours{linear(0x686d75), linear(0x86ad66), linear(0xdcc896), linear(0x928d85)};
  return colours.at(std::to_underlying(surface));
}

LandColours::LandColours(const Terrain& terrain) : terrain_(&terrain) {
  const auto [least, most] = std::ranges::minmax(terrain.heights);
  middle_ = (static_cast<double>(least) + most) / 2;
  range_ = std::max<double>(kLeastRange, most - least);
}

// Hollows are lush and tops are dry, which shows the hills even where the light falls evenly.
Vec3 LandColours::at(Vec2 point) const {
  static const Vec3 lush = linear(0x5f9455);
  static const Vec3 dry = linear(0xb4bd78);
  static const Vec3 deep = linear(0x1d4f73);
  const double height = terrain_->height_at(point);
  const double rise = 2 * (height - middle_) / range_;
  const Vec3 grass = mix(colour_of(Surface::Grass), rise > 0 ? dry : lush, std::abs(rise));
  Vec3 colour;
  for (const int east : {-1, 0, 1}) {
    for (const int north : {-1, 0, 1}) {
      const Surface surface =
          terrain_->surface_at(point + Vec2{east * terrain_->spacing.x, north * terrain_->spacing.y});
      const double weight = (2 - std::abs(east)) * (2 - std::abs(north)) / 16.0;
      colour = colour + ((surface == Surface::Grass ? grass : colour_of(surface) * (1 + (0.15 * rise))) * weight);
    }
  }
  const double depth = terrain_->water_level.value_or(height) - height;
  return mix(colour, deep, std::sqrt(std::clamp(depth / kDeepWater, 0.0, 1.0)));
}

}  // namespace crossway::scenery
