#include "serve/overlays/drawing.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/rotation.hpp"
#include "scenery/bytes.hpp"

namespace crossway::serve {
namespace {

/// How far a mark may stray from its path. Bands are broad, and make most of the bytes.
constexpr double kLineTolerance = 0.02;
constexpr double kBandTolerance = 0.12;
constexpr double kArrowSpacing = 15;
constexpr double kShortestWithArrow = 2;

/// The points of a line but for those that it can do without. It looks only so far ahead, to stay linear.
std::vector<Vec3> corners_of(std::span<const Vec3> points, double tolerance) {
  constexpr std::size_t kLongestRun = 32;
  std::vector<Vec3> kept;
  std::size_t start = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const auto strays = [&](Vec3 point) {
      return length_of(cross(point - points[start], direction_of(points[i + 1] - points[start]))) > tolerance;
    };
    const bool is_end = i == 0 || i + 1 == points.size() || i - start == kLongestRun;
    if (!is_end && std::ranges::none_of(points.subspan(start + 1, i - start), strays)) continue;
    kept.push_back(points[i]);
    start = i;
  }
  return kept;
}

void append_point(std::string& bytes, Vec3 point) {
  for (const double metres : {point.x, point.y, point.z}) append_bytes(bytes, static_cast<float>(metres));
}

}  // namespace

void Drawing::add_line(std::span<const Vec3> points, double width, Ink ink) {
  const std::vector<Vec3> kept = corners_of(points, kLineTolerance);
  for (std::size_t i = 1; i < kept.size(); ++i) strokes.push_back({kept[i - 1], kept[i], width, ink});
}

void Drawing::add_arrowhead(Vec3 tip, Vec2 direction, Ink ink) {
  for (const double side : {-0.5, 0.5}) {
    strokes.push_back({tip + at_height((left_of(direction) * side) - (direction * 0.8), 0), tip, kBold, ink});
  }
}

void Drawing::add_way(const Path& path, Ink ink) {
  add_line(path.points(), kBold, ink);
  if (path.length() < kShortestWithArrow) return;
  const int count = static_cast<int>(std::ceil(path.length() / kArrowSpacing));
  for (int i = 0; i < count; ++i) {
    const double at = (i + 0.5) * path.length() / count;
    add_arrowhead(path.at(at), path.direction_at(at), ink);
  }
}

void Drawing::add_quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d, Ink ink) {
  for (const Vec3 position : {a, b, c, a, c, d}) corners.push_back({position, ink});
}

void Drawing::add_band(const Path& path, double right, double left, Ink ink) {
  const std::vector<Vec3> points = corners_of(path.points(), kBandTolerance);
  const std::size_t count = points.size();
  if (count < 2) return;
  std::vector<Vec3> outline((2 * count) + 1);
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2 before = i == 0 ? Vec2{} : unit((points[i] - points[i - 1]).xy());
    const Vec2 after = i + 1 == count ? Vec2{} : unit((points[i + 1] - points[i]).xy());
    const Vec3 across = at_height(left_of(unit(before + after)), 0);
    const std::size_t opposite = (2 * count) - 1 - i;
    outline[i] = points[i] + (across * right);
    outline[opposite] = points[i] + (across * left);
    if (i > 0) add_quad(outline[i - 1], outline[i], outline[opposite], outline[opposite + 1], ink);
  }
  outline.back() = outline.front();
  add_line(outline, kThin, ink);
}

std::string Drawing::to_bytes() const {
  std::string bytes;
  bytes.reserve(8 + (32 * strokes.size()) + (16 * corners.size()));
  append_bytes(bytes, static_cast<std::uint32_t>(strokes.size()));
  append_bytes(bytes, static_cast<std::uint32_t>(corners.size()));
  for (const Stroke& stroke : strokes) {
    append_point(bytes, stroke.from);
    append_bytes(bytes, static_cast<float>(std::to_underlying(stroke.ink)));
    append_point(bytes, stroke.to);
    append_bytes(bytes, static_cast<float>(stroke.width));
  }
  for (const Corner& corner : corners) {
    append_point(bytes, corner.position);
    append_bytes(bytes, static_cast<float>(std::to_underlying(corner.ink)));
  }
  return bytes;
}

Path straight_path(Vec3 from, Vec3 to) { return Path(std::array{from, to}); }

}  // namespace crossway::serve
