#include "roads_support.hpp"

namespace crossway::edit::test {
namespace {

using Counts = std::vector<int>;

Vec2 crosswalk_at(const Bench& bench, std::size_t index) {
  const Crosswalk& crosswalk = bench.site().road_crosswalks.at(index);
  return mix(crosswalk.from, crosswalk.to, 0.5).xy();
}

Vec2 stop_at(const Bench& bench, std::size_t index) {
  const BusStop& stop = bench.site().bus_stops.at(index);
  return bench.site().tracks[stop.lane].path.at(stop.to).xy();
}

TEST(MendingRoads, SplittingAnArmKeepsPhasesFlowsAndShares) {
  Bench bench = Bench::example("crossroads");
  draw(bench, "[[-80, 110], [80, 110]]");
  EXPECT_EQ(arm_counts(bench), (Counts{4, 4}));
  EXPECT_EQ(bench.get("signal.0.phases.0.movements"), from_json(R"(["north-2", "south"])"));
  EXPECT_EQ(bench.get("turning.0.road"), from_json(R"(["north-2", "east", "south", "west"])"));
  EXPECT_EQ(bench.get("flow.0.from.0"), Value("north"));
  EXPECT_TRUE(bench.text().contains("# turns across oncoming traffic give way"));
  EXPECT_EQ(bench.site().flows.size(), 6U);
  EXPECT_GT(expect_clean_run(bench, 60), 0U);
}

TEST(MendingRoads, BaysAndArrowsStayAtTheirJunction) {
  Bench bench = Bench::example("four-phase");
  const Value phases = bench.get("signal.0.phases");
  bench.send(request("split", road("west"), R"("at": [-150, 0])"));
  EXPECT_EQ(road_in(bench, "west").lanes.size(), 3U);
  EXPECT_TRUE(road_in(bench, "west").lanes[1].turns.empty());
  EXPECT_EQ(road_in(bench, "west-2").lanes.at(4).bay_length, 80);
  EXPECT_EQ(bench.get("signal.0.phases"), phases);
  bench.send(request("delete", junction("junction1")));
  EXPECT_EQ(road_in(bench, "west").lanes.at(4).bay_length, 80);
  EXPECT_EQ(bench.get("turning.0.road.3"), Value("west"));
}

TEST(MendingRoads, RoutesStopsAndCrosswalksSurviveASplit) {
  Bench bench = Bench::example("campus");
  const Vec2 crosswalk = crosswalk_at(bench, 0);
  const Vec2 stop = stop_at(bench, 0);
  draw(bench, "[[-60, -190], [-60, -90]]");
  EXPECT_EQ(bench.get("flow.0.route"),
            from_json(R"(["city", "college", "college-2", "east-drive", "north-drive", "west-drive", "city"])"));
  EXPECT_EQ(bench.get("flow.0.stops").list().size(), 2U);
  EXPECT_EQ(bench.get("bus_stop.0.road"), Value("college-2"));
  EXPECT_LT(distance(crosswalk_at(bench, 0), crosswalk), 0.6);
  EXPECT_LT(distance(stop_at(bench, 0), stop), 0.6);
}

TEST(MendingRoads, AnArmThatIsJoinedIsStillTheWayOut) {
  Bench bench = Bench::example("campus");
  draw(bench, "[[-240, -90], [-320, -60]]");
  EXPECT_EQ(bench.get("flow.0.route.5"), Value("-city"));
  EXPECT_EQ(bench.get("flow.2.to"), from_json(R"({"-city": 2, "station": 1, "park": 1})"));
  EXPECT_EQ(bench.get("walk.0.from.1"), Value("junction1"));
}

TEST(MendingRoads, ARouteGoesRoundADeletedRoad) {
  Bench bench(R"(format = 1
junction = [{ id = "a", arms = ["west"] }, { id = "b", position = [200, 0], arms = ["east"] }]
road = [{ id = "short", from = "a", to = "b" }, { id = "long", from = "a", to = "b", via = [[100, 90]] }]
bus_stop = [{ id = "halt", road = "short", position = 60 }]
crosswalk = [{ road = "short", position = 40 }, { road = "long", position = 40 }]
flow = [{ route = ["west", "short", "east"], per_hour = 60, stops = [{ bus_stop = "halt", duration = 9 }] }])");
  bench.send(request("delete", road("short")));
  EXPECT_EQ(bench.get("flow.0"), from_json(R"({"route": ["west", "long", "east"], "per_hour": 60})"));
  EXPECT_EQ(bench.site().road_crosswalks.at(0).name, "crosswalk1");
  EXPECT_TRUE(bench.site().bus_stops.empty());
}

TEST(MendingRoads, DeletingAnArmPartsTheTurningShares) {
  Bench bench = Bench::example("crossroads");
  bench.send(request("delete", road("north")));
  EXPECT_EQ(bench.get("junction.0.arms"), from_json(R"(["east", "south", "west"])"));
  EXPECT_EQ(bench.get("turning.0"), from_json(R"({"id": "all", "road": ["east"], "left": 15, "straight": 65})"));
  EXPECT_EQ(bench.scenario().turning_shares.size(), 3U);
  EXPECT_EQ(bench.site().flows.size(), 3U);
  EXPECT_EQ(bench.site().signals.size(), 1U);
}

TEST(MendingRoads, PhasesThatMissANewArmBecomeAutomatic) {
  Bench bench = Bench::example("crossroads");
  draw(bench, "[[140, 140], [0, 0]]");
  EXPECT_EQ(arm_counts(bench), Counts{5});
  EXPECT_TRUE(bench.get("signal.0.phases").is_nothing());
  EXPECT_EQ(bench.get("signal.0.green"), Value(30));
}

TEST(MendingRoads, RenamingReachesEveryReference) {
  Bench bench = Bench::example("campus");
  const std::size_t tracks = bench.site().tracks.size();
  bench.set(road("city"), "id", "town");
  bench.set(road("college"), "id", "avenue");
  bench.set(junction("gate"), "id", "porch");
  bench.set({"bus_stop", "halls-stop"}, "id", "dorms");
  for (const char* name : {"\"city\"", "city =", "\"college\"", "\"gate\"", "halls-stop"}) {
    EXPECT_FALSE(bench.text().contains(name)) << name;
  }
  EXPECT_EQ(bench.site().tracks.size(), tracks);
  EXPECT_EQ(bench.get("flow.0.stops").list().size(), 2U);
  EXPECT_EQ(bench.get("walk.0.from.1"), Value("town"));
  EXPECT_TRUE(bench.refusal_of(request("set", road("town"), R"("key": "id", "value": "park")")).contains("another"));
}

TEST(MendingRoads, EveryRoadAndJunctionOfTheExamplesCanBeDeleted) {
  for (const char* name : {"crossroads", "four-phase", "roundabout", "campus"}) {
    Bench bench = Bench::example(name);
    while (!bench.scenario().roads.empty()) {
      const std::size_t count = bench.scenario().roads.size();
      const scenario::Road& next = bench.scenario().roads[count / 2];
      ASSERT_EQ(bench.refusal_of(request("delete", count % 3 == 0 ? junction(next.to) : road(next.id))), "") << name;
      ASSERT_LT(bench.scenario().roads.size(), count);
    }
    EXPECT_TRUE(bench.scenario().junctions.empty()) << name;
    EXPECT_TRUE(bench.scenario().signals.empty()) << name;
    EXPECT_TRUE(bench.scenario().flows.empty()) << name;
  }
}

TEST(MendingRoads, ShapesAreCutMovedAndDropped) {
  Bench bench(R"(format = 1
junction = [{ id = "a", position = [0, 0] }, { id = "b", position = [200, 0] }]
road = [
  { id = "e", from = "a", to = "b", one_way = true, lanes = [{ shape = [[0, -1.75], [200, -1.75]] }] },
  { id = "-e", from = "b", to = "a", one_way = true, lanes = [{ shape = [[200, 1.75], [0, 1.75]] }] },
]
flow = [{ route = "e", per_hour = 400 }, { from = "-e", per_hour = 400 }])");
  draw(bench, "[[100, -90], [100, 90]]");
  EXPECT_EQ(arm_counts(bench), (Counts{6, 2, 2}));
  EXPECT_EQ(bench.get("flow.0.route"), from_json(R"(["e", "e-2"])"));
  EXPECT_EQ(road_in(bench, "e").lanes[0].shape.back(), (Vec3{91, -1.75, 0}));
  bench.send(request("move", junction("a"), R"("to": [0, 10])"));
  EXPECT_EQ(road_in(bench, "e").lanes[0].shape.front(), (Vec3{0, 8.25, 0}));
  EXPECT_GT(expect_clean_run(bench, 90), 0U);
  EXPECT_TRUE(bench.refusal_of(request("reverse", road("e"))).contains("runs the other way"));
  bench.set(road("e"), "lanes", 2);
  EXPECT_TRUE(road_in(bench, "e").lanes[0].shape.empty());
  EXPECT_TRUE(road_in(bench, "-e-2").lanes[0].shape.empty());
  EXPECT_GT(expect_clean_run(bench, 90), 0U);
}

}  // namespace
}  // namespace crossway::edit::test
