#include "driving/player.hpp"

namespace crossway::testing {
namespace {

TEST(StreetAutopilot, WaitsAtRedAndDrivesItsRouteOnGreen) {
  for (const char* model : {"saloon", "hatchback", "van", "offroader"}) {
    for (const double step : {0.1, 1.0}) {
      Player player(written(lights(40) + vehicle("robot", "north", "east") + std::format("rigid_body = '{}'\n", model),
                            {step_of(step)}));
      player.run(40, [&] { EXPECT_TRUE(player.frame.bodies.empty()); });
      const GuestPose waiting = *player.guest("robot");
      const double line = called(player.world.site().tracks, "north_0").path.points().back().y;
      EXPECT_LT(std::abs(waiting.pose.speed), 0.01) << model;
      EXPECT_NEAR(box_of(waiting).centre.y - (waiting.model->length / 2) - line, 0.6, 0.55) << model;
      EXPECT_TRUE(waiting.pose.autopilot);
      Vec3 last;
      CarRecord record;
      EXPECT_TRUE(player.run_until(60, [&] {
        if (const GuestPose* robot = player.guest("robot")) {
          last = robot->pose.position;
          record = player.world.record_of(robot->pose.car);
        }
        return player.world.finished();
      }));
      EXPECT_GT(last.x, 180) << model;
      EXPECT_EQ(player.world.totals().arrived, 1U);
      EXPECT_EQ(record.contacts, 0U);
      EXPECT_LT(record.max_path_error, 0.3) << model;
    }
  }
}

TEST(StreetAutopilot, AFlowOfRigidCarsMixesWithTrafficWithoutATouch) {
  std::string text = lights(25);
  for (const char* arm : {"north", "east", "south", "west"}) {
    text += flow(std::format("rigid-{}", arm), arm, "", 150, 400) + "rigid_body = 'saloon'\n" +
            flow(arm, arm, "", 150, 400) + with_heavies();
  }
  Player player(written(text));
  double worst = 0;
  EXPECT_TRUE(player.run_until(700, [&] {
    EXPECT_TRUE(player.world.car_contacts().empty());
    for (const GuestPose& guest : player.frame.guests)
      worst = std::max(worst, player.world.record_of(guest.pose.car).max_path_error);
    for (const Events::Crossed& crossed : player.world.events().crossed) EXPECT_FALSE(crossed.on_red);
    return player.world.finished() || HasFailure();
  }));
  std::cout << "furthest from its line: " << worst << " m\n";
  EXPECT_GT(player.world.totals().arrived, 100U);
  EXPECT_EQ(player.world.totals().arrived, player.world.totals().requested);
  EXPECT_EQ(player.world.wreck_totals().rammed, 0U);
}

class HandedOver : public ::testing::TestWithParam<const char*> {};

TEST_P(HandedOver, APlayersCarRoamsWithoutATouchAndIsNotCounted) {
  Player player(example(GetParam()));
  player.run(60);
  player.start({30, 30});
  player.order({.order = Order::Autopilot});
  player.run_until(600, [&] {
    EXPECT_TRUE(player.car().pose.autopilot) << player.world.time();
    EXPECT_TRUE(player.world.car_contacts().empty()) << player.world.time();
    return HasFailure();
  });
  const CarRecord& record = player.world.record_of(player.car().pose.car);
  std::cout << std::format("{:.0f} m, {:.2f} m from its line at most, {} resets\n", record.distance,
                           record.max_path_error, record.resets);
  EXPECT_GT(record.distance, 1500);
  EXPECT_EQ(player.world.wreck_totals().rammed, 0U);
  EXPECT_EQ(player.world.wreck_totals().stopped_short, 0U);
  EXPECT_EQ(player.frame.bodies.size(), player.world.totals().running);
  EXPECT_TRUE(adds_up(player.world.totals()));

  player.steer({.brake = 1});
  player.run(5);
  EXPECT_FALSE(player.car().pose.autopilot);
  EXPECT_LT(std::abs(player.car().pose.speed), 0.01);
}

INSTANTIATE_TEST_SUITE_P(Examples, HandedOver, ::testing::Values("crossroads", "roundabout", "four-phase", "campus"));

TEST(StreetAutopilot, ComesBackFromAOneWayExitAndFromFarOffTheRoad) {
  const std::string roads = R"([[junction]]
id = "bend"
position = [0, 0]
[[road]]
id = "in"
from = [-300, 0]
to = "bend"
one_way = true
[[road]]
id = "out"
from = "bend"
to = [300, 60]
one_way = true
)";
  for (const Vec2 start : {Vec2{200, 40}, Vec2{0, 900}}) {
    Player player(written(roads + vehicle("car", "in", "out")));
    player.run(60);
    player.start(start);
    player.order({.order = Order::Autopilot});
    EXPECT_TRUE(player.run_until(40, [&] { return player.car().pose.position.x < -5; }));
    EXPECT_TRUE(player.run_until(40, [&] { return player.car().pose.position.x > 100; }));
    EXPECT_EQ(player.world.record_of(player.car().pose.car).resets, 1U);
  }
}

TEST(StreetAutopilot, TakesOverAtSpeedFromAcrossTwoLanes) {
  Player player(written(straight(1500, "2") + flow("cars", "main", "", 1, 1)));
  player.start({20, 0});
  player.run(12, [&] { player.head_for({player.car().pose.position.x + 20, 0.2}, 16); });
  player.order({.order = Order::Autopilot});
  player.run(15, [&] { EXPECT_GT(player.car().pose.speed, 6); });
  EXPECT_NEAR(std::abs(player.car().pose.position.y), 1.75, 0.05);
  EXPECT_NEAR(player.car().pose.speed, kTownSpeed, 0.2);
}

}  // namespace
}  // namespace crossway::testing
