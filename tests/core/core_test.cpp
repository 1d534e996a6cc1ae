#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/box.hpp"
#include "core/error.hpp"
#include "core/path.hpp"
#include "core/random.hpp"
#include "core/workers.hpp"

namespace crossway {
namespace {

Path corner() { return Path(std::vector<Vec3>{{0, 0, 0}, {8, 0, 4}, {8, 0, 4}, {8, 4, 6}}); }

TEST(Path, IsMeasuredInPlanAndDropsRepeatedPoints) {
  EXPECT_EQ(corner().stations(), (std::vector<double>{0, 8, 12}));
  EXPECT_EQ(corner().at(4), (Vec3{4, 0, 2}));
  EXPECT_EQ(corner().direction_at(9), (Vec2{0, 1}));
}

TEST(Path, GoesOnStraightAndLevelBeyondItsEnds) {
  EXPECT_EQ(corner().at(-2), (Vec3{-2, 0, 0}));
  EXPECT_EQ(corner().at(14), (Vec3{8, 6, 6}));
}

TEST(Path, ProjectsOntoItsNearestPoint) {
  EXPECT_DOUBLE_EQ(corner().project({3, -5}), 3);
  EXPECT_DOUBLE_EQ(corner().project({7, 3}), 11);
  EXPECT_DOUBLE_EQ(corner().project({8, 50}), 12);
}

TEST(Path, KeepsItsCornersInASlice) {
  EXPECT_EQ(corner().slice(4, 10).points(), (std::vector<Vec3>{{4, 0, 2}, {8, 0, 4}, {8, 2, 5}}));
}

TEST(Path, OfOnePointHasLengthZero) {
  const Path point(std::vector<Vec3>{{1, 2, 3}});
  EXPECT_EQ(point.length(), 0);
  EXPECT_EQ(point.at(5), (Vec3{1, 2, 3}));
  EXPECT_EQ(point.direction_at(0), (Vec2{1, 0}));
}

TEST(Box, OverlapsOnlyWhereItsCornersReach) {
  const Box car{.half_length = 2, .half_width = 1};
  const auto across = [](double x) { return Box{.centre = {x, 0}, .axis = {0, 1}, .half_length = 2, .half_width = 1}; };
  EXPECT_DOUBLE_EQ(overlap_depth(car, across(2.5)), 0.5);
  EXPECT_DOUBLE_EQ(overlap_depth(car, across(4)), -1);
  EXPECT_LT(overlap_depth(car, {.centre = {3, 2}, .axis = unit({1, -1}), .half_length = 2, .half_width = 1}), 0);
}

TEST(Random, DependsOnItsWholeKeyAndNothingElse) {
  EXPECT_EQ(scramble(0), 0xe220a8397b1dcdafULL) << "the first number of SplitMix64";
  EXPECT_EQ(Random(1, 2, 3).bits(), Random(1, 2, 3).bits());
  EXPECT_NE(Random(1, 2, 3).bits(), Random(1, 3, 2).bits());
  EXPECT_NE(Random(1, 2, 3).bits(), Random(2, 2, 3).bits());
}

void expect_moments(double (Random::*draw)(), double mean, double deviation) {
  constexpr int kDraws = 100'000;
  double sum = 0;
  double squares = 0;
  for (int key = 0; key < kDraws; ++key) {
    Random random(1, key);
    const double error = (random.*draw)() - mean;
    sum += error;
    squares += error * error;
  }
  EXPECT_NEAR(sum / kDraws, 0, 0.015 * deviation);
  EXPECT_NEAR(std::sqrt(squares / kDraws), deviation, 0.02 * deviation);
}

TEST(Random, HasTheMomentsOfItsDistributions) {
  expect_moments(&Random::uniform, 0.5, 1 / std::sqrt(12));
  expect_moments(&Random::exponential, 1, 1);
  expect_moments(&Random::normal, 0, 1);
}

TEST(NearestName, ForgivesSlipsAndOffersNothingFarOff) {
  const std::vector<std::string> keys{"lanes", "lane_width", "speed_limit_kmh"};
  EXPECT_EQ(nearest_name("lane_widht", keys), "lane_width");
  EXPECT_EQ(nearest_name("LANES", keys), "lanes");
  EXPECT_EQ(nearest_name("speed_limit", keys), "speed_limit_kmh");
  EXPECT_EQ(nearest_name("colour", keys), "");
}

TEST(InputError, GivesFileLineCauseAndFix) {
  EXPECT_STREQ(InputError({"a.toml", 3}, "cause", "remedy").what(), "a.toml:3: cause\n  fix: remedy");
  EXPECT_STREQ(InputError({"--set"}, "cause", "remedy").what(), "--set: cause\n  fix: remedy");
}

TEST(Workers, DoEachPieceOfWorkOnce) {
  for (const int threads : {1, 2}) {
    std::vector<int> done(1000);
    Workers(threads).parallel_for(done.size(), [&](std::size_t i) { ++done[i]; });
    EXPECT_EQ(std::ranges::count(done, 1), 1000);
  }
}

}  // namespace
}  // namespace crossway
