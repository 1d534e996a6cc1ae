#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "autopilot/outing.hpp"

namespace crossway::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::ThrowsMessage;

Site site_of(const std::string& text) { return lay_out(parse_scenario("format = 1\n" + text, "test.toml", {})); }

/// A square loop, with a way round to the east of it.
std::string loop_with_branch(double ratio) {
  const std::string fork = std::format("{{ position = [60, 0], branches = ['wide.0'], branch_ratio = {} }}", ratio);
  return course("[0, 0], " + fork + ", [60, 60], [0, 60]", "loop = true") +
         course("[110, 20], { position = [100, 55], branches = ['way.2'] }", "", "wide");
}

int passes_east(const Path& path) {
  int passes = 0;
  for (std::size_t i = 1; i < path.points().size(); ++i) {
    if (path.points()[i - 1].x < 95 && path.points()[i].x >= 95) ++passes;
  }
  return passes;
}

TEST(Branches, CarsTakeThemAsOftenAsTheRatioSays) {
  const Site site = site_of(loop_with_branch(0.3) + piloted("count = 20"));
  double taken = 0;
  double laps = 0;
  for (const Car& car : site.physical->cars) {
    const Course& route = site.physical->route_of(car);
    EXPECT_TRUE(route.loop);
    taken += passes_east(route.path);
    laps += route.laps;
  }
  EXPECT_NEAR(taken / laps, 0.3, 0.08);
  EXPECT_THAT(site.warnings, IsEmpty());
  EXPECT_FALSE(site_of(loop_with_branch(0) + piloted()).physical->cars[CarId(0)].route);
}

TEST(Branches, ACarDrivesBothWaysAndItsLapsAreCounted) {
  Outing outing(loop_with_branch(0.5) + piloted());
  outing.run_to(900);
  int forks = 0;
  int wide = 0;
  for (std::size_t i = 1; i < outing.past.size(); ++i) {
    const Vec3 from = outing.past[i - 1].position;
    const Vec3 to = outing.past[i].position;
    if (from.x < 30 && to.x >= 30) ++forks;
    if (from.x < 95 && to.x >= 95) ++wide;
  }
  EXPECT_GT(forks, 17) << "it goes past the seam of its route";
  EXPECT_GT(wide, 2);
  EXPECT_LT(wide, forks - 2);
  EXPECT_NEAR(outing.record().laps, forks, 2);
  EXPECT_LT(outing.record().max_path_error, 1);
  EXPECT_FALSE(outing.has_reversed());
}

TEST(Branches, AnOpenCourseLeadsIntoALoopForGood) {
  Outing outing(course("[-120, 0], { position = [-40, 0], branches = ['ring.0'] }") +
                course("[0, 0], [25, 25], [0, 50], [-25, 25]", "loop = true", "ring") + piloted());
  outing.run_to(30);
  outing.past.clear();
  outing.run_to(600);
  EXPECT_LT(outing.most([](const CarPose& car) { return distance(car.position.xy(), {0, 25}); }), 26);
  EXPECT_GT(outing.record().laps, 18U);
  EXPECT_NEAR(outing.record().laps, outing.record().distance / 156, 1.5);
  EXPECT_LT(outing.record().max_path_error, 1);
}

TEST(Branches, ACarStopsAtTheEndOfTheOneThatItTakes) {
  Outing outing(course("[0, 0], { position = [50, 0], branches = ['side.0'], branch_ratio = 1 }, [150, 0]") +
                course("[80, 20], [120, 50]", "", "side") + piloted());
  outing.run_to(100);
  EXPECT_TRUE(outing.record().finished);
  EXPECT_LT(distance(outing.position(), {120, 50}), 2);
}

TEST(Branches, OneThatLeavesALoopForGoodGetsAWarning) {
  const Site site = site_of(course("[0, 0], { position = [60, 0], branches = ['spur.0'] }, [60, 60]", "loop = true") +
                            course("[90, 0], [120, 0]", "", "spur"));
  EXPECT_THAT(site.warnings, ElementsAre(HasSubstr("branch \"way.1>spur.0\" of a loop has no way out")));
}

TEST(Branches, BadOnesAreRefused) {
  const auto refused = [](const std::string& point, const std::string& cause) {
    EXPECT_THAT([&] { site_of(course("[0, 0], " + point)); }, ThrowsMessage<InputError>(HasSubstr(cause)));
  };
  refused("{ position = [9, 0], branches = ['way.7'] }", "test.toml:4: there is no point of a course called \"way.7\"");
  refused("{ position = [9, 0], branches = ['way.1'] }", "branches to itself");
  refused("{ position = [9, 0], id = 'way.0' }", "way.0");
  refused("{ position = [9, 0], branch_ratio = 2 }", "branch_ratio");
  refused("{ width = 3 }", "position");
}

TEST(Widths, ACarGoesRoundABlockOnlyIfItsCourseIsWideEnough) {
  const auto finishes = [](double width) {
    Outing outing(course("[0, 0], [120, 0]", std::format("width = {}", width)) + piloted() +
                  prop("block", {60, 0}, "size = [2, 4, 2]"));
    outing.run_to(60);
    EXPECT_EQ(outing.record().contacts, 0U);
    EXPECT_LT(outing.most([](const CarPose& car) { return std::abs(car.position.y); }), width / 2);
    return outing.position().x > 115;
  };
  EXPECT_TRUE(finishes(12));
  EXPECT_FALSE(finishes(5));
}

TEST(Widths, ScatteredPropsKeepClearOfTheEdge) {
  const Site site = site_of(course("[-60, 0], [60, 0]", "width = 30") +
                            "[[scatter]]\nkind = 'cone'\ncount = 100\nposition = [0, 0]\nradius = 40\nclearance = 1");
  ASSERT_EQ(site.physical->props.size(), 100U);
  for (const Prop& cone : site.physical->props) EXPECT_GT(std::abs(cone.position.y), 16);
}

TEST(Widths, TheyTaperBetweenPoints) {
  const Site site = site_of(course("[0, 0], { position = [100, 0], width = 4 }", "width = 10"));
  const Course& made = site.physical->courses[CourseId(0)];
  EXPECT_NEAR(made.widths[made.path.segment_at(50)], 7, 0.1);
  EXPECT_EQ(made.widths.back(), 4);
}

}  // namespace
}  // namespace crossway::testing
