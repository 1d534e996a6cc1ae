#include <cmath>
#include <random>

#include "roads_support.hpp"

namespace crossway::edit::test {
namespace {

using Counts = std::vector<int>;

TEST(DrawingRoads, TwoStrokesMakeACrossroadsWithTraffic) {
  Bench bench = drawn_crossroads();
  EXPECT_EQ(arm_counts(bench), Counts{4});
  EXPECT_EQ(bench.get("junction"), from_json(R"([{"id": "junction1", "position": [0, 0], "crosswalk_width": 4}])"));
  EXPECT_EQ(bench.get("road.0"),
            from_json(R"({"id": "road1", "from": [-100, 0], "to": "junction1", "pavement_width": 2})"));
  std::set<std::string> starts;
  for (const Flow& flow : bench.site().flows) starts.insert(bench.site().links[flow.journeys[0].route[0]].name);
  EXPECT_EQ(starts, (std::set<std::string>{"road1", "-road3", "road2", "-road4"})) << bench.text();
  EXPECT_EQ(bench.site().warnings, Warnings{});
  EXPECT_GT(expect_clean_run(bench, 90), 0U);
}

TEST(DrawingRoads, AnEndOnOrJustPastARoadMakesAT) {
  for (const int end : {-2, 0, 2, 9}) {
    Bench bench;
    draw(bench, "[[-100, 0], [100, 0]]");
    draw(bench, std::format("[[20, -100], [20, {}]]", end));
    EXPECT_EQ(arm_counts(bench), Counts{3}) << end;
    EXPECT_EQ(bench.get("junction.0.position"), Value(Vec2{20, 0}));
    EXPECT_EQ(bench.site().flows.size(), 3U);
  }
}

TEST(DrawingRoads, OneStrokeCrossesSeveralRoads) {
  Bench bench;
  for (const int x : {-80, 0, 80}) draw(bench, std::format("[[{0}, -100], [{0}, 100]]", x));
  draw(bench, "[[-160, 0], [160, 10]]");
  EXPECT_EQ(arm_counts(bench), (Counts{4, 4, 4}));
  EXPECT_EQ(bench.site().flows.size(), 8U);
}

TEST(DrawingRoads, AStrokeNearAJunctionGoesThroughIt) {
  Bench bench = drawn_crossroads();
  draw(bench, "[[-80, -74], [80, 86]]");
  EXPECT_EQ(arm_counts(bench), Counts{6});
}

TEST(DrawingRoads, GoingOnFromAnEndMovesItsFlowOutwards) {
  Bench bench;
  draw(bench, "[[0, 0], [100, 0]]");
  draw(bench, "[[101, 1], [200, 40]]");
  EXPECT_EQ(arm_counts(bench), Counts{2});
  EXPECT_EQ(bench.get("flow.0.from"), Value("road1"));
  EXPECT_EQ(bench.get("flow.1.from"), Value("-road2"));
  EXPECT_EQ(bench.site().flows.size(), 2U);
}

TEST(DrawingRoads, AFlowThatWasChangedStays) {
  Bench bench(R"(format = 1
road = [{ id = "a", from = [0, 0], to = [100, 0], one_way = true }]
flow = [{ id = "flow1", from = "a", per_hour = 400 }])");
  draw(bench, "[[-100, 0], [0, 0]]", R"("oneWay": true)");
  EXPECT_EQ(bench.get("flow.0.from"), Value("a"));
  EXPECT_EQ(bench.site().flows.size(), 2U);
}

TEST(DrawingRoads, ARoadCanCloseARingOrCrossItself) {
  Bench ring;
  draw(ring, "[[80, 0], [0, 80], [-80, 0], [0, -80], [80, 0]]");
  EXPECT_EQ(arm_counts(ring), (Counts{2, 2, 2}));
  for (const Line& line : ring.outline().lines) {
    for (const Vec3& point : line.points) EXPECT_NEAR(norm(point.xy()), 80, 1);
  }
  draw(ring, "[[0, 180], [0, 80]]");
  EXPECT_GT(expect_clean_run(ring, 90), 0U);

  Bench loop;
  draw(loop, "[[-100, -60], [40, 40], [0, 100], [-40, 40], [100, -60]]");
  EXPECT_EQ(arm_counts(loop), (Counts{4, 2, 2}));
  EXPECT_GT(expect_clean_run(loop, 90), 0U);
}

TEST(DrawingRoads, NoJunctionFormsUnderABridgeOrWithoutSnapping) {
  Bench bench(R"(format = 1
road = [{ id = "high", from = [-100, 0], to = [100, 0], via = [[0, 0, 6]] }])");
  draw(bench, "[[0, -100], [0, 100]]");
  EXPECT_EQ(arm_counts(bench), Counts{});
  draw(bench, "[[-150, 60], [150, 60]]", R"("reach": 0)");
  EXPECT_EQ(arm_counts(bench), Counts{});
  // Roads that crossed on two levels still do after one is moved.
  bench.send(request("move", junction("road2_end"), R"("to": [150, 70])"));
  EXPECT_EQ(arm_counts(bench), Counts{});
  for (const Line& line : bench.outline().lines) {
    if (line.ref.id == "high") {
      EXPECT_NEAR(std::ranges::max(line.points, {}, &Vec3::z).z, 6, 0.1);
    }
  }
}

TEST(DrawingRoads, ASplitKeepsTheCurve) {
  Bench bench;
  draw(bench, "[[-150, 0], [-40, 50], [60, -30], [150, 10]]");
  const Path before(bench.outline().lines.at(0).points);
  draw(bench, "[[10, -120], [10, 120]]");
  int pieces = 0;
  for (const Line& line : bench.outline().lines) {
    if (line.ref.id != "road1" && line.ref.id != "road3") continue;
    ++pieces;
    for (const Vec3& point : line.points)
      EXPECT_LT(distance(before.at(before.project(point.xy())).xy(), point.xy()), 0.35);
  }
  EXPECT_EQ(pieces, 2);
}

TEST(DrawingRoads, DraggingJoinsAndCrosses) {
  Bench bench;
  draw(bench, "[[-100, 0], [100, 0]]");
  draw(bench, "[[0, -100], [0, -40]]");
  EXPECT_EQ(bench.send(request("move", junction("road2_end"), R"("to": [0, -1])")), junction("junction1"));
  EXPECT_EQ(arm_counts(bench), Counts{3});
  bench.undo();
  EXPECT_EQ(bench.send(request("move", junction("road2_end"), R"("to": [0, 80])")).kind, "junction");
  EXPECT_EQ(arm_counts(bench), Counts{4});
  bench.undo();
  bench.send(request("move", junction("road2_end"), R"("to": [99, 1])"));
  EXPECT_EQ(arm_counts(bench), Counts{2});
  bench.undo();
  bench.send(request("move", road("road2"), R"("by": [10, 70])"));
  EXPECT_EQ(arm_counts(bench), Counts{4});
}

TEST(DrawingRoads, BendsAreInsertedDraggedAndDeleted) {
  Bench bench;
  draw(bench, "[[0, 0], [200, 0]]");
  const std::string straight = bench.text();
  const Ref bend = bench.send(request("insert", road("road1"), R"("at": [120, 2])"));
  bench.send(request("move", bend, R"("to": [120, 30])"));
  bench.set(bend, "height", 4);
  EXPECT_EQ(bench.send(request("insert", road("road1"), R"("at": [50, 15])")).part, 0U);
  EXPECT_EQ(bench.get("road.0.via.1"), Value(Vec3{120, 30, 4}));
  bench.send(request("delete", bend));
  bench.send(request("delete", bend));
  EXPECT_EQ(bench.text(), straight);
}

TEST(DrawingRoads, DeletingWhatWasDrawnLeavesWhatWasThere) {
  Bench bench;
  draw(bench, "[[-100, 0], [100, 0]]");
  const Value roads = bench.get("road");
  const Ref stem = draw(bench, "[[0, -100], [0, 0]]");
  bench.set(junction("junction1"), "control", "signal");
  bench.send(request("delete", stem));
  EXPECT_EQ(bench.get("road"), roads);
  EXPECT_TRUE(bench.get("junction").list().empty());
  EXPECT_TRUE(bench.site().signals.empty());
  EXPECT_EQ(bench.site().flows.size(), 2U);
  bench.send(request("delete", road("road1")));
  EXPECT_TRUE(bench.site().junctions.empty());
  EXPECT_TRUE(bench.site().flows.empty());
}

TEST(DrawingRoads, ExplainsWhatItCannotDraw) {
  Bench bench = drawn_crossroads();
  const auto refusal = [&](const std::string& more) { return bench.refusal_of(request("add", road(""), more)); };
  EXPECT_TRUE(refusal(R"("points": [[300, 0], [301, 0]])").contains("too short"));
  EXPECT_TRUE(refusal(R"("points": [])").contains("too short"));
  EXPECT_TRUE(refusal(R"("points": [[-100, 0], [100, 0]])").contains("already"));
  EXPECT_TRUE(refusal(R"("points": [[300, 0], [400, 0]], "lanes": 0)").contains("needs a lane"));
  EXPECT_TRUE(bench.refusal_of(request("delete", road("none"))).contains("no road"));
  EXPECT_TRUE(bench.refusal_of(request("delete", {"road", "road1", 3})).contains("no such bend"));
}

/// Up to 360 m long, straight or with bends, anywhere on a site of 400 m.
std::string random_stroke(std::mt19937& random) {
  const auto between = [&](double low, double high) { return low + ((high - low) * (random() % 10000) / 10000); };
  Vec2 at{between(-200, 200), between(-200, 200)};
  double heading = std::atan2(-at.y, -at.x) + between(-0.9, 0.9);
  Value::List points(1, at);
  const auto legs = 1 + (random() % 3);
  for (std::size_t i = 0; i < legs; ++i) {
    at = at + (Vec2{std::cos(heading), std::sin(heading)} * (between(120, 360) / legs));
    heading += between(-1, 1);
    points.emplace_back(at);
  }
  const auto lanes = 1 + (random() % 4 / 3);
  return request("add", road(""),
                 std::format(R"("points": {}, "lanes": {}, "oneWay": {})", to_json(points), lanes, random() % 6 == 0));
}

TEST(DrawingRoads, RandomStrokesAreSeldomRefusedAndRunCleanly) {
  constexpr int kSites = 20;
  constexpr int kStrokes = 6;
  std::string refusals;
  int refused = 0;
  std::size_t junctions = 0;
  for (int seed = 1; seed <= kSites; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    Bench bench;
    for (int i = 0; i < kStrokes; ++i) {
      const std::string stroke = random_stroke(random);
      const std::string refusal = bench.refusal_of(stroke);
      if (refusal.empty()) continue;
      ++refused;
      refusals += std::format("seed {}, stroke {}: {}\n", seed, i, refusal);
    }
    junctions += arm_counts(bench).size();
    EXPECT_GT(expect_clean_run(bench, 120), 0U);
  }
  EXPECT_LE(refused, kSites * kStrokes / 20) << refusals;
  EXPECT_GT(junctions, 3U * kSites);
  RecordProperty("refusals", refusals);
}

}  // namespace
}  // namespace crossway::edit::test
