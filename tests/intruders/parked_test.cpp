#include <cmath>
#include <tuple>

#include "intruders/street.hpp"

namespace crossway::testing {
namespace {

constexpr double kLaneWidth = 3.5;
constexpr double kLeavesAt = 120;

std::string mix_of(const std::string& name) {
  if (name == "buses") return "type = { car = 1, bus = 1 }\n";
  return name == "riders" ? "type = { car = 1, bike = 1, ebike = 1 }\n" : "";
}

/// A car stands `depth` into the kerb lane of the eastern exit, just after the turns into it.
Scenario after_a_turn(double depth, const std::string& mix, int lanes, double step) {
  std::string text =
      crossing("priority") + parked({12 + (kLaneWidth * lanes) + 6, depth - (kLaneWidth * lanes) - (kSaloonWidth / 2)});
  for (const char* from : {"south", "west", "north"}) text += flow(from, from, "east", 200, 150) + mix_of(mix);
  return written(text, {step_of(step), std::format("defaults.road.lanes={}", lanes)});
}

class ParkedAfterATurn : public ::testing::TestWithParam<std::tuple<double, std::string, int, double>> {};

TEST_P(ParkedAfterATurn, TrafficStopsOrPassesWithRoomAndFlowsAgain) {
  const auto& [depth, mix, lanes, step] = GetParam();
  Street street(after_a_turn(depth, mix, lanes, step));
  street.go_to(kLeavesAt / 2);
  const std::uint64_t early = street.world.totals().requested;
  street.go_to(kLeavesAt);
  const auto passed = std::ranges::count_if(
      street.traces, [&](const auto& named) { return named.second.samples.back().centre.x > street.car()->centre.x; });
  if (depth < 0.5 && mix != "buses") {
    EXPECT_GE(passed, early);
  } else if (depth > 1 && lanes == 1 && mix != "riders") {
    EXPECT_EQ(passed, 0);
    EXPECT_GT(street.waiting_for_car(), 0);
  }
  EXPECT_TRUE(street.kept_clear());

  // It leaves over the pavement, so as not to run into anyone who is going by.
  street.go_to(kLeavesAt + 200, [&] {
    const Box car = *street.car();
    street.control(car.centre.y < -15 ? CarControls{.brake = 1}
                                      : CarControls{.steer = car.axis.y > -0.5 ? -1.0 : 0,
                                                    .throttle = street.pose().speed < 3 ? 0.7 : 0});
  });
  ASSERT_LT(street.car()->centre.y, -15);
  EXPECT_TRUE(street.is_sound());
  EXPECT_EQ(street.world.wreck_totals().rammed, 0);
  EXPECT_TRUE(street.have_all_arrived());
}

INSTANTIATE_TEST_SUITE_P(Each, ParkedAfterATurn,
                         ::testing::Combine(::testing::Values(0.3, 0.8, 1.5),
                                            ::testing::Values("cars", "buses", "riders"), ::testing::Values(1, 2),
                                            ::testing::Values(0.1, 1.0)));

TEST(AParkedCar, IsPassedTheMoreSlowlyTheNearerItIs) {
  const auto slowest_past = [](double gap) {
    Street street(
        written(alike() + straight(300) + vehicle("a", "main") + parked({150, -0.9 - gap - (kSaloonWidth / 2)})));
    street.go_to(60);
    EXPECT_TRUE(street.kept_clear() && street.have_all_arrived());
    EXPECT_LE(street.traces.at("a").hardest_braking(), kBrakingLimit);
    return street.traces.at("a").slowest();
  };
  EXPECT_LT(slowest_past(0.5), 5.5);
  EXPECT_NEAR(slowest_past(0.9), 9, 1.5);
  EXPECT_NEAR(slowest_past(1.5), kTownSpeed, 0.01);
}

TEST(AParkedCar, HoldsAQueueForAQuarterOfAnHourAndNobodyIsRemoved) {
  Street street(written(straight(300) + platoon("p", "main", "", 8, 3) + parked({150, 0}), {step_of(1)}));
  street.go_to(900);
  EXPECT_EQ(street.world.totals().running, 8);
  EXPECT_EQ(street.waiting_for_car(), 1);
  EXPECT_LT(street.least_gap, 3.5);
  street.control({.throttle = 0.4});
  street.go_to(1000);
  EXPECT_TRUE(street.kept_clear());
  EXPECT_TRUE(street.have_all_arrived());
}

TEST(AParkedCar, UnderABridgeIsNoConcernOfThoseOnIt) {
  Street street(written(alike() + "[[road]]\nid = 'main'\nfrom = [0, 0, 7]\nto = [300, 0, 7]\none_way = true\n" +
                        "lanes = 1\n" + vehicle("a", "main") + parked({150, 0})));
  street.go_to(30);
  ASSERT_LT(street.pose().position.z, 3);
  EXPECT_NEAR(street.traces.at("a").slowest(), kTownSpeed, 0.01);
  EXPECT_TRUE(street.have_all_arrived());
}

TEST(AParkedCar, AtTheEdgeOfTheSiteKeepsVehiclesOutOfItsLaneAlone) {
  const std::string demand = platoon("p", "main", "", 10, 3);
  Street one(written(straight(200) + demand + parked({4, 0})));
  one.go_to(40);
  EXPECT_EQ(one.world.totals().waiting_to_enter, 10);
  one.control({.throttle = 0.4});
  one.go_to(120);
  EXPECT_TRUE(one.kept_clear() && one.have_all_arrived());

  Street two(written(straight(200, "2") + demand + parked({4, -1.75})));
  two.go_to(70);
  EXPECT_TRUE(two.kept_clear() && two.have_all_arrived());
}

TEST(AParkedCar, NearTheEdgeOfTheSiteHasVehiclesEnterSlowly) {
  for (const double step : {0.1, 1.0}) {
    Street street(written(straight(200) + vehicle("a", "main") + parked({18, 0}), {step_of(step)}));
    street.go_to(20);
    EXPECT_TRUE(street.kept_clear(1));
    EXPECT_LE(street.traces.at("a").hardest_braking(), kBrakingLimit);
  }
}

}  // namespace
}  // namespace crossway::testing
