#include "riders/riding.hpp"

namespace crossway::testing {
namespace {

TEST(CycleLaneWidth, AddsALaneForRidersAtEachKerb) {
  const auto site = site_of(written(crossing("priority"), {cycle_lanes(2), "defaults.road.lanes=2"}));
  for (const Link& link : site->links) {
    ASSERT_EQ(link.lanes.size(), 3);
    const Track& lane = site->tracks[link.lanes.front()];
    EXPECT_EQ(lane.width, 2);
    EXPECT_TRUE(lane.allowed.allows(VehicleClass::Bike));
    EXPECT_FALSE(lane.allowed.allows(VehicleClass::Car));
  }
}

TEST(CycleLaneWidth, LeavesAOneWayRoadOneWayAndCanBeSwitchedOff) {
  EXPECT_TRUE(written(straight(100) + "cycle_lane_width = 2\n").roads.front().back_lanes.empty());
  EXPECT_EQ(written(straight(100) + "cycle_lane_width = 0\n", {cycle_lanes(2)}).roads.front().lanes.size(), 1);
}

TEST(CycleLaneWidth, IsRefusedIfTooNarrowOrBesideShapes) {
  EXPECT_THROW(written(straight(100) + "cycle_lane_width = 0.2\n"), InputError);
  EXPECT_THROW(written(straight(100, "[{ shape = [[0, 0], [100, 0]] }]") + "cycle_lane_width = 2\n"), InputError);
}

TEST(CycleLaneWidth, MovesABusStopToALaneThatBusesCanReach) {
  const auto site =
      site_of(written(straight(200, "[{ bay_length = 30 }, {}]") + "cycle_lane_width = 2\n" + vehicle("bus", "main") +
                      of_type("bus") + "stops = [{ road = 'main', position = 60, duration = 5 }]\n"));
  EXPECT_EQ(site->tracks[called(site->flows, "bus").stops.front().lane].name, "main_2");
}

TEST(ARider, KeepsToTheKerbOnEitherSide) {
  for (const auto& [side, sign] : {std::pair("driving_side=right", -1), std::pair("driving_side=left", 1)}) {
    const Traces traces = traces_of(written(straight(100, "2") + vehicle("a", "main") + of_type("ebike"), {side}));
    for (const Sample& sample : traces.at("a").samples) EXPECT_NEAR(sample.centre.y, sign * 3.0, 0.01);
  }
}

TEST(ARider, MakesForTheCycleLaneAndStaysThereBehindSlowerOnes) {
  const Traces traces =
      traces_of(written(steady_riders() + straight(400, "2") + "cycle_lane_width = 1.2\n" + vehicle("slow", "main") +
                        of_type("slow") + vehicle("a", "main", "", 40) + of_type("ebike") + "depart_lane = 2\n"));
  EXPECT_GT(traces.at("a").samples.front().centre.y, 0);
  EXPECT_LT(traces.at("a").at(55).centre.y, -2.9);
  EXPECT_GT(traces.at("a").left_at(), traces.at("slow").left_at());
}

TEST(ARider, LeavesTheCycleLaneLateForAFarTurnAndGoesBackAfterIt) {
  const Traces traces = traces_of(written(lights(200) + vehicle("a", "west", "north") + of_type("bike"),
                                          {cycle_lanes(2), "defaults.road.lanes=2"}));
  for (const Sample& sample : traces.at("a").samples) {
    EXPECT_TRUE(sample.centre.x > -120 || sample.centre.y < -7) << "at " << sample.time;
    EXPECT_TRUE(sample.centre.y < 80 || sample.centre.x > 7) << "at " << sample.time;
  }
  EXPECT_GT(traces.at("a").slowest(), 2);
}

TEST(ARider, CrossesTheHatchingOfANearBayOnItsWayToAFarOne) {
  const std::string lanes =
      "[defaults.road]\ncycle_lane_width = 2\nlanes = [{ bay_length = 20 }, {}, {}, { bay_length = 40 }]\n";
  Drive drive(written(lanes + lights(200) + vehicle("a", "west", "north") + of_type("bike")));
  const Traces traces = drive.record_to(200);
  EXPECT_TRUE(drive.ended_well());
  const auto y_of = [&](const char* lane) { return drive.track(lane).path.points().back().y; };
  EXPECT_NEAR(traces.at("a").samples.front().centre.y, y_of("west_0"), 0.6);
  const auto is_at_line = [&](const Sample& sample) { return drive.before_line("west_4", sample.bumper) < 1; };
  EXPECT_NEAR(traces.at("a").first(is_at_line).centre.y, y_of("west_4"), 0.6);
}

TEST(ARider, EntersItsCycleLanePastCarsThatWaitOutside) {
  const Traces traces = Drive(written(lights(200) + platoon("cars", "south", "north", 40, 1) +
                                          vehicle("a", "south", "north", 50) + of_type("bike"),
                                      {cycle_lanes(2), "junction.centre.arm_length=60"}))
                            .record_to(60);
  EXPECT_LT(traces.size(), 12);
  EXPECT_LT(traces.at("a").samples.front().time, 51);
}

TEST(ARider, GoesRoundABusAtItsStop) {
  const Traces traces = traces_of(written(straight(300, "2") + vehicle("bus", "main") + of_type("bus") +
                                          "stops = [{ road = 'main', position = 120, duration = 120 }]\n" +
                                          vehicle("a", "main", "", 8) + of_type("bike")));
  EXPECT_LT(traces.at("a").left_at(), 90);
  EXPECT_LT(traces.at("a").samples.back().centre.y, -2.9);
}

/// Sends a car at a range of times round a rider who goes from west to east. It must never hold the rider up, and must
/// sometimes wait.
void expect_gives_way(const std::string& junction, const char* from, const char* to,
                      std::vector<std::string> settings) {
  const std::string text =
      steady_riders() + junction + vehicle("rider", "west", "east") + of_type("ebike") + vehicle("car", from, to);
  settings.insert(settings.end(), {"junction.centre.arm_length=100", step_of(0.25), ""});
  const auto trips = [&](double departs) {
    settings.back() = std::format("vehicle.car.depart={}", departs);
    const Traces traces = traces_of(written(text, settings));
    return std::pair(traces.at("rider").left_at(), traces.at("car").left_at() - departs);
  };
  const auto [rider_alone, car_alone] = trips(40);
  double longest_wait = 0;
  for (int depart = 2; depart < 11; ++depart) {
    const auto [rider, car] = trips(depart);
    EXPECT_LT(rider - rider_alone, 0.6) << "when the car departs at " << depart;
    longest_wait = std::max(longest_wait, car - car_alone);
  }
  EXPECT_GT(longest_wait, 1.5);
}

TEST(ATurningCar, GivesWayAcrossACycleLane) {
  for (const std::string& junction : {lights(200), crossing("priority")}) {
    SCOPED_TRACE(junction);
    expect_gives_way(junction, "west", "south", {cycle_lanes(2)});
    expect_gives_way(junction, "west", "north", {cycle_lanes(2), "driving_side=left"});
  }
}

TEST(ATurningCar, GivesWayToOncomingRiders) {
  for (const std::string& junction : {lights(200), crossing("priority")}) {
    SCOPED_TRACE(junction);
    for (const double width : {0.0, 2.0}) {
      expect_gives_way(junction, "east", "south", {cycle_lanes(width)});
      expect_gives_way(junction, "east", "north", {cycle_lanes(width), "driving_side=left"});
    }
  }
}

TEST(ATurningCar, LetsAWholeQueueOfRidersGoFirstAtGreen) {
  const Traces traces = traces_of(
      written(lights(50) + platoon("r", "south", "north", 8, 1.5) + all_riders() + vehicle("car", "south", "east"),
              {cycle_lanes(2), "junction.centre.arm_length=100"}));
  const double turned = passes_x(traces.at("car"), 4);
  for (const auto& [name, trace] : traces) {
    if (name == "car") continue;
    EXPECT_LT(trace.first([](const Sample& sample) { return sample.centre.y > -6; }).time, turned) << name;
  }
}

}  // namespace
}  // namespace crossway::testing
