#include <array>
#include <cmath>
#include <numbers>

#include "scenery/paint.hpp"
#include "scenery/passes.hpp"

namespace crossway::scenery {
namespace {

constexpr double kSymbolSpacing = 40;
constexpr double kFirstSymbol = 7;
constexpr double kNarrowestForSymbol = 1.2;

/// A bicycle seen from the side, upright for those who ride towards it. `place` is between its wheels' lowest points.
void paint_bicycle(const Painter& painter, Vec2 place) {
  constexpr double kStroke = 0.06;
  constexpr double kStretch = 2;  // Paint is seen at a low angle.
  constexpr double kWheel = 0.2;
  constexpr int kSides = 10;
  const auto at = [&](double across, double up) { return place + Vec2{kStretch * up, across}; };
  for (const double hub : {-0.3, 0.3}) {
    std::vector<Vec2> wheel;
    for (int i = 0; i <= kSides; ++i) {
      const double angle = 2 * std::numbers::pi * i / kSides;
      wheel.push_back(at(hub + (kWheel * std::cos(angle)), kWheel * (1 + std::sin(angle))));
    }
    painter.stroke(wheel, kStroke);
  }
  painter.stroke(std::array{at(-0.3, kWheel), at(-0.13, 0.52), at(0.2, 0.52)}, kStroke);
  painter.stroke(std::array{at(-0.3, kWheel), at(-0.03, kWheel), at(0.2, 0.52)}, kStroke);
  painter.stroke(std::array{at(0.3, kWheel), at(0.17, 0.68), at(0.05, 0.68)}, kStroke);
}

/// Along a cycle lane that is `width` wide, and of which `lane` is the part nearest to the kerb.
void paint_symbols(Mesh& white, const Track& lane, double width, double kerb) {
  if (width < kNarrowestForSymbol) return;
  const double middle = -kerb * (width - lane.width) / 2;
  for (int i = 0; kFirstSymbol + (i * kSymbolSpacing) < lane.length() - lane.opens_at; ++i) {
    paint_bicycle(Painter(white, lane.path), {lane.length() - kFirstSymbol - (i * kSymbolSpacing), middle});
  }
}

}  // namespace

void add_cycle_lanes(const Site& site, Meshes& meshes) {
  constexpr double kOverlap = 0.04;  // Closes the cracks between the narrow lanes of one cycle lane.
  for (const Link& link : site.links) {
    const Track* first = nullptr;
    double width = 0;
    for (std::size_t i = 0; i < link.lanes.size(); ++i) {
      const Track& lane = site.tracks[link.lanes[i]];
      if (!is_cycle_lane(lane)) continue;
      add_ribbon(meshes[Material::CycleLane], lane.path, Band::around(0, lane.width + kOverlap), kPaintHeight / 2);
      if (first == nullptr) first = &lane;
      width += lane.width;
      if (i + 1 < link.lanes.size() && is_cycle_lane(site.tracks[link.lanes[i + 1]])) continue;
      paint_symbols(meshes[Material::WhitePaint], *std::exchange(first, nullptr), std::exchange(width, 0),
                    kerb_side(site));
    }
  }
}

}  // namespace crossway::scenery
