#include <algorithm>
#include <array>
#include <cmath>

#include "scenery/paint.hpp"
#include "scenery/passes.hpp"
#include "site/crosswalks.hpp"

namespace crossway::scenery {
namespace {

constexpr double kStopLineDepth = 0.4;

/// A row of triangles that point at the driver.
void paint_give_way(const Painter& painter, const Track& lane) {
  constexpr double kToothWidth = 0.5;
  constexpr double kToothDepth = 0.7;
  const auto count = static_cast<int>(lane.width / (1.4 * kToothWidth));
  const double end = lane.length();
  for (int i = 0; i < count; ++i) {
    const double middle = lane.width * (((i + 0.5) / count) - 0.5);
    const Band base = Band::around(middle, kToothWidth);
    painter.shape(std::array{Vec2{end, base.right}, Vec2{end, base.left}, Vec2{end - kToothDepth, middle}});
  }
}

void paint_lane_end(Mesh& white, const Site& site, const Track& lane) {
  const std::vector<const Track*> exits = exits_of(site, lane);
  if (exits.empty()) return;
  const Painter painter(white, lane.path);
  if (std::ranges::any_of(exits, [](const Track* exit) { return exit->signal || exit->must_stop; })) {
    painter.line({.from = lane.length() - kStopLineDepth, .to = lane.length()}, Band::around(0, lane.width));
  } else if (std::ranges::none_of(exits, [](const Track* exit) { return exit->yields_to.empty(); })) {
    paint_give_way(painter, lane);
  }
}

void paint_zebra(Mesh& white, const Crosswalk& crosswalk) {
  const Path across(std::array{crosswalk.from, crosswalk.to});
  const Painter painter(white, across);
  const auto count = static_cast<int>(std::round(across.length()));
  const auto at = [&](double stripes) { return across.length() * stripes / count; };
  for (int i = 0; i < count; ++i) {
    painter.line({.from = at(i + 0.25), .to = at(i + 0.75)}, Band::around(0, crosswalk.width));
  }
}

}  // namespace

void add_junction_markings(const Site& site, Meshes& meshes) {
  Mesh& white = meshes[Material::WhitePaint];
  for (const Track& track : site.tracks) {
    if (track.is_lane()) paint_lane_end(white, site, track);
  }
  for (const Crosswalk* crosswalk : crosswalks_of(site)) paint_zebra(white, *crosswalk);
}

}  // namespace crossway::scenery
