#include <gtest/gtest.h>

#include <cmath>

#include "crowd/corridor.hpp"

namespace crossway::testing {
namespace {

double weidmann(double density) { return 1.34 * (1 - std::exp(-1.913 * ((1 / density) - (1 / 5.4)))); }

TEST(WalkingSpeed, FallsWithDensityAsWeidmannFound) {
  for (const double step : {0.1, 1.0}) {
    for (const double density : {0.5, 1.0, 1.5, 2.0}) {
      EXPECT_NEAR(corridor_speed(density, step, 1) / weidmann(density), 1, 0.15) << density << " at a step of " << step;
    }
  }
}

}  // namespace
}  // namespace crossway::testing
