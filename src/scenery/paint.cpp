#include "scenery/paint.hpp"

#include <cmath>

#include "scenery/passes.hpp"

namespace crossway::scenery {

void Painter::line(Stretch stretch, Band band) const {
  constexpr double kSpacing = 0.5;
  constexpr double kMargin = 0.6;
  const auto paint = [&](double from, double to) {
    if (to > from) add_ribbon(*mesh_, path_->slice(from, to), band, kPaintHeight);
  };
  double from = stretch.from;
  for (int i = 0; gaps_ != nullptr && !gaps_->empty() && stretch.from + (i * kSpacing) < stretch.to; ++i) {
    const double s = stretch.from + (i * kSpacing);
    if (!gaps_->covers(beside(*path_, s + (kSpacing / 2), band.right), kMargin)) continue;
    paint(from, s);
    from = s + kSpacing;
  }
  paint(from, stretch.to);
}

void Painter::dashes(Stretch stretch, Band band) const {
  constexpr double kPeriod = 7.5;
  const double length = stretch.to - stretch.from;
  const auto count = static_cast<int>(std::round(length / kPeriod));
  const auto at = [&](double periods) { return stretch.from + (length * periods / count); };
  for (int i = 0; i < count; ++i) line({.from = at(i + 0.3), .to = at(i + 0.7)}, band);
}

void Painter::shape(std::span<const Vec2> corners) const { mesh_->floor(place(corners)); }

void Painter::stroke(std::span<const Vec2> points, double width) const {
  add_ribbon(*mesh_, Path(place(points)), Band::around(0, width));
}

std::vector<Vec3> Painter::place(std::span<const Vec2> points) const {
  std::vector<Vec3> placed;
  placed.reserve(points.size());
  for (const Vec2 point : points) placed.push_back(raised(beside(*path_, point.x, point.y), kPaintHeight));
  return placed;
}

}  // namespace crossway::scenery
