#include "scenery/sun.hpp"

#include <gtest/gtest.h>

#include "core/rotation.hpp"

namespace crossway::scenery {
namespace {

constexpr double kHour = 3600;

TEST(Sun, RisesInTheEastAndSetsInTheWestInBothHemispheres) {
  for (const double latitude : {-0.9, 0.0, 0.7}) {
    const Vec3 morning = towards_sun(8 * kHour, latitude);
    const Vec3 afternoon = towards_sun(16 * kHour, latitude);
    EXPECT_GT(morning.x, 0.5);
    EXPECT_GT(morning.z, 0);
    EXPECT_NEAR(length_of(afternoon - Vec3{-morning.x, morning.y, morning.z}), 0, 1e-12);
    EXPECT_LT(towards_sun(0, latitude).z, 0);
  }
}

TEST(Sun, StandsTowardsTheEquatorAtNoonByLatitudeLessDeclination) {
  for (const double sign : {-1.0, 1.0}) {
    const Vec3 expected{0, -sign * std::sin(0.5), std::cos(0.5)};
    EXPECT_NEAR(length_of(towards_sun(12 * kHour, sign * 0.7) - expected), 0, 1e-12);
  }
}

TEST(Sun, IsAUnitVectorThatRepeatsDailyAndNeverSetsAtThePole) {
  for (int hour = 0; hour < 24; ++hour) {
    const Vec3 sun = towards_sun(hour * kHour, 0.7);
    EXPECT_NEAR(length_of(sun), 1, 1e-12);
    EXPECT_NEAR(length_of(sun - towards_sun((hour + 24) * kHour, 0.7)), 0, 1e-12);
    EXPECT_NEAR(towards_sun(hour * kHour, std::numbers::pi / 2).z, std::sin(0.2), 1e-12);
  }
}

}  // namespace
}  // namespace crossway::scenery
