#include "import/ground/globe.hpp"

#include <cmath>
#include <numbers>

#include "core/rotation.hpp"
#include "import/ground/place_at.hpp"

namespace crossway::ground {
namespace {

constexpr double kRadians = std::numbers::pi / 180;
constexpr double kEquatorRadius = 6378137;
constexpr double kEccentricitySquared = 6.69437999014e-3;

/// From the globe's centre, with x through the meridian of `longitude` zero and z through the north pole.
Vec3 in_space(double latitude, double longitude) {
  const double sine = std::sin(latitude * kRadians);
  const double radius = kEquatorRadius / std::sqrt(1 - (kEccentricitySquared * sine * sine));
  const double from_axis = radius * std::cos(latitude * kRadians);
  return {from_axis * std::cos(longitude * kRadians), from_axis * std::sin(longitude * kRadians),
          radius * (1 - kEccentricitySquared) * sine};
}

}  // namespace

Vec2 offset_from(Place origin, Place place) {
  const Vec3 offset = in_space(place.latitude, place.longitude - origin.longitude) - in_space(origin.latitude, 0);
  const Vec3 north{-std::sin(origin.latitude * kRadians), 0, std::cos(origin.latitude * kRadians)};
  return {offset.y, dot(offset, north)};
}

Place place_at(Place origin, Vec2 offset) {
  const double sine = std::sin(origin.latitude * kRadians);
  const double cosine = std::cos(origin.latitude * kRadians);
  const Vec3 on_plane = in_space(origin.latitude, 0) + Vec3{-sine * offset.y, offset.x, cosine * offset.y};
  const Vec3 up{cosine, 0, sine};
  // Straight down to the globe, which is a sphere once it is stretched along its axis.
  const auto product = [](Vec3 a, Vec3 b) { return dot(a.xy(), b.xy()) + (a.z * b.z / (1 - kEccentricitySquared)); };
  const double outside = product(on_plane, on_plane) - (kEquatorRadius * kEquatorRadius);
  const double along = product(on_plane, up);
  const Vec3 point = on_plane - (up * (outside / (along + std::sqrt((along * along) - (product(up, up) * outside)))));
  return {std::atan2(point.z, (1 - kEccentricitySquared) * norm(point.xy())) / kRadians,
          origin.longitude + (std::atan2(point.y, point.x) / kRadians)};
}

}  // namespace crossway::ground
