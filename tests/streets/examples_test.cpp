#include <gtest/gtest.h>

#include <tuple>

#include "support/scenes.hpp"

namespace crossway::testing {
namespace {

class StreetExample : public ::testing::TestWithParam<std::tuple<std::string, int>> {};

TEST_P(StreetExample, IsSoundAndNobodyWaitsLong) {
  const auto& [name, scale] = GetParam();
  Drive drive(example(name, {step_of(0.25), std::format("run.demand_scale={}", scale)}));
  EXPECT_EQ(drive.world.site().warnings, Warnings{});
  drive.run_to(900);
  EXPECT_TRUE(drive.is_sound());
  EXPECT_GT(drive.world.totals().arrived, 100);
  EXPECT_GT(drive.world.walker_totals().crossings, 30);
  EXPECT_LT(drive.world.walker_totals().longest_wait, 240);
}

INSTANTIATE_TEST_SUITE_P(AtNormalAndDoubleDemand, StreetExample,
                         ::testing::Combine(::testing::Values("crossroads", "four-phase", "roundabout", "campus"),
                                            ::testing::Values(1, 2)));

}  // namespace
}  // namespace crossway::testing
