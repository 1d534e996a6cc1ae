#include "core/random.hpp"
#include "driving/player.hpp"

namespace crossway::testing {
namespace {

/// A vehicle that waits at 200 m for half a minute, and then goes on.
Scenario waiting(std::string_view type, double step = 0.1) {
  return written("[vehicle_type]\nheavy = { kind = 'car', mass = 2600 }\n" + straight(700, "2") +
                     vehicle("victim", "main") + std::format("type = '{}'\ndepart_lane = 0\n", type) +
                     "stops = [{ road = 'main', position = 200, duration = 30 }]\n",
                 {step_of(step)});
}

/// Drives at the victim until the step in which that turns rigid, and gives the momentum before that step.
Vec3 run_into(Player& player, double speed, double aside = 0) {
  player.run(25);
  const Vec2 target = player.body("victim")->centre.xy() + Vec2{0, aside};
  player.start({40, target.y});
  Vec3 momentum;
  const bool is_hit = player.run_until(60, [&] {
    if (player.guest("victim")) return true;
    momentum = player.car().pose.velocity * player.car().model->mass;
    player.head_for(target + Vec2{4, 0}, std::max(speed, 0.3 * (target.x - 25 - player.car().pose.position.x)));
    if (player.car().pose.speed > speed + 0.5 && target.x - player.car().pose.position.x < 30)
      player.steer({.brake = 0.6});
    return false;
  });
  EXPECT_TRUE(is_hit);
  player.steer({});
  return momentum;
}

TEST(Ramming, KeepsMomentumWithTheVehiclesOwnMass) {
  const std::map<std::string, double> masses{{"car", 1400}, {"heavy", 2600}, {"van", 2400}, {"bus", 12'500}};
  for (const auto& [type, mass] : masses) {
    for (const double step : {0.1, 1.0}) {
      Player player(waiting(type, step));
      const Vec3 before = run_into(player, 14);
      player.run(0.1);
      const GuestPose& victim = *player.guest("victim");
      EXPECT_NEAR(victim.model->mass, mass, 0.2 * mass) << type;
      const Vec3 after =
          (victim.pose.velocity * victim.model->mass) + (player.car().pose.velocity * player.car().model->mass);
      EXPECT_LT(norm((after - before).xy()), 0.1 * norm(before.xy())) << type;
      EXPECT_GT(victim.pose.speed, 0.8 * before.x / (victim.model->mass + player.car().model->mass)) << type;
    }
  }
}

TEST(Ramming, AMovingVehicleKeepsItsSpeedAndMomentumToo) {
  Player player(written(alike() + straight(900) + vehicle("victim", "main")));
  player.run(6);
  player.start({20, 0});
  player.steer({.throttle = 1});
  Vec3 mine;
  ASSERT_TRUE(player.run_until(40, [&] {
    if (player.guest("victim")) return true;
    mine = player.car().pose.velocity * player.car().model->mass;
    return false;
  }));
  player.steer({});
  player.run(0.1);
  const GuestPose& victim = *player.guest("victim");
  const double before = mine.x + (kTownSpeed * victim.model->mass);
  const double after =
      (player.car().pose.velocity.x * player.car().model->mass) + (victim.pose.velocity.x * victim.model->mass);
  EXPECT_NEAR(after / before, 1, 0.03);
  EXPECT_GT(victim.pose.speed, kTownSpeed + 3);
}

TEST(Ramming, AShovedVehicleRejoinsWithoutAJumpAndArrives) {
  for (const char* type : {"car", "van", "bus"}) {
    for (const double aside : {0.0, 0.9, -0.9}) {
      Player player(waiting(type));
      run_into(player, 7, aside);
      player.steer({.brake = 1});
      player.run(2);
      EXPECT_TRUE(player.guest("victim")->hazard_lights);
      Vec2 last;
      ASSERT_TRUE(player.run_until(90,
                                   [&] {
                                     if (const GuestPose* victim = player.guest("victim"))
                                       last = box_of(*victim).centre + (victim->pose.velocity.xy() * 0.02);
                                     return player.body("victim") != nullptr;
                                   }))
          << type << aside;
      EXPECT_LT(distance(player.body("victim")->centre.xy(), last), 0.2) << type << aside;
      EXPECT_TRUE(player.run_until(120, [&] { return player.world.totals().arrived == 1; })) << type << aside;
      EXPECT_EQ(player.world.wreck_totals().rejoined, 1U);
    }
  }
}

TEST(Ramming, AWreckStandsWithItsHazardLightsOnUntilItIsClearedAndCounted) {
  Player player(waiting("car"));
  run_into(player, 20);
  player.steer({.brake = 1});
  player.run(50);
  ASSERT_NE(player.guest("victim"), nullptr);
  EXPECT_TRUE(player.guest("victim")->hazard_lights);
  EXPECT_EQ(player.world.totals().running, 1U);
  ASSERT_TRUE(player.run_until(15, [&] { return player.guest("victim") == nullptr; }));
  EXPECT_EQ(player.world.events().removed.at(0).vehicle, "victim");
  EXPECT_EQ(player.world.wreck_totals().cleared, 1U);
  EXPECT_EQ(player.world.totals().removed, 1U);
  EXPECT_TRUE(adds_up(player.world.totals()));
}

/// Chases whoever comes to hand, on foot or on wheels, at any speed.
class Hooligan {
 public:
  explicit Hooligan(std::uint64_t seed) : random_(seed) {}

  void drive(Player& player) {
    const Vec2 here = player.car().pose.position.xy();
    if (player.world.time() >= next_whim_) {
      next_whim_ = player.world.time() + random_.between(4, 9);
      speed_ = random_.between(5, 25);
      on_foot_ = !on_foot_ && random_.uniform() < 0.6;
      if (std::abs(player.car().pose.speed) < 1) player.order({.order = Order::Reset});
    }
    Vec2 target;
    const auto consider = [&](Vec3 point) {
      const auto cost = [&](Vec2 each) {
        return distance(each, here + (player.car().pose.rotation.ahead().xy() * 20));
      };
      if (cost(point.xy()) < cost(target)) target = point.xy();
    };
    for (const Figure& walker : player.frame.walkers) consider(on_foot_ ? walker.centre : Vec3{});
    for (const Body& body : player.frame.bodies) consider(on_foot_ ? Vec3{} : body.centre);
    player.head_for(target, speed_);
  }

 private:
  Random random_;
  double next_whim_ = 0;
  double speed_ = 0;
  bool on_foot_ = false;
};

void expect_nobody_touched(const Player& player) {
  for (const GuestPose& guest : player.frame.guests) {
    const Box box = box_of(guest);
    for (const Figure& walker : player.frame.walkers) {
      const Vec2 between = walker.centre.xy() - box.centre;
      const Vec2 beyond{std::max(0.0, std::abs(dot(box.axis, between)) - box.half_length),
                        std::max(0.0, std::abs(cross(box.axis, between)) - box.half_width)};
      ASSERT_GT(norm(beyond), Figure::kDiameter / 2)
          << guest.name << " on " << player.world.name_of(walker) << " at " << player.world.time();
    }
    for (const Body& body : player.frame.bodies) {
      ASSERT_LT(overlap_depth(box, Audit::box_of(player.world, body)), 0.01)
          << guest.name << " on " << player.world.name_of(body) << " at " << player.world.time();
    }
  }
}

class Rampage : public ::testing::TestWithParam<std::tuple<const char*, double>> {};

TEST_P(Rampage, TouchesNobodyOnFootOrOnTwoWheelsAndLosesNoVehicle) {
  const auto [name, step] = GetParam();
  Player player(example(name, {step_of(step)}));
  player.run(90);
  player.start({0, 0});
  Hooligan hooligan(1);
  const double until = player.world.time() + 240;
  player.run_until(900, [&] {
    expect_nobody_touched(player);
    hooligan.drive(player);
    const auto rigid =
        std::ranges::count_if(player.frame.guests, [](const GuestPose& each) { return each.serial != 0; });
    if (player.world.substeps_done() == 0) {
      EXPECT_EQ(player.frame.bodies.size() + rigid, player.world.totals().running);
    }
    return HasFailure() || (player.world.time() > until && player.world.wreck_totals().rammed > 2);
  });
  const WreckTotals wrecks = player.world.wreck_totals();
  EXPECT_GT(wrecks.rammed, 2U);

  player.order({.order = Order::Leave});
  EXPECT_TRUE(player.run_until(300, [&] { return player.frame.guests.empty(); }));
  const WreckTotals& end = player.world.wreck_totals();
  std::cout << std::format("rammed {}, rejoined {}, cleared {}, stopped short {}\n", end.rammed, end.rejoined,
                           end.cleared, end.stopped_short);
  EXPECT_EQ(player.world.totals().removed, end.cleared);
  EXPECT_TRUE(adds_up(player.world.totals()));
  Audit audit;
  const std::uint32_t newest = std::ranges::max(player.frame.bodies, {}, &Body::serial).serial;
  audit.run(player.world, 420);
  EXPECT_EQ(audit.faults(), std::vector<std::string>{});
  for (const Body& body : audit.frame().bodies)
    EXPECT_GT(body.serial, newest) << player.world.name_of(body) << " is stuck";
}

INSTANTIATE_TEST_SUITE_P(Examples, Rampage,
                         ::testing::Combine(::testing::Values("crossroads", "roundabout", "four-phase", "campus"),
                                            ::testing::Values(0.1, 1.0)));

TEST(Ramming, RepeatsOnAnyThreadsAndAcrossSnapshotsAndHoweverTicksAreDivided) {
  const Scenario scenario = example("crossroads");
  Player player(scenario);
  player.run(60);
  player.start({0, 0});
  player.sent.clear();
  RunSettings settings = scenario.run;
  settings.threads = 2;
  Hooligan hooligan(2);
  for (int round = 0; round < 30; ++round) {
    player.run_until(1, [&] { return player.world.substeps_done() == 0; });
    World twin(player.world.shared_site(), settings);
    twin.restore(player.world.save(), "saved");
    ASSERT_EQ(twin.state_hash(), player.world.state_hash()) << round;
    for (int whim = 0; whim < 20; ++whim) {
      hooligan.drive(player);
      for (const Command& command : player.sent) twin.submit(command);
      player.sent.clear();
      player.run(0.24);
    }
    player.run_until(1, [&] { return player.world.substeps_done() == 0; });
    while (twin.tick() < player.world.tick()) twin.step();
    ASSERT_EQ(twin.state_hash(), player.world.state_hash()) << round;
  }
  EXPECT_GT(player.world.wreck_totals().rammed, 1U);
}

}  // namespace
}  // namespace crossway::testing
