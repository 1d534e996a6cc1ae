#include <gtest/gtest.h>

#include "core/random.hpp"
#include "crowd/street.hpp"

namespace crossway::testing {
namespace {

TEST(Kerb, FortyWaitStillAndApartAndThenAllCross) {
  Street street(3);
  street.group({.surges = {{.duration = 30, .count = 40}}, .from = street.south, .to = street.north});
  Watch watch(street);
  CrossingUse& use = watch.uses[kCrossing];
  use.open = false;
  watch.run_to(90, [&] { check_road(watch, false); });
  ASSERT_EQ(watch.figures.size(), 40U);
  for (const Figure& figure : watch.figures) {
    EXPECT_TRUE(figure.waiting && figure.speed == 0);
    EXPECT_TRUE(std::abs(figure.centre.x) > 2 || figure.facing.y > 0.99);
  }
  EXPECT_GE(use.waiting, 8U);
  EXPECT_TRUE(use.crossers.empty());
  EXPECT_NEAR(use.longest_wait, 70, 8);
  EXPECT_NEAR(watch.totals().longest_wait, use.longest_wait, 1);

  use.open = true;
  watch.run_to(130, [&] { check_road(watch, true); });
  EXPECT_EQ(watch.totals().crossings, 40U);
  EXPECT_NEAR(watch.totals().wait_seconds / 40, 65, 15);
  EXPECT_EQ(use.waiting + use.crossers.size(), 0U);
  EXPECT_EQ(watch.fault, "");
}

TEST(Kerb, CrowdsStartOnlyOnWalkAndLeaveTheRoadWhileOthersPass) {
  for (const auto& [width, step] : {std::pair{1.5, 0.5}, {2.0, 1.0}, {2.5, 0.1}}) {
    SCOPED_TRACE(std::format("{} m at a step of {}", width, step));
    Street street(width);
    street.signal({{Aspect::Red, 55}, {Aspect::Green, 25}, {Aspect::Yellow, 10}});
    street.flows(0.25 * width, 0.2 * width, 0.15 * width, 270);
    Watch watch(street, step);
    std::size_t most_waiting = 0;
    watch.run_to(520, [&] {
      const bool walk = watch.signals.aspect(watch.site.crossings[kCrossing]) == Aspect::Green;
      check_road(watch, walk);
      const CrossingUse& use = watch.uses[kCrossing];
      EXPECT_TRUE(walk || use.waiting == 0);
      EXPECT_TRUE(std::abs(std::fmod(watch.time(), 90) - 50) > 1 || use.crossers.empty());
      most_waiting = std::max<std::size_t>(most_waiting, std::ranges::count(watch.figures, true, &Figure::waiting));
    });
    EXPECT_GT(most_waiting, 30U);
    EXPECT_EQ(watch.totals().arrived, watch.totals().requested);
    EXPECT_LT(watch.totals().longest_wait, 240);
    EXPECT_EQ(watch.fault, "");
  }
}

TEST(Kerb, ADarkOrFlashingSignalIsNoSignal) {
  for (const Aspect aspect : {Aspect::Dark, Aspect::Flashing}) {
    Street street(2);
    street.signal({{aspect, 100}});
    street.surge(street.south[0], street.north[0], 3, 20);
    Watch watch(street, 0.5);
    watch.run_to(150);
    EXPECT_EQ(watch.totals().crossings, 3U);
    EXPECT_EQ(watch.totals().wait_seconds, 0);
  }
}

TEST(Kerb, NobodyStepsOffWhileItIsClosedOrIntoABandThatIsTaken) {
  for (const double step : {0.1, 1.0}) {
    Street street(2);
    street.flows(0.3, 0.3, 0.2, 200);
    Watch watch(street, step);
    CrossingUse& use = watch.uses[kCrossing];
    Random random(7);
    int bands = 0;
    double free_at = 0;
    watch.run_to(400, [&] {
      check_road(watch, use.open);
      for (const Span band : use.taken) {
        for (const Figure& figure : watch.figures)
          ASSERT_FALSE(figure.centre.y + kBodyRadius > band.from && figure.centre.y - kBodyRadius < band.to);
      }
      if (random.uniform() < step / 3) use.open = !use.open;
      if (watch.time() > free_at) use.taken.clear();
      const double from = random.between(1, 9);
      const auto is_in = [&](const CrossingUse::Crosser& each) {
        return each.body.to > from && each.body.from < from + 2;
      };
      if (watch.time() < free_at + 3 || std::ranges::any_of(use.crossers, is_in)) return;
      use.taken = {{from, from + 2}};
      free_at = watch.time() + 4;
      bands += use.crossers.empty() ? 0 : 1;
    });
    EXPECT_GT(bands, 15);
    EXPECT_EQ(watch.totals().arrived, watch.totals().requested);
    EXPECT_EQ(watch.fault, "");
  }
}

TEST(Kerb, ThoseWhoWillNotCrossGoRoundARoadThatJutsIntoThePavement) {
  Street street(3);
  street.site.crossings[kCrossing].road = {0.5, 11.5};
  street.flows(0.1, 0, 0.8, 100);
  Watch watch(street);
  watch.uses[kCrossing].open = false;
  watch.run_to(180, [&] { check_road(watch, false); });
  EXPECT_GT(watch.totals().arrived, 60U);
  EXPECT_TRUE(std::ranges::all_of(watch.figures, &Figure::waiting));
  EXPECT_EQ(watch.fault, "");
}

TEST(Kerb, CrossingsThatOverlapAreAllUsed) {
  Yard yard;
  const auto pavement = yard.path({{-10, 0}, {0, 0}}, 2);
  for (const Vec2 far : {Vec2{12, 0}, Vec2{12, 5}, Vec2{0, 12}}) {
    const WalkwayId beyond = yard.path({far, far * 1.5}, 2)[0];
    yard.crossing(WaypointId(1), yard.site.walkways[beyond].from, 3, 1 + (far.y / 4));
    yard.surge(Yard::start(pavement[0]), yard.end(beyond), 10, 60);
    yard.surge(yard.end(beyond), Yard::start(pavement[0]), 10, 60);
  }
  Watch watch(yard, 0.5);
  watch.run_to(150);
  EXPECT_EQ(watch.totals().crossings, 60U);
  EXPECT_EQ(watch.totals().arrived, 60U);
}

TEST(Kerb, WanderersTurnBackBeyondACrossingWithNoWayOut) {
  Yard yard;
  yard.path({{-10, 0}, {0, 0}, {10, 0}}, 2);
  yard.crossing(WaypointId(1), yard.point(0, 12), 3);
  yard.spawner(15);
  Watch watch(yard);
  double furthest_back = 0;
  watch.run_to(300, [&] {
    for (const Figure& figure : watch.figures) {
      if (figure.centre.y < 2 || figure.centre.y > 10) continue;
      furthest_back = std::min(furthest_back, (figure.centre.y - watch.before(figure).centre.y) * figure.facing.y);
    }
  });
  EXPECT_GT(watch.totals().crossings, 80U);
  EXPECT_GT(furthest_back, -0.001);
  EXPECT_LT(watch.totals().longest_wait, 15);
  EXPECT_EQ(watch.fault, "");
}

TEST(Kerb, WanderersGiveUpInTheEndAndTheWaitStillCounts) {
  Street street(2);
  street.spawner(8);
  Watch watch(street, 0.5);
  watch.uses[kCrossing].open = false;
  watch.run_to(900, [&] { check_road(watch, false); });
  EXPECT_NEAR(watch.totals().longest_wait, 190, 40);
  EXPECT_EQ(watch.fault, "");
}

}  // namespace
}  // namespace crossway::testing
