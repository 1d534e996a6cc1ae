#include "scenery/strips.hpp"

#include <algorithm>
#include <cmath>

namespace crossway::scenery {

void Strips::add(const Path& path, double width) {
  const std::vector<Vec3>& points = path.points();
  for (std::size_t i = 1; i < points.size(); ++i)
    add_straight({.from = points[i - 1], .to = points[i], .half_width = width / 2});
}

void Strips::add_rectangle(Vec3 from, Vec3 to, double width) {
  add_straight({.from = from, .to = to, .half_width = width / 2, .square = true});
}

// In short pieces, as the box around a long diagonal would take in too many cells.
void Strips::add_straight(const Piece& whole) {
  const auto count = static_cast<int>(std::ceil(distance(whole.from.xy(), whole.to.xy()) / Cells<Piece>::kSize));
  const auto cut = [&](double piece) { return mix(whole.from, whole.to, piece / count); };
  for (int k = 0; k < count; ++k)
    file({.from = cut(k), .to = cut(k + 1), .half_width = whole.half_width, .square = whole.square});
}

void Strips::file(const Piece& piece) {
  const double reach = piece.half_width + kWidestMargin;
  const auto [west, east] = std::minmax(piece.from.x, piece.to.x);
  const auto [south, north] = std::minmax(piece.from.y, piece.to.y);
  cells_.file(piece, {west - reach, south - reach}, {east + reach, north + reach});
}

bool Strips::any_between(Vec2 point, double margin, double low, double high) const {
  return std::ranges::any_of(cells_.near(point), [&](const Piece& piece) {
    const Vec2 along = (piece.to - piece.from).xy();
    const double share = dot(point - piece.from.xy(), along) / dot(along, along);
    const double within = std::clamp(share, 0.0, 1.0);
    if (piece.square && std::abs(share - within) * norm(along) > margin) return false;
    const Vec3 nearest = mix(piece.from, piece.to, within);
    return nearest.z >= low && nearest.z <= high && distance(nearest.xy(), point) < piece.half_width + margin;
  });
}

bool Strips::covers(Vec3 point, double margin) const {
  return any_between(point.xy(), margin, point.z - kSameLevel, point.z + kSameLevel);
}

}  // namespace crossway::scenery
