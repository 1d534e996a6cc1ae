#include "scenery/carriageway.hpp"

#include <algorithm>
#include <cmath>

namespace crossway::scenery {
namespace {

constexpr double kCellSize = 24;
constexpr double kWidestMargin = 1;
constexpr double kSameLevel = 1.5;

std::int64_t cell_of(double coordinate) { return std::llround(coordinate / kCellSize); }

}  // namespace

std::vector<const Track*> exits_of(const Site& site, const Track& lane) {
  std::vector<const Track*> exits;
  for (const TrackId id : lane.exits) {
    if (is_built(site.tracks[id])) exits.push_back(&site.tracks[id]);
  }
  return exits;
}

Carriageway::Carriageway(const Site& site) {
  for (const Track& track : site.tracks) {
    if (!is_built(track)) continue;
    const std::vector<Vec3>& points = track.path.points();
    for (std::size_t i = 1; i < points.size(); ++i) {
      // In short pieces, as the box around a long diagonal would take in too many cells.
      const auto count = static_cast<int>(std::ceil(distance(points[i - 1].xy(), points[i].xy()) / kCellSize));
      const auto cut = [&](double piece) { return mix(points[i - 1], points[i], piece / count); };
      for (int k = 0; k < count; ++k) add({.from = cut(k), .to = cut(k + 1), .half_width = track.width / 2});
    }
  }
}

void Carriageway::add(const Piece& piece) {
  const double reach = piece.half_width + kWidestMargin;
  const auto [west, east] = std::minmax(piece.from.x, piece.to.x);
  const auto [south, north] = std::minmax(piece.from.y, piece.to.y);
  for (std::int64_t x = cell_of(west - reach); x <= cell_of(east + reach); ++x) {
    for (std::int64_t y = cell_of(south - reach); y <= cell_of(north + reach); ++y) cells_[{x, y}].push_back(piece);
  }
}

bool Carriageway::any_between(Vec2 point, double margin, double low, double high) const {
  const auto cell = cells_.find({cell_of(point.x), cell_of(point.y)});
  return cell != cells_.end() && std::ranges::any_of(cell->second, [&](const Piece& piece) {
           const Vec2 along = (piece.to - piece.from).xy();
           const double share = std::clamp(dot(point - piece.from.xy(), along) / dot(along, along), 0.0, 1.0);
           const Vec3 nearest = mix(piece.from, piece.to, share);
           return nearest.z >= low && nearest.z <= high && distance(nearest.xy(), point) < piece.half_width + margin;
         });
}

bool Carriageway::covers(Vec3 point, double margin) const {
  return any_between(point.xy(), margin, point.z - kSameLevel, point.z + kSameLevel);
}

bool Carriageway::passes_under(Vec3 point) const {
  return any_between(point.xy(), kWidestMargin, -kForever, point.z - kSameLevel);
}

std::optional<Vec3> Carriageway::roadside(Vec3 start, Vec2 outwards) const {
  constexpr double kStride = 0.25;
  constexpr double kClearance = 0.45;
  constexpr int kStrides = 40;
  for (int i = 0; i < kStrides; ++i) {
    const Vec3 place = start + at_height(outwards * (i * kStride), 0);
    if (!covers(place, kClearance)) return place;
  }
  return std::nullopt;
}

}  // namespace crossway::scenery
