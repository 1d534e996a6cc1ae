#include <cmath>

#include "intruders/street.hpp"

namespace crossway::testing {
namespace {

const std::vector<std::string> kOneLane{"defaults.road.lanes=1"};

/// Unlike a car on a course, it never brakes for a vehicle.
std::string rolling(Vec2 place, double heading, double kmh) {
  return parked(place, heading) + std::format("speed_kmh = {}\n", kmh);
}

TEST(AMovingCar, IsFollowedAtItsSpeed) {
  for (const double step : {0.1, 1.0}) {
    Street street(written(alike() + straight(600) + platoon("p", "main", "", 3, 2) + cruising({{60, 0}, {900, 0}}, 25),
                          {step_of(step)}));
    street.go_to(50);
    for (const auto& [name, trace] : street.traces) {
      EXPECT_NEAR(trace.samples.back().speed, 25 / 3.6, 0.3);
      EXPECT_LE(trace.hardest_braking(), kBrakingLimit);
    }
    EXPECT_NEAR(street.least_gap, 2 + (25 / 3.6), 2);
    EXPECT_TRUE(street.kept_clear());
  }
}

TEST(AMovingCar, IsNotRunIntoWhenItBrakesAsHardAsItCan) {
  for (const double step : {0.1, 1.0}) {
    for (const double kmh : {45.0, 100.0}) {
      Street street(written(alike() + straight(2000) + "speed_limit_kmh = 120\n" + platoon("p", "main", "", 5, 2) +
                                cruising({{60, 0}, {2500, 0}}, kmh),
                            {step_of(step)}));
      street.go_to(40);
      street.control({.brake = 1});
      street.go_to(60);
      EXPECT_EQ(street.waiting_for_car(), 1);
      EXPECT_TRUE(street.kept_clear()) << kmh << " km/h, with a step of " << step;
    }
  }
}

TEST(AMovingCar, IsFollowedThroughAJunctionWithoutAStop) {
  Street street(
      written(lights(200) + vehicle("a", "west", "east") + cruising({{-160, -1.75}, {400, -1.75}}, 30), kOneLane));
  street.go_to(60);
  EXPECT_GT(street.traces.at("a").slowest(), 7.5);
  EXPECT_TRUE(street.kept_clear(5));
}

/// How many of a range of starting times have the vehicle held up by a car that comes along the major road.
int waits_for_a_car(const std::string& junction, const std::string& from, const std::string& to, double step) {
  int waits = 0;
  Street alone(written(alike() + junction + vehicle("a", from, to), {step_of(step), kOneLane.front()}));
  alone.go_to(50);
  for (int depart = 0; depart < 12; ++depart) {
    Street street(written(alike() + junction + vehicle("a", from, to, depart) + rolling({-300, -1.75}, 0, 50),
                          {step_of(step), kOneLane.front()}));
    street.go_to(60, [&] { street.hold_speed(kTownSpeed - 0.5); });
    SCOPED_TRACE(std::format("from {} to {} at {} s", from, to, depart));
    EXPECT_TRUE(street.kept_clear(1));
    EXPECT_LE(street.traces.at("a").hardest_braking(), kBrakingLimit);
    EXPECT_TRUE(street.have_all_arrived());
    waits += street.traces.at("a").left_at() - depart > alone.traces.at("a").left_at() + 0.5 ? 1 : 0;
  }
  return waits;
}

TEST(AMovingCar, IsGivenWayToByThoseWhoCrossOrJoinItsRoad) {
  for (const double step : {0.1, 1.0}) {
    SCOPED_TRACE(step);
    EXPECT_GT(waits_for_a_car(crossing("priority"), "south", "north", step), 0);
    EXPECT_GT(waits_for_a_car(crossing("priority"), "south", "east", step), 0);
    EXPECT_GT(waits_for_a_car(lights(200), "east", "south", step), 0);
    EXPECT_EQ(waits_for_a_car(crossing("priority"), "north", "west", step), 0);
  }
}

TEST(ACarThatRunsARedLight, IsBrakedFor) {
  int braked = 0;
  for (int start = 170; start < 220; start += 3) {
    Street street(written(alike() + lights(200) + vehicle("a", "west", "east") + rolling({1.75, -1.0 * start}, 90, 50),
                          kOneLane));
    street.go_to(25, [&] { street.hold_speed(kTownSpeed); });
    EXPECT_TRUE(street.kept_clear(0.1)) << "from " << start << " m";
    braked += street.traces.at("a").slowest() < 10 ? 1 : 0;
  }
  EXPECT_GT(braked, 2);
}

TEST(ACarThatSlowsForItsRedLight, IsNotBrakedFor) {
  for (int depart = 0; depart < 6; ++depart) {
    Street street(written(alike() + lights(200) + vehicle("a", "west", "east", depart) + rolling({1.75, -200}, 90, 50),
                          kOneLane));
    bool brakes = false;
    street.go_to(30, [&] {
      const double to_line = street.before_line("south_0", street.car()->centre) - street.car()->half_length;
      const double speed = street.pose().speed;
      brakes = brakes || speed * speed > 2 * 4.5 * to_line;
      if (brakes) {
        street.control({.brake = 0.5});
      } else {
        street.hold_speed(kTownSpeed);
      }
    });
    EXPECT_LT(std::abs(street.before_line("south_0", street.car()->centre)), 10);
    EXPECT_NEAR(street.traces.at("a").slowest(), kTownSpeed, 0.01) << "at " << depart;
  }
}

TEST(ACarThatComesFromBehind, IsNotBrakedFor) {
  Street street(written(alike() + straight(600) + vehicle("a", "main") + "depart_position = 100\n" +
                        rolling({0, 0}, 0, 90) + "throttle = 0.1\n"));
  street.go_to(30, [&] {
    if (street.least_gap < 12) street.control({.brake = 1});
  });
  EXPECT_LT(street.least_gap, 12);
  EXPECT_NEAR(street.traces.at("a").slowest(), kTownSpeed, 0.01);
}

TEST(ACarInTheOncomingLane, IsNotBrakedForRoundABend) {
  const std::string road = alike() + "[[road]]\nid = 'main'\nfrom = [0, 0]\nto = [400, 0]\nlanes = 1\n" +
                           "via = [[80, 0], [140, 40], [200, 0], [260, -40], [320, 0]]\n" +
                           platoon("p", "main", "", 8, 3);
  Street alone(written(road));
  const Path& lane = alone.track("-main_0").path;
  std::vector<Vec2> line;
  for (int i = 0; i * 4 < lane.length(); ++i) line.push_back(lane.at(i * 4).xy());
  Street met(written(road + cruising(line, 45)));
  alone.go_to(60);
  met.go_to(60);
  EXPECT_LT(met.least_gap, 2.2);
  for (const auto& [name, trace] : alone.traces)
    EXPECT_EQ(met.traces.at(name).at(trace.left_at()).centre, trace.samples.back().centre) << name;
}

TEST(ACarThatDrivesOntoTheSite, HasNobodyEnterOnItOrJustBeforeIt) {
  for (int depart = 0; depart < 9; ++depart) {
    Street street(written(straight(200) + vehicle("a", "main", "", depart) + "depart_speed_kmh = 0\n" +
                          rolling({-70, 0}, 0, 50)));
    street.go_to(50, [&] { street.hold_speed(kTownSpeed - 1); });
    EXPECT_TRUE(street.kept_clear(1) && street.have_all_arrived()) << "at " << depart;
  }
}

TEST(AVehicleThatIsRammed, KeepsItsName) {
  Street street(written(straight(600) + vehicle("a", "main") + "depart_position = 100\n" + rolling({-100, 0}, 0, 120)));
  while (street.world.wreck_totals().rammed == 0 && street.world.time() < 20)
    street.go_to(street.world.time() + 0.1, [&] { street.hold_speed(33); });
  ASSERT_TRUE(street.bodies().empty());
  const std::vector<std::uint32_t> serials{street.traces.at("a").samples.front().serial};
  EXPECT_EQ(names_of_vehicles(street.world, serials).front(), "a");
}

TEST(ACarOnTheWrongSide, BringsThoseWhoMeetItToAStop) {
  Street street(written(alike() + straight(400) + vehicle("a", "main") + rolling({300, 0}, 180, 30)));
  street.go_to(40, [&] {
    if (street.least_gap < 10) {
      street.control({.brake = 1});
    } else {
      street.hold_speed(30 / 3.6);
    }
  });
  EXPECT_TRUE(street.traces.at("a").samples.back().stands());
  EXPECT_TRUE(street.kept_clear());
}

}  // namespace
}  // namespace crossway::testing
