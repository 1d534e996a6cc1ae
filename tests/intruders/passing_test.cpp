#include <cmath>

#include "intruders/street.hpp"

namespace crossway::testing {
namespace {

/// How many times a vehicle crosses the line between two lanes of the road along the x axis.
int changes_of(const Trace& trace, double line = 0) {
  int changes = 0;
  for (std::size_t i = 1; i < trace.samples.size(); ++i)
    changes += (trace.samples[i].centre.y < line) != (trace.samples[i - 1].centre.y < line) ? 1 : 0;
  return changes;
}

TEST(OnTwoLanes, ALoneVehicleGoesRoundAParkedCarWithoutStopping) {
  for (const char* type : {"car", "bus"}) {
    for (const double step : {0.1, 1.0}) {
      Street street(written(alike() + straight(400, "2") + vehicle("a", "main") +
                                std::format("type = '{}'\ndepart_lane = 0\n", type) + parked({200, -1.75}),
                            {step_of(step)}));
      street.go_to(50);
      EXPECT_TRUE(street.have_all_arrived() && street.kept_clear(1));
      EXPECT_GT(street.traces.at("a").slowest(), 11);
      EXPECT_EQ(changes_of(street.traces.at("a")), 1);
    }
  }
}

TEST(OnTwoLanes, ABusyRoadWithBendsMergesPastAParkedCar) {
  const std::string road = straight(400, "2") + "via = [[70, 25], [140, -25], [200, 20], [260, -25], [330, 25]]\n" +
                           flow("f", "main", "", 1400, 200) + with_heavies();
  const auto site = site_of(written(road));
  for (const double step : {0.1, 1.0}) {
    for (const char* name : {"main_0", "main_1"}) {
      const Path& lane = called(site->tracks, name).path;
      const Vec2 along = lane.direction_at(220);
      Street street(
          written(road + parked(lane.at(220).xy(), std::atan2(along.y, along.x) * 180 / M_PI), {step_of(step)}));
      street.go_to(450);
      EXPECT_TRUE(street.have_all_arrived()) << name << " with a step of " << step;
      EXPECT_TRUE(street.kept_clear());
    }
  }
}

TEST(OnTwoLanes, ADriverComesBackForATurnOnlyOncePastTheCar) {
  Street street(written(lights(200) + platoon("p", "west", "south", 6, 4) + "depart_lane = 0\n" + parked({-90, -5.25}),
                        {"defaults.road.lanes=2"}));
  street.go_to(120);
  EXPECT_TRUE(street.have_all_arrived() && street.kept_clear());
  EXPECT_EQ(street.world.totals().off_route, 0);
  for (const auto& [name, trace] : street.traces) EXPECT_EQ(changes_of(trace, -3.5), 2) << name;
}

TEST(OnTwoLanes, ADawdlingCarIsOvertaken) {
  Street street(written(alike() + straight(600, "2") + vehicle("a", "main") + "depart_lane = 0\n" +
                        cruising({{100, -1.75}, {900, -1.75}}, 12)));
  street.go_to(55);
  EXPECT_TRUE(street.have_all_arrived() && street.kept_clear(1));
}

TEST(OnTwoLanes, NobodyPullsOutIntoACarThatIsBesideOrComingUp) {
  for (const double step : {0.1, 1.0}) {
    for (int start = -60; start <= 100; start += 10) {
      SCOPED_TRACE(std::format("from {} m with a step of {}", start, step));
      // The second car has a vehicle want the outer lane just as the first comes by in it.
      Street street(written(alike() + straight(500, "2") + vehicle("a", "main") +
                                "depart_lane = 0\ndepart_position = 80\n" +
                                cruising({{1.0 * start, 1.75}, {900, 1.75}}, 65) + parked({230, -1.75}),
                            {step_of(step)}));
      street.go_to(60, [&] {
        if (street.bodies().empty()) return;
        // One that has pulled out in good time is not run down.
        const Body& body = street.bodies().front();
        const double lead = body.centre.x - street.car()->centre.x;
        if (body.centre.y > 0 && lead > 0 && lead < 14) street.control({.brake = 0.5});
      });
      EXPECT_TRUE(street.kept_clear(1));
      EXPECT_EQ(changes_of(street.traces.at("a")), 1);
    }
  }
}

TEST(ARider, GoesRoundAParkedCarInItsOwnLaneOrOutOfACycleLane) {
  const std::string riders = platoon("r", "main", "", 10, 2) + "type = { bike = 1, ebike = 1 }\n";
  for (const double step : {0.1, 1.0}) {
    Street lane(written(straight(200) + riders + parked({100, -1.3}), {step_of(step)}));
    lane.go_to(120);
    EXPECT_TRUE(lane.have_all_arrived());
    EXPECT_TRUE(lane.kept_clear());

    Street cycle_lane(
        written(straight(200) + "cycle_lane_width = 2\n" + riders + parked({100, -1.75}), {step_of(step)}));
    cycle_lane.go_to(150);
    EXPECT_TRUE(cycle_lane.have_all_arrived());
    EXPECT_TRUE(cycle_lane.kept_clear());
  }
}

}  // namespace
}  // namespace crossway::testing
