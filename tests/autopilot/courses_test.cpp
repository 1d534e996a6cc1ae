#include <gtest/gtest.h>

#include "autopilot/trials.hpp"

namespace crossway::testing {
namespace {

constexpr const char* kOffroad = CROSSWAY_SOURCE_DIR "/examples/offroad.toml";

TEST(Courses, TheOffroadExampleIsLappedCleanlyAndClosely) {
  const CourseTrial trial = offroad_trial(kOffroad);
  EXPECT_GE(trial.obstacles.size(), 4U);
  EXPECT_GE(trial.record.laps, 3U);
  EXPECT_EQ(trial.record.contacts, 0U);
  EXPECT_EQ(trial.record.resets, 0U);
  EXPECT_GT(trial.measured_share, 0.6);
  EXPECT_LT(trial.rms_error, 0.3);
  EXPECT_LT(trial.max_error, 1);
  // Its own record leaves out no more than the trial does.
  EXPECT_GE(trial.record.path_error_seconds, trial.measured_share * trial.seconds);
  EXPECT_GE(trial.record.max_path_error, trial.max_error - 0.02);
  EXPECT_LT(trial.record.max_path_error, 1);
}

TEST(Courses, RandomOnesAreFinishedWithoutContact) {
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    const CourseTrial trial = random_course(seed);
    EXPECT_TRUE(trial.finished) << "seed " << seed;
    EXPECT_EQ(trial.record.contacts, 0U) << "seed " << seed;
  }
}

TEST(Courses, ARecordedDriveIsFollowedToItsEnd) {
  const std::filesystem::path file = CROSSWAY_SOURCE_DIR "/../shared/data/terrain/around-visnjan-with-car.gpx";
  if (!std::filesystem::exists(file)) GTEST_SKIP() << "../shared is not there";
  const CourseTrial trial = gpx_trial(file);
  EXPECT_TRUE(trial.finished);
  EXPECT_NEAR(trial.record.distance, 2730, 100);
  EXPECT_LT(trial.rms_error, 1);
}

TEST(Courses, ARunGoesOnAlikeFromASnapshotTakenInADetour) {
  const Scenario scenario = load_scenario(kOffroad);
  const auto site = std::make_shared<Site>(lay_out(scenario));
  const Path& path = site->physical->courses[CourseId(0)].path;
  World world(site, scenario.run);
  Frame frame;
  do {
    world.step();
    world.capture(frame);
    ASSERT_LT(world.time(), 100);
  } while (distance_from(path, frame.cars.front().position.xy()) < 1);
  World copy(site, scenario.run);
  copy.restore(world.save(), "snapshot");
  for (int i = 0; i < 200; ++i) {
    world.step();
    copy.step();
  }
  EXPECT_EQ(copy.state_hash(), world.state_hash());
}

}  // namespace
}  // namespace crossway::testing
