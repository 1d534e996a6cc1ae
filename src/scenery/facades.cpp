#include <algorithm>
#include <array>
#include <cmath>

#include "scenery/architecture.hpp"
#include "scenery/passes.hpp"

namespace crossway::scenery {
namespace {

constexpr double kBay = 3.2;
constexpr double kFrame = 0.11;
constexpr double kFrameRelief = 0.03;
constexpr double kGlassRelief = 0.06;
constexpr std::uint32_t kDarkFrame = 0x4a525c;
/// A larger wall gets larger windows, so that its cost is bounded.
constexpr int kMostWindows = 60;

/// The viewer lights the palest panes at night: see surfaces.ts.
std::uint32_t pane_tint(bool is_lit, Random& random) {
  return darker(0xffffff, is_lit ? random.between(0.9, 0.99) : random.between(0.68, 0.82));
}

/// Side by side in one frame, from the corner `low` to the corner `high`.
void add_panes(const Wall& wall, Vec2 low, Vec2 high, int panes, std::uint32_t frame, std::uint32_t glass,
               Meshes& meshes) {
  wall.add_panel(meshes[Material::Trim].tint(frame), low, high, kFrameRelief);
  const double pitch = (high.x - low.x - kFrame) / panes;
  for (int i = 0; i < panes; ++i) {
    wall.add_panel(meshes[Material::Window].tint(glass), {low.x + kFrame + (i * pitch), low.y + kFrame},
                   {low.x + ((i + 1) * pitch), high.y - kFrame}, kGlassRelief);
  }
}

void add_ledge(const Wall& wall, Mesh& mesh, Vec2 low, Vec2 high, double depth) {
  mesh.box(wall.at((low.x + high.x) / 2, low.y, depth / 2), unit(wall.to - wall.from),
           {high.x - low.x, depth, high.y - low.y});
}

void add_awning(const Wall& wall, double from, double to, std::uint32_t colour, Mesh& mesh) {
  constexpr double kReach = 1.3;
  const int stripes = 1 + (2 * static_cast<int>(to - from));
  for (int i = 0; i < stripes; ++i) {
    const double left = std::lerp(from, to, static_cast<double>(i) / stripes);
    const double right = std::lerp(from, to, (i + 1.0) / stripes);
    std::array cloth{wall.at(left, 2.6, kReach), wall.at(right, 2.6, kReach), wall.at(right, 3.15),
                     wall.at(left, 3.15)};
    mesh.tint(i % 2 == 0 ? colour : kTrimColour).face(cloth);
    std::ranges::reverse(cloth);
    mesh.face(cloth);
    wall.add_panel(mesh, {left, 2.42}, {right, 2.6}, kReach);
  }
}

void add_door(const Wall& wall, double middle, const Style& style, Random& random, Meshes& meshes) {
  const bool is_double = style.has_shops || !style.is_pitched;
  const double half = is_double ? 1.1 : 0.6;
  add_panes(wall, {middle - half, 0.1}, {middle + half, 2.5}, is_double ? 2 : 1, style.accent, pane_tint(true, random),
            meshes);
  add_ledge(wall, meshes[Material::Wall].tint(style.accent), {middle - half - 0.3, 2.62}, {middle + half + 0.3, 2.78},
            is_double ? 1.1 : 0.7);
}

/// Two or three bays wide each, on the stretch of wall between two doors or corners.
void add_shops(const Wall& wall, double from, double to, const Style& style, Random& random, Meshes& meshes) {
  if (to - from < 2) return;
  const int count = std::max(1, static_cast<int>(std::round((to - from) / 6)));
  const double width = (to - from) / count;
  for (int i = 0; i < count; ++i) {
    const double left = from + (i * width) + 0.4;
    const double right = left + width - 0.8;
    add_panes(wall, {left, 0.5}, {right, 2.75}, 1 + static_cast<int>(width / 2), kDarkFrame, pane_tint(true, random),
              meshes);
    add_awning(wall, left, right, style.accent, meshes[Material::Wall]);
  }
}

/// How far along a wall its doors are, in order.
std::vector<double> doors_in(const Wall& wall, const Style& style) {
  std::vector<double> doors;
  const Vec2 direction = unit(wall.to - wall.from);
  for (const Vec2 door : style.doors) {
    const double along = dot(door - wall.from, direction);
    const bool fits = wall.height > 2.8 && wall.length() > 3 && along > 0 && along < wall.length();
    if (fits && std::abs(cross(direction, door - wall.from)) < 0.1)
      doors.push_back(std::clamp(along, 1.5, wall.length() - 1.5));
  }
  std::ranges::sort(doors);
  return doors;
}

void add_storey(const Wall& wall, double low, double high, std::span<const double> doors, const Style& style,
                Random& random, Meshes& meshes) {
  const bool is_framed = style.windows == Style::Windows::Framed;
  int bays = std::min(kMostWindows, static_cast<int>(wall.length() / kBay));
  if (style.windows == Style::Windows::Banded) bays = std::min(bays, 1);
  for (int bay = 0; bay < bays; ++bay) {
    const double width = wall.length() / bays;
    const double middle = (bay + 0.5) * width;
    const double half = is_framed ? 0.25 * width : (width / 2) - 0.3;
    if (std::ranges::any_of(doors, [&](double door) { return std::abs(door - middle) < half + 1.2; })) continue;
    add_panes(wall, {middle - half, std::lerp(low, high, 0.28)}, {middle + half, std::lerp(low, high, 0.82)},
              style.windows == Style::Windows::Banded ? 1 : 2, is_framed ? kTrimColour : kDarkFrame,
              pane_tint(random.uniform() < 0.4, random), meshes);
  }
}

}  // namespace

void Wall::add_panel(Mesh& mesh, Vec2 low, Vec2 high, double out) const {
  if (high.x <= low.x || high.y <= low.y) return;
  mesh.face(std::array{at(low.x, low.y, out), at(high.x, low.y, out), at(high.x, high.y, out), at(low.x, high.y, out)});
}

void add_facade(const Wall& wall, const Style& style, Random& random, Meshes& meshes) {
  const int storeys = std::min(kMostWindows, static_cast<int>(std::round(wall.height / kStorey)));
  const auto level = [&](int storey) { return wall.height * storey / storeys; };
  const std::vector<double> doors = doors_in(wall, style);
  for (const double door : doors) add_door(wall, door, style, random, meshes);
  if (style.has_shops && !doors.empty()) {
    add_shops(wall, 0.2, doors.front() - 1.3, style, random, meshes);
    add_shops(wall, doors.back() + 1.3, wall.length() - 0.2, style, random, meshes);
  } else if (storeys > 0) {
    add_storey(wall, 0, level(1), doors, style, random, meshes);
  }
  for (int storey = 1; storey < storeys; ++storey)
    add_storey(wall, level(storey), level(storey + 1), {}, style, random, meshes);
  if (storeys > 2 && style.windows != Style::Windows::Banded) {
    add_ledge(wall, meshes[Material::Wall].tint(kTrimColour), {-0.1, level(1)}, {wall.length(), level(1) + 0.22}, 0.1);
  }
}

void add_windows(Mesh& glass, Vec2 from, Vec2 to, double floor, double height) {
  Meshes facade;
  Random random(1, std::llround(from.x), std::llround(from.y));
  add_facade({.from = from, .to = to, .floor = floor, .height = height}, {}, random, facade);
  glass.append(facade[Material::Window], {}, {});
}

}  // namespace crossway::scenery
