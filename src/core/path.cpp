#include "core/path.hpp"

#include <algorithm>
#include <limits>

namespace crossway {
namespace {
constexpr double kSamePoint = 1e-4;
}

Path::Path(std::span<const Vec3> points) {
  points_.reserve(points.size());
  stations_.reserve(points.size());
  for (const Vec3& point : points) {
    const double step = points_.empty() ? 0 : distance(point.xy(), points_.back().xy());
    if (!points_.empty() && step < kSamePoint) continue;
    stations_.push_back(length() + step);
    points_.push_back(point);
  }
}

std::size_t Path::segment_at(double s) const {
  if (points_.size() < 3) return 0;
  const auto after = std::upper_bound(stations_.begin() + 1, stations_.end() - 1, s);
  return static_cast<std::size_t>(after - stations_.begin()) - 1;
}

Vec3 Path::at(double s) const {
  if (points_.size() < 2) return points_.empty() ? Vec3{} : points_.front();
  const std::size_t i = segment_at(s);
  const double share = (s - stations_[i]) / (stations_[i + 1] - stations_[i]);
  Vec3 point = mix(points_[i], points_[i + 1], share);
  if (share < 0) point.z = points_[i].z;
  if (share > 1) point.z = points_[i + 1].z;
  return point;
}

Vec2 Path::direction_at(double s) const {
  if (points_.size() < 2) return {1, 0};
  const std::size_t i = segment_at(s);
  return (points_[i + 1].xy() - points_[i].xy()) * (1 / (stations_[i + 1] - stations_[i]));
}

double Path::project(Vec2 point) const {
  double nearest = std::numeric_limits<double>::infinity();
  double position = 0;
  for (std::size_t i = 0; i + 1 < points_.size(); ++i) {
    const Vec2 start = points_[i].xy();
    const double span = stations_[i + 1] - stations_[i];
    const Vec2 direction = (points_[i + 1].xy() - start) * (1 / span);
    const double along = std::clamp(dot(point - start, direction), 0.0, span);
    const Vec2 miss = point - (start + direction * along);
    if (dot(miss, miss) < nearest) {
      nearest = dot(miss, miss);
      position = stations_[i] + along;
    }
  }
  return position;
}

Path Path::slice(double from, double to) const {
  std::vector<Vec3> kept{at(from)};
  for (std::size_t i = 0; i < points_.size(); ++i) {
    if (stations_[i] > from && stations_[i] < to) kept.push_back(points_[i]);
  }
  kept.push_back(at(to));
  return Path(kept);
}

}  // namespace crossway
