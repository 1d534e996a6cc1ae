#include <gmock/gmock.h>

#include <crossway.hpp>
#include <nlohmann/json.hpp>
#include <thread>

#include "support/scenes.hpp"

namespace crossway::testing {
namespace {

using ::testing::HasSubstr;

std::string file_of(const std::string& name) { return CROSSWAY_SOURCE_DIR "/examples/" + name + ".toml"; }

std::vector<CwPose> poses_of(const cw::World& world) {
  std::vector<CwPose> poses;
  world.read(poses);
  return poses;
}

TEST(CApi, RunsAsTheEngineDoesAndGivesItsPoses) {
  for (const char* name : {"four-phase", "offroad"}) {
    const cw::World world(file_of(name));
    world.step(300);
    Drive drive(example(name));
    while (drive.world.tick() < 300) drive.audit.step(drive.world);
    EXPECT_EQ(world.state_hash(), drive.world.state_hash());
    const Frame& frame = drive.audit.frame();
    std::map<std::string, CwPose> poses;
    for (const CwPose& pose : poses_of(world)) poses[world.name(CW_NAME_OF_BODY, pose.id)] = pose;
    ASSERT_EQ(poses.size(), frame.bodies.size() + frame.walkers.size() + frame.cars.size());
    ASSERT_FALSE(poses.empty());
    for (const Body& body : frame.bodies) {
      const CwPose& pose = poses.at(drive.world.name_of(body));
      EXPECT_EQ(Vec3(pose.x, pose.y, pose.z), body.centre);
      EXPECT_NEAR(distance({std::cos(pose.heading), std::sin(pose.heading)}, body.facing), 0, 1e-5);
      EXPECT_FLOAT_EQ(pose.length, drive.world.site().types[body.type].length);
    }
    for (const Figure& walker : frame.walkers) EXPECT_EQ(poses.at(drive.world.name_of(walker)).kind, CW_PEDESTRIAN);
    for (const CwPose& pose : poses | std::views::values) {
      const auto is_under = [&](const CarPose& car) { return std::abs(car.ground - pose.z) < 0.5; };
      EXPECT_TRUE(pose.kind != CW_RIGID_CAR || std::ranges::any_of(frame.cars, is_under)) << pose.id;
    }
  }
}

TEST(CApi, KeepsWorldsApartOnTwoThreads) {
  const cw::World alone(file_of("campus"));
  alone.step(500);
  const cw::World same(file_of("campus"));
  const cw::World busier(file_of("campus"));
  busier.set_demand(3);
  std::jthread other([&] { busier.step(500); });
  same.step(500);
  other.join();
  EXPECT_EQ(same.state_hash(), alone.state_hash());
  EXPECT_GT(busier.status().requested, 2 * alone.status().requested);
}

TEST(CApi, GivesAResultAndAReasonForAllThatIsWrong) {
  CwWorld handle = 9;
  EXPECT_EQ(cw_load("absent.toml", nullptr, &handle), CW_BAD_INPUT);
  EXPECT_THAT(cw_last_error(), HasSubstr("absent.toml"));
  EXPECT_EQ(handle, 0U);
  EXPECT_EQ(cw_load(nullptr, nullptr, &handle), CW_BAD_ARGUMENT);
  CwOptions options = cw_default_options();
  options.step = std::nan("");
  EXPECT_EQ(cw_load(file_of("crossroads").c_str(), &options, &handle), CW_BAD_ARGUMENT);
  EXPECT_THAT(cw_last_error(), HasSubstr("0.02 to 1"));

  ASSERT_EQ(cw_load(file_of("crossroads").c_str(), nullptr, &handle), CW_OK);
  std::uint64_t before = 0;
  cw_state_hash(handle, &before);
  std::size_t count = 0;
  const char* text = nullptr;
  const CwBody shapeless{};
  EXPECT_EQ(cw_status(handle, nullptr), CW_BAD_ARGUMENT);
  EXPECT_EQ(cw_read_poses(handle, nullptr, 1, &count), CW_BAD_ARGUMENT);
  EXPECT_EQ(cw_name(handle, CW_NAME_OF_TRACK, 1ULL << 32U, &text), CW_BAD_ARGUMENT);
  EXPECT_EQ(cw_set_demand(handle, -1), CW_BAD_ARGUMENT);
  EXPECT_EQ(cw_hold_phase(handle, 1, 0), CW_REFUSED);
  EXPECT_EQ(cw_hold_phase(handle, 0, ~0U), CW_REFUSED);
  EXPECT_EQ(cw_place_body(handle, 0, &shapeless), CW_REFUSED);
  EXPECT_EQ(cw_remove_body(handle, 64), CW_REFUSED);
  EXPECT_EQ(cw_command(handle, "{"), CW_BAD_INPUT);
  EXPECT_EQ(cw_command(handle, R"([{"type": "demand", "scale": 2}, {"type": "closure", "road": "nort"}])"), CW_REFUSED);
  EXPECT_THAT(cw_last_error(), HasSubstr("north"));
  EXPECT_EQ(cw_restore(handle, "{}", 2), CW_BAD_INPUT);
  std::uint64_t after = 0;
  cw_state_hash(handle, &after);
  EXPECT_EQ(after, before);

  EXPECT_EQ(cw_destroy(handle), CW_OK);
  EXPECT_EQ(cw_step(handle, 1), CW_BAD_HANDLE);
  EXPECT_EQ(cw_destroy(handle), CW_BAD_HANDLE);
}

TEST(CApi, WritesNoMoreThanItHasRoomFor) {
  const cw::World world(file_of("crossroads"));
  world.step(600);
  std::array<CwPose, 3> poses{};
  std::size_t count = 0;
  ASSERT_EQ(cw_read_poses(world.handle(), poses.data(), 2, &count), CW_OK);
  EXPECT_EQ(count, world.status().running + world.status().walking);
  EXPECT_GT(poses[1].length, 0);
  EXPECT_EQ(poses[2].length, 0);
}

TEST(CApi, HoldsAPhaseAndShowsTheQueueThatGrows) {
  const cw::World world(file_of("crossroads"));
  const auto served =
      nlohmann::json::parse(world.text(CW_TEXT_SITE))["signals"][0]["phases"][1].get<std::set<unsigned>>();
  world.hold_phase(0, 1);
  world.step(1800);
  std::vector<CwLight> lights;
  world.read(lights);
  float longest = 0;
  for (const CwLight& light : lights) {
    const bool goes = light.aspect == CW_GREEN || light.aspect == CW_PERMITTED;
    EXPECT_TRUE(!goes || served.contains(light.group)) << light.group;
    if (!goes) longest = std::max(longest, light.queue);
  }
  EXPECT_GT(longest, 30);
  const std::uint64_t arrived = world.status().arrived;
  world.resume_signal(0);
  world.step(1800);
  EXPECT_GT(world.status().arrived, 2 * arrived);
}

TEST(CApi, GivesEachEventOnceAndAgreesWithTheSummary) {
  const cw::World world(file_of("crossroads"));
  world.step(3000);
  CwEvent first{};
  std::size_t count = 0;
  ASSERT_EQ(cw_take_events(world.handle(), &first, 1, &count), CW_OK);
  std::vector<CwEvent> events = world.take_events();
  EXPECT_EQ(events.size() + 1, count);
  EXPECT_TRUE(world.take_events().empty());
  events.insert(events.begin(), first);
  EXPECT_TRUE(std::ranges::is_sorted(events, {}, &CwEvent::time));
  const auto summary = nlohmann::json::parse(world.text(CW_TEXT_SUMMARY));
  EXPECT_EQ(std::ranges::count(events, CW_CROSSED_ON_FOOT, &CwEvent::kind), summary["pedestrians"]["crossings"]);
  EXPECT_EQ(std::ranges::count(events, CW_PASSED_JUNCTION, &CwEvent::kind), summary["results"]["site"]["served"]);
}

TEST(CApi, GoesOnFromASnapshotInAnotherWorld) {
  const cw::World world(file_of("campus"));
  world.step(300);
  const cw::World other(file_of("campus"));
  EXPECT_TRUE(poses_of(other).empty());
  other.restore(world.save());
  EXPECT_EQ(poses_of(other).size(), poses_of(world).size());
  world.step(300);
  other.step(300);
  EXPECT_EQ(other.state_hash(), world.state_hash());
}

}  // namespace
}  // namespace crossway::testing
