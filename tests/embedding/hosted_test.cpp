#include "support/scenes.hpp"
#include "world/recording.hpp"

namespace crossway::testing {
namespace {

Box box_of(const PlaceBody& body) { return {body.centre.xy(), body.facing, body.length / 2, body.width / 2}; }

/// The middle of a lane of `straight`, this far along.
PlaceBody body_on(const Drive& drive, std::size_t lane, double along) {
  const Site& site = drive.world.site();
  return {.id = 7, .centre = site.tracks[called(site.links, "main").lanes[lane]].path.at(along)};
}

void expect_clear_of(const Drive& drive, const Box& box) {
  for (const Body& body : drive.bodies()) ASSERT_LT(overlap_depth(Audit::box_of(drive.world, body), box), 0);
}

TEST(HostedBody, HoldsUpOneLaneUntilItIsTakenAway) {
  Drive drive(written(straight(400) + platoon("cars", "main", "", 5, 3)));
  PlaceBody body = body_on(drive, 0, 200);
  drive.world.submit({.action = body});
  drive.run_to(60, [&] { expect_clear_of(drive, box_of(body)); });
  ASSERT_EQ(drive.bodies().size(), 5U);
  for (const Body& each : drive.bodies()) EXPECT_EQ(each.speed, 0);
  body.present = false;
  drive.world.submit({.action = body});
  drive.run_to(200);
  EXPECT_TRUE(drive.ended_well());
}

TEST(HostedBody, IsPassedWhereThereIsAnotherLane) {
  Drive drive(written(straight(400, "2") + platoon("cars", "main", "", 8, 4)));
  const PlaceBody body = body_on(drive, 0, 200);
  drive.world.submit({.action = body});
  drive.run_to(200, [&] { expect_clear_of(drive, box_of(body)); });
  EXPECT_TRUE(drive.ended_well());
}

TEST(HostedBody, GoesOnAtItsVelocityAndIsFollowed) {
  Drive drive(written(straight(900) + vehicle("car", "main")));
  PlaceBody body = body_on(drive, 0, 80);
  body.velocity = {5, 0};
  drive.world.submit({.action = body});
  drive.run_to(100);
  ASSERT_EQ(drive.bodies().size(), 1U);
  EXPECT_NEAR(drive.bodies().front().speed, 5, 0.3);
  EXPECT_NEAR(body.centre.x + 500 - drive.bodies().front().centre.x, 18, 12);
}

TEST(HostedBody, IsKeptInSnapshotsAndRecordings) {
  Drive drive(written(straight(400) + platoon("cars", "main", "", 5, 3)));
  const Command command{.action = body_on(drive, 0, 200)};
  const std::string tape = recording_header(drive.world) + recording_line(drive.world.site(), command);
  drive.world.submit(command);
  drive.run_to(5);
  World restored(drive.world.shared_site(), drive.world.settings());
  restored.restore(drive.world.save(), "saved");
  drive.run_to(40, [&] { restored.step(); });
  EXPECT_EQ(restored.state_hash(), drive.world.state_hash());

  World replayed(drive.world.shared_site(), drive.world.settings());
  replayed.submit(read_recording(tape, "tape", replayed.site()).commands.at(0));
  while (replayed.tick() < drive.world.tick()) replayed.step();
  EXPECT_EQ(replayed.state_hash(), drive.world.state_hash());
}

}  // namespace
}  // namespace crossway::testing
