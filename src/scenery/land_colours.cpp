#include "scenery/land_colours.hpp"

#include <cmath>

namespace crossway::scenery {

Vec3 linear_colour(std::uint32_t colour) {
  static const auto levels = [] {
    std::array<double, 256> table{};
    for (std::size_t i = 0; i < table.size(); ++i) table.at(i) = std::pow(static_cast<double>(i) / 255, 2.2);
    return table;
  }();
  const auto channel = [&](unsigned shift) { return levels.at((colour >> shift) & 0xffU); };
  return {channel(16), channel(8), channel(0)};
}

Vec3 colour_of(const Blend& blend) {
  static const Vec3 tarmac = linear_colour(0x686d75);
  static const Vec3 grass = linear_colour(0x86ad66) - tarmac;
  static const Vec3 dirt = linear_colour(0xb09a78) - tarmac;
  static const Vec3 sand = linear_colour(0xe6d3a3) - tarmac;
  static const Vec3 rock = linear_colour(0x928d85) - tarmac;
  return tarmac + (grass * blend.grass) + (dirt * blend.dirt) + (sand * blend.sand) + (rock * blend.rock);
}

}  // namespace crossway::scenery
