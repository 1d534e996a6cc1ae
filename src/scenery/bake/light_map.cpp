#include "scenery/bake/light_map.hpp"

#include <algorithm>
#include <cmath>

#include "scenery/bytes.hpp"

namespace crossway::scenery {
namespace {

constexpr double kFinestSize = 160;
constexpr double kLargestSize = 10240;
constexpr double kUsualGrowth = 2.7;
constexpr double kMostSteps = 3;
constexpr double kHighestCode = 65535;

/// The start of a stretch of `size` that is as nearly centred on `focus` as the room from `low` to `high` allows.
double start_of(double focus, double size, double low, double high) {
  if (size >= high - low) return (low + high - size) / 2;
  return std::clamp(focus - (size / 2), low, std::max(low, high - size));
}

}  // namespace

std::vector<Level> plan_levels(Vec2 focus, Vec2 low, Vec2 high) {
  const double growth = std::clamp(std::max(high.x - low.x, high.y - low.y), kFinestSize, kLargestSize) / kFinestSize;
  const double steps = std::min(kMostSteps, std::ceil(std::log(growth) / std::log(kUsualGrowth)));
  std::vector<Level> levels;
  for (int step = 0; step <= steps; ++step) {
    const double size = kFinestSize * std::pow(growth, step / std::max(steps, 1.0));
    levels.push_back(
        {.corner = {start_of(focus.x, size, low.x, high.x), start_of(focus.y, size, low.y, high.y)}, .size = size});
  }
  return levels;
}

void LightMap::span_heights(double low, double high) {
  lowest = low;
  height_unit = std::max(1.0, high - low) / kHighestCode;
}

Texel LightMap::pack(double height, double share, double span) const {
  return {.height = static_cast<std::uint16_t>(std::clamp((height - lowest) / height_unit, 0.0, kHighestCode)),
          .share = static_cast<std::uint8_t>(std::lround(255 * std::clamp(share, 0.0, 1.0))),
          .span = static_cast<std::uint8_t>(std::min(255.0, std::ceil(16 * std::sqrt(std::max(0.0, span)))))};
}

Vec2 LightMap::place_of(const Level& level, int column, int row) const {
  return level.corner + (Vec2{column + 0.5, row + 0.5} * (level.size / side));
}

std::string LightMap::bytes() const {
  std::string file;
  for (const std::size_t count : {std::size_t{kLightMapVersion}, static_cast<std::size_t>(side), levels.size()}) {
    append_bytes(file, static_cast<std::uint32_t>(count));
  }
  for (const double value : {lowest, height_unit, plane, towards.x, towards.y, towards.z}) {
    append_bytes(file, static_cast<float>(value));
  }
  for (const Level& level : levels) {
    for (const double value : {level.corner.x, level.corner.y, level.size})
      append_bytes(file, static_cast<float>(value));
  }
  static_assert(sizeof(Texel) == 4);
  return std::move(file.append(reinterpret_cast<const char*>(texels.data()), texels.size() * sizeof(Texel)));
}

}  // namespace crossway::scenery
