#include <gtest/gtest.h>

#include <format>

#include "physics/ground.hpp"

namespace crossway::testing {
namespace {

/// Traffic and people, autopilots among obstacles, and cars that crash into crates and each other.
std::string busy_site() {
  std::string text = R"(terrain = { generate = "hills", size = [480, 480], height = [0, 4], seed = 3 }
junction = [{ id = "centre", arms = ["north", "east", "west"], arm_length = 60, crosswalk_width = 3 }]
defaults.road.pavement_width = 2
flow = [{ from = ["north", "east", "west"], per_hour = 400 }]
spawner = [{ count = 10 }]
course = [{ id = "lap", loop = true, points = [[-150, -150], [150, -150], [150, 150], [-150, 150]] }]
scatter = [{ kind = "rock", count = 60, seed = 2 }]
spring = [{ from = { prop = "crate0" }, to = { prop = "crate1" }, stiffness = 300, damping = 20 }]
[[car]]
id = "lapper"
model = "offroader"
course = "lap"
count = 30
[[car]]
id = "rover"
model = "rover"
position = [-60, -60]
throttle = 0.3
steer = 0.2
handbrake = false
)";
  for (int i = 0; i < 8; ++i) {
    text += std::format("[[prop]]\nid = 'crate{}'\nkind = 'crate'\nposition = [{}, {}]\n", i, (i % 2 * 3) - 1.5,
                        -104 + (i / 2 * 3));
    text += std::format(
        "[[car]]\nid = 'rammer{}'\nmodel = 'hatchback'\nposition = [{}, {}]\nheading_deg = {}\nspeed_kmh = "
        "40\nthrottle = 0.5\nhandbrake = false\n",
        i, i % 2 == 0 ? -25 : 25, -104 + (i * 1.4), i % 2 * 180);
  }
  return text;
}

TEST(RigidBodies, GiveTheSameBitsOnOneAndTwoThreads) {
  Ground one(busy_site());
  Ground two(busy_site(), {"run.threads=2"});
  for (int second = 0; second < 20; ++second) {
    one.run(1);
    two.run(1);
    ASSERT_EQ(one.world.state_hash(), two.world.state_hash()) << second;
  }
  EXPECT_GT(one.contacts.size(), 8);
  EXPECT_GT(one.world.totals().requested, 0);
}

TEST(RigidBodies, GiveTheSameBitsAcrossASaveAndRestore) {
  Ground whole(busy_site());
  Ground pieces(busy_site(), {"run.threads=2"});
  for (Ground* ground : {&whole, &pieces}) {
    ground->world.submit(
        {.tick = 95, .action = ControlCar{.car = whole.id_of("rover"), .order = ControlCar::Order::Reset}});
  }
  for (int part = 0; part < 25; ++part) {
    whole.run(0.7);
    pieces.run(0.7);
    pieces.world.restore(pieces.world.save(), "saved");
    ASSERT_EQ(whole.world.state_hash(), pieces.world.state_hash()) << whole.world.time();
  }
  EXPECT_EQ(pieces.record("rover").resets, 1);
}

TEST(RigidBodies, ASnapshotOfOtherGroundIsRefused) {
  const Ground saved(busy_site());
  Ground other(busy_site(), {"terrain.seed=4"});
  EXPECT_THROW(other.world.restore(saved.world.save(), "saved"), InputError);
}

TEST(RigidBodies, TakeTheSameStepsWhateverTheTick) {
  const std::string text = "car = [{ id = 'a', model = 'saloon', throttle = 1, steer = 0.1, handbrake = false }]\n";
  Ground fine(text, {"run.step=0.02"});
  Ground coarse(text, {"run.step=1"});
  fine.run(10);
  coarse.run(10);
  EXPECT_GT(fine.record("a").distance, 50);
  EXPECT_EQ(fine.car("a").position, coarse.car("a").position);
}

}  // namespace
}  // namespace crossway::testing
