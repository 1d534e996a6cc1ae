#include "driving/player.hpp"

namespace crossway::testing {
namespace {

TEST(Wheel, ANewCarStandsInAFreeLaneInEveryExample) {
  for (const char* name : {"crossroads", "roundabout", "four-phase", "campus"}) {
    Player player(example(name));
    player.run(60);
    player.start({0, 0});
    const Vec3 start = player.car().pose.position;
    player.run(10);
    EXPECT_LT(distance(player.car().pose.position.xy(), start.xy()), 0.05) << name;
    EXPECT_NEAR(player.car().pose.position.z - player.car().pose.ground, player.car().model->mass_height, 0.03) << name;
    EXPECT_EQ(player.world.wreck_totals().rammed, 0U) << name;
    EXPECT_EQ(player.world.record_of(player.car().pose.car).contacts, 0U) << name;
  }
}

TEST(Wheel, OnTerrainItIsAnOffroaderOnDryGround) {
  Player player(example("offroad"));
  player.start({5000, 5000});
  player.run(3);
  EXPECT_EQ(player.car().model->name, "offroader");
  EXPECT_GT(player.car().pose.ground, 2.5);
  EXPECT_EQ(player.world.record_of(player.car().pose.car).resets, 0U);
  EXPECT_EQ(player.frame.cars.size(), 1U);
}

TEST(Wheel, ACarThatDrivesOffTheTerrainIsBackBeforeItFalls) {
  Player player(written("[terrain]\ngenerate = 'hills'\nsize = [100, 100]\nheight = [0, 1]\n"));
  player.start({0, 0});
  player.steer({.throttle = 1});
  player.run(20, [&] { EXPECT_GT(player.car().pose.position.z, player.car().pose.ground); });
  EXPECT_GT(player.world.record_of(player.car().pose.car).resets, 0U);
}

TEST(Wheel, AKeyActsInTheNextPhysicsStepOfALongTick) {
  Player player(written(straight(400), {step_of(1)}));
  player.start({50, 0});
  player.run(0.3);
  ASSERT_NE(player.world.substeps_done(), 0U);
  const double before = player.world.time();
  player.steer({.steer = 1});
  player.substep();
  EXPECT_NEAR(player.world.time() - before, 0.02, 1e-9);
  EXPECT_GT(player.car().pose.wheels.front().steer, 0.01);
  EXPECT_THROW(std::ignore = player.world.save(), std::logic_error);
}

TEST(Wheel, FramesWithinATickShowTrafficAndWalkersPartOfTheWay) {
  Player player(example("crossroads", {step_of(1)}));
  player.run(60);
  player.start({0, -150});
  Frame before = player.frame;
  std::size_t compared = 0;
  player.run(40, [&] {
    for (const Body& body : player.frame.bodies) {
      const auto was = std::ranges::find(before.bodies, body.serial, &Body::serial);
      if (was == before.bodies.end()) continue;
      ++compared;
      EXPECT_LT(distance(body.centre.xy(), was->centre.xy()), (0.02 * std::max(body.speed, was->speed)) + 0.06);
      EXPECT_GT(dot(body.facing, was->facing), 0.999);
    }
    for (const Figure& walker : player.frame.walkers) {
      const auto was = std::ranges::find(before.walkers, walker.serial, &Figure::serial);
      EXPECT_TRUE(was == before.walkers.end() || distance(walker.centre.xy(), was->centre.xy()) < 0.08);
    }
    before = player.frame;
  });
  EXPECT_GT(compared, 20'000U);
}

TEST(Wheel, KerbsAndBuildingsAreSolid) {
  Player player(
      written("view = { street_trees = false, street_lamps = false, backdrop = false }\n"
              "defaults.road.pavement_width = 6\n" +
              straight(200) + "[[building]]\nid = 'hall'\nposition = [100, -30]\nsize = [120, 10]\n"));
  player.start({40, 0});
  double highest = 0;
  player.run(25, [&] {
    player.head_for({75, -60}, 8);
    highest = std::max(highest, player.car().pose.ground);
  });
  EXPECT_NEAR(highest, 0.15, 0.02);
  EXPECT_GT(player.car().pose.position.y, -25);
  EXPECT_LT(player.car().pose.position.y, -20);
}

TEST(Wheel, TheBackdropIsSolidToo) {
  Player player(example("crossroads", {"run.demand_scale=0"}));
  player.start({-40, 2});
  const double speed = 12;
  ASSERT_TRUE(player.run_until(30, [&] {
    player.head_for({-80, 200}, speed);
    return player.world.record_of(player.car().pose.car).contacts > 0;
  }));
  EXPECT_LT(player.car().pose.position.y, 60);
}

TEST(Wheel, ARoadInTheAirCarriesTheCar) {
  Player player(written("[[road]]\nid = 'main'\nfrom = [0, 0, 100]\nto = [400, 0, 112]\none_way = true\n"));
  player.start({20, 0});
  player.run_until(60, [&] {
    player.head_for({1000, 0}, 12);
    return player.car().pose.position.x > 300;
  });
  EXPECT_NEAR(player.car().pose.ground, 109, 0.1);
  EXPECT_NEAR(player.car().pose.position.z, 109.57, 0.15);
}

TEST(Wheel, AResetPutsTheCarBackInALane) {
  Player player(written(straight(400) + "[view]\nbackdrop = false\nstreet_trees = false\nstreet_lamps = false\n"));
  player.start({50, 0});
  player.run(6, [&] { player.head_for({90, 30}, 8); });
  ASSERT_GT(player.car().pose.position.y, 8);
  player.order({.order = Order::Reset});
  player.substep();
  EXPECT_NEAR(player.car().pose.position.y, 0, 0.01);
  EXPECT_GT(player.car().pose.rotation.ahead().x, 0.999);
  EXPECT_EQ(player.world.record_of(player.car().pose.car).resets, 1U);
}

TEST(Wheel, AnAbandonedCarBrakesShowsItsHazardLightsAndGoes) {
  Player player(written(straight(600)));
  player.start({20, 0});
  player.steer({.throttle = 1});
  player.run(4);
  player.order({.order = Order::Abandon});
  player.substep();
  EXPECT_EQ(player.car().pose.controls.throttle, 0);
  player.run(5);
  EXPECT_LT(std::abs(player.car().pose.speed), 0.01);
  EXPECT_TRUE(player.car().hazard_lights);
  EXPECT_FALSE(player.world.finished());
  player.run(16);
  EXPECT_TRUE(player.frame.guests.empty());
  EXPECT_TRUE(player.world.finished());
}

TEST(Wheel, AVehicleThatIsTakenOverKeepsItsNameAndSpeedAndRejoinsWhenItIsLeft) {
  Player player(written(alike() + straight(900, "2") + vehicle("taxi", "main")));
  player.run(5);
  const Body before = *player.body("taxi");
  player.order({.order = Order::Vehicle, .target = before.serial});
  player.substep();
  EXPECT_EQ(player.body("taxi"), nullptr);
  EXPECT_EQ(player.car().name, "taxi");
  EXPECT_NEAR(player.car().pose.speed, before.speed, 0.1);
  EXPECT_NEAR(player.car().pose.position.x, before.centre.x + (0.02 * before.speed), 0.02);
  player.run(3, [&] { player.head_for({player.car().pose.position.x + 20, before.centre.y + 1}, 10); });
  player.order({.order = Order::Leave});
  EXPECT_TRUE(player.run_until(30, [&] { return player.body("taxi") != nullptr; }));
  EXPECT_TRUE(player.run_until(90, [&] { return player.world.finished(); }));
  EXPECT_EQ(player.world.totals().arrived, 1U);
  EXPECT_NEAR(player.world.totals().route_metres, 900, 60);
  EXPECT_EQ(player.world.wreck_totals().taken_over, 1U);
}

TEST(Wheel, ACarOfTheSiteGoesBackToItsCourseAndNobodyTakesAnothersCar) {
  Player player(example("offroad"));
  player.order({.order = Order::Car, .target = 0});
  player.order({.driver = 2, .order = Order::Car, .target = 0});
  player.order({.driver = 2, .order = Order::Car, .target = 7});
  player.order({.driver = 2, .order = Order::NewCar, .model = "no such model"});
  player.substep();
  EXPECT_EQ(player.frame.cars[0].driver, 1U);
  EXPECT_FALSE(player.frame.cars[0].autopilot);
  EXPECT_TRUE(player.frame.guests.empty());
  player.order({.order = Order::Leave});
  player.run(10);
  EXPECT_TRUE(player.frame.cars[0].autopilot);
  EXPECT_GT(player.frame.cars[0].speed, 2);
  EXPECT_FALSE(player.world.is_driven());
}

}  // namespace
}  // namespace crossway::testing
