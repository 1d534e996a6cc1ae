#include "roads_support.hpp"

namespace crossway::edit::test {
namespace {

TEST(RoadSettings, EveryControlCanFollowASignal) {
  Bench bench = drawn_crossroads();
  const std::string plain = bench.text();
  for (const std::string control : {"stop", "all_way_stop", "right_before_left", "zipper", "roundabout"}) {
    bench.set(junction("junction1"), "control", "signal");
    EXPECT_EQ(bench.get("signal"), from_json(R"([{"id": "junction1", "junction": "junction1"}])"));
    EXPECT_EQ(bench.site().signals.size(), 1U);
    bench.set(junction("junction1"), "control", control);
    EXPECT_TRUE(bench.site().signals.empty());
    EXPECT_GT(expect_clean_run(bench, 60), 0U) << control;
  }
  bench.set(junction("junction1"), "control", {});
  EXPECT_EQ(bench.text(), plain);
}

TEST(RoadSettings, LanesAndOneWay) {
  Bench bench = drawn_crossroads();
  bench.set(road("road1"), "lanes", 3);
  EXPECT_EQ(road_in(bench, "road1").back_lanes.size(), 3U);
  bench.set(road("road1"), "back_lanes", 1);
  bench.set(road("road1"), "lanes.0.allow", from_json(R"(["bus"])"));
  EXPECT_EQ(bench.get("road.0.lanes"), from_json(R"([{"allow": ["bus"]}, {}, {}])"));
  bench.set(road("road1"), "one_way", true);
  EXPECT_TRUE(road_in(bench, "road1").back_lanes.empty());
  EXPECT_EQ(bench.site().flows.size(), 4U);
  bench.send(request("reverse", road("road1")));
  EXPECT_EQ(road_in(bench, "road1").from, "junction1");
  EXPECT_EQ(bench.site().flows.size(), 3U);
  bench.set(road("road1"), "one_way", false);
  EXPECT_EQ(bench.site().flows.size(), 4U);
  EXPECT_GT(expect_clean_run(bench, 60), 0U);
}

TEST(RoadSettings, BaysGoOnTheSideOfTheirTurn) {
  Bench bench = Bench::example("crossroads");
  bench.send(request("bay", road("north"), R"("turn": "left")"));
  bench.send(request("bay", road("north"), R"("turn": "right")"));
  const scenario::Road north = road_in(bench, "north");
  ASSERT_EQ(north.lanes.size(), 4U);
  EXPECT_EQ(north.lanes.front().turns, std::vector{Turn::Right});
  EXPECT_EQ(north.lanes.back().turns, std::vector{Turn::Left});
  EXPECT_EQ(north.back_lanes.size(), 2U);
  bench.send(request("remove_lane", road("north"), R"("lane": 0)"));
  EXPECT_FALSE(road_in(bench, "north").lanes.front().bay_length);
  EXPECT_EQ(bench.get("signal.0.phases").list().size(), 2U);
}

TEST(RoadSettings, EveryFieldTakesItsOwnValue) {
  Bench bench = Bench::example("roundabout");
  const std::size_t tracks = bench.site().tracks.size();
  for (const Ref& ref : {road("north"), junction("centre"), junction("east_end"), Ref{"crosswalk", "west-zebra"}}) {
    for (const Group& group : bench.inspect(ref).groups) {
      for (const Field& field : group.fields)
        EXPECT_EQ(bench.set(ref, field.key, field.value).kind, ref.kind) << field.key;
    }
  }
  EXPECT_EQ(bench.site().tracks.size(), tracks);
  EXPECT_EQ(bench.site().flows.size(), 4U);
}

TEST(RoadSettings, MovingAJunctionLeavesTheEndsOfItsArms) {
  Bench bench = Bench::example("crossroads");
  bench.send(request("move", junction("centre"), R"("to": [10, 5])"));
  EXPECT_EQ(bench.get("junction.0.arms.0"), from_json(R"({"id": "north", "end": [0, 200]})"));
  bench.set(junction("centre"), "height", 3);
  EXPECT_EQ(bench.get("junction.0.position"), Value(Vec3{10, 5, 3}));
  const Ref end = bench.set(junction("west_end"), "u_turns", true);
  EXPECT_EQ(road_in(bench, "west").from, end.id);
}

TEST(RoadSettings, JunctionsAreLinkedAndRoadsCopied) {
  Bench bench;
  draw(bench, "[[0, 0], [50, 10], [100, 0]]", R"("lanes": 2)");
  const Ref copy = bench.send(request("duplicate", road("road1"), R"("by": [0, 80])"));
  EXPECT_EQ(road_in(bench, copy.id).via, (std::vector{Vec3{50, 90, 0}}));
  EXPECT_EQ(road_in(bench, copy.id).lanes.size(), 2U);
  bench.send(request("link", junction("road1_end"), R"("to": {"kind": "junction", "id": "road2_end"})"));
  EXPECT_EQ(arm_counts(bench), (std::vector{2, 2}));
  EXPECT_EQ(bench.site().flows.size(), 2U);
}

TEST(RoadSettings, CrosswalksAndStopsArePlacedAndDragged) {
  Bench bench = drawn_crossroads();
  const Ref crosswalk = bench.send(request("add", {"crosswalk"}, R"("at": [-60, 2])"));
  EXPECT_EQ(bench.get("crosswalk.0"), from_json(R"({"id": "crosswalk1", "road": "road1", "position": 40})"));
  const Ref stop = bench.send(request("add", {"bus_stop"}, R"("at": [-40, 3])"));
  EXPECT_EQ(bench.get("bus_stop.0.road"), Value("-road1"));
  bench.send(request("move", crosswalk, R"("to": [1, 50])"));
  bench.send(request("move", stop, R"("to": [50, -4])"));
  bench.set(crosswalk, "width", 6);
  const Outline outline = bench.outline();
  const auto place = [&](const Ref& ref) {
    return outline.handles.at(std::ranges::find(outline.handles, ref, &Handle::ref) - outline.handles.begin()).at.xy();
  };
  EXPECT_LT(distance(place(crosswalk), {0, 50}), 0.1);
  EXPECT_LT(distance(place(stop), {50, -1.75}), 0.1);
  EXPECT_TRUE(bench.refusal_of(request("move", stop, R"("to": [90, 90])")).contains("no road there"));
  bench.send(request("delete", crosswalk));
  bench.send(request("delete", stop));
  EXPECT_TRUE(bench.site().road_crosswalks.empty());
  EXPECT_TRUE(bench.site().bus_stops.empty());
}

TEST(RoadSettings, BusesDoWithoutAStopThatLeavesTheirRoute) {
  Bench bench = Bench::example("campus");
  bench.send(request("move", {"bus_stop", "canteen-stop"}, R"("to": [60, -86])"));
  EXPECT_EQ(bench.get("flow.0.stops").list().size(), 1U);
  bench.send(request("delete", {"bus_stop", "halls-stop"}));
  EXPECT_TRUE(bench.get("flow.0.stops").is_nothing());
}

}  // namespace
}  // namespace crossway::edit::test
