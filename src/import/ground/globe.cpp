#include "import/ground/globe.hpp"

#include <cmath>
#include <numbers>

#include "core/rotation.hpp"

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

}  // namespace crossway::ground
