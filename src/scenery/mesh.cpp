#include "scenery/mesh.hpp"

#include <cmath>
#include <numbers>

namespace crossway::scenery {
namespace {

constexpr double kLeastArea = 1e-7;

/// Along the face's normal, and twice as long as the face is large.
Vec3 area_vector(std::span<const Vec3> corners) {
  Vec3 sum;
  for (std::size_t i = 2; i < corners.size(); ++i) {
    const Vec3 a = corners[i - 1] - corners.front();
    const Vec3 b = corners[i] - corners.front();
    sum = sum + Vec3{(a.y * b.z) - (a.z * b.y), (a.z * b.x) - (a.x * b.z), cross(a.xy(), b.xy())};
  }
  return sum;
}

}  // namespace

void Mesh::tint_from(std::size_t first, std::uint32_t colour) {
  if (colour == kUntinted && tints_.empty()) return;
  tints_.resize(first, kUntinted);
  tints_.resize(positions_.size(), colour);
}

void Mesh::face(std::span<const Vec3> corners) {
  const Vec3 area = area_vector(corners);
  const double size = std::hypot(area.x, area.y, area.z);
  if (!std::isfinite(size) || size < kLeastArea) return;
  const auto first = static_cast<std::uint32_t>(positions_.size());
  positions_.insert(positions_.end(), corners.begin(), corners.end());
  normals_.resize(positions_.size(), area * (1 / size));
  tint_from(first, tint_);
  for (std::uint32_t i = 2; i < corners.size(); ++i) indices_.insert(indices_.end(), {first, first + i - 1, first + i});
}

void Mesh::floor(std::span<const Vec3> corners) {
  if (area_vector(corners).z >= 0) {
    face(corners);
  } else {
    face(std::vector(corners.rbegin(), corners.rend()));
  }
}

void Mesh::box(Vec3 base, Vec2 axis, Vec3 size) {
  const Vec2 along = axis * (size.x / 2);
  const Vec2 across = left_of(axis) * (size.y / 2);
  const std::array low{moved(base, along + across), moved(base, across - along), moved(base, -along - across),
                       moved(base, along - across)};
  std::array<Vec3, 4> high;
  for (std::size_t i = 0; i < low.size(); ++i) {
    const Vec3 from = low.at(i);
    const Vec3 to = low.at((i + 1) % low.size());
    high.at(i) = raised(from, size.z);
    face(std::array{from, to, raised(to, size.z), high.at(i)});
  }
  face(high);
  face(std::array{low[3], low[2], low[1], low[0]});
}

void Mesh::append(const Mesh& other, Vec3 position, const Rotation& rotation) {
  const auto first = static_cast<std::uint32_t>(positions_.size());
  for (const Vec3& point : other.positions_) positions_.push_back(position + rotation.turn(point));
  for (const Vec3& normal : other.normals_) normals_.push_back(rotation.turn(normal));
  if (other.tints_.empty()) {
    tint_from(first, tint_);
  } else {
    tints_.resize(first, kUntinted);
    tints_.insert(tints_.end(), other.tints_.begin(), other.tints_.end());
  }
  for (const std::uint32_t index : other.indices_) indices_.push_back(first + index);
}

void add_turned(Mesh& mesh, Vec3 base, std::span<const Ring> rings) {
  constexpr int kSides = 8;
  const auto corner = [&](Ring ring, int side) {
    const double angle = 2 * std::numbers::pi * side / kSides;
    return base + Vec3{ring.radius * std::cos(angle), ring.radius * std::sin(angle), ring.height};
  };
  for (std::size_t i = 1; i < rings.size(); ++i) {
    const Ring low = rings[i - 1];
    const Ring high = rings[i];
    for (int side = 0; side < kSides; ++side) {
      mesh.face(std::array{corner(low, side), corner(low, side + 1), corner(high, side + 1)});
      mesh.face(std::array{corner(low, side), corner(high, side + 1), corner(high, side)});
    }
  }
}

}  // namespace crossway::scenery
