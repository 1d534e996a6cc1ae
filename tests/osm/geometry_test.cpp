#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "core/dressing.hpp"
#include "core/map_sheet.hpp"
#include "roads/networks.hpp"
#include "scenario/toml/writer.hpp"
#include "support/drive.hpp"

namespace crossway {
namespace {

using scenario::Control;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

Scenario mapped(Scenario scenario) {
  scenario.imported = scenario.from_map = true;
  scenario.dressing = std::make_shared<const Dressing>(Dressing{.map = std::make_shared<const MapSheet>()});
  return scenario;
}

/// An end that is not "X" gets a junction of its own, at the edge.
scenario::Road& add_one_way(Scenario& scenario, const std::string& id, bool leads_in, Vec3 inner, Vec3 outer,
                            std::size_t lanes) {
  scenario.junctions.push_back({.id = "end" + id, .position = outer});
  scenario::Road& road = scenario.roads.emplace_back(two_way(id, "end" + id, "X", lanes));
  road.back_lanes.clear();
  if (!leads_in) std::swap(road.from, road.to);
  if (inner != Vec3{}) (leads_in ? road.end : road.start) = inner;
  return road;
}

/// Two divided roads cross. "Ein" comes from the east, and "Eout" goes there.
Scenario divided_crossroads(double half) {
  Scenario scenario;
  scenario.junctions.push_back({.id = "X", .control = Control::Signal, .crosswalk_width = 3});
  Vec2 outwards{1, 0};
  for (const std::string side : {"E", "N", "W", "S"}) {
    for (const bool leads_in : {true, false}) {
      const Vec2 inner = (outwards + (left_of(outwards) * (leads_in ? 1 : -1))) * half;
      add_one_way(scenario, side + (leads_in ? "in" : "out"), leads_in, at_height(inner, 0),
                  at_height(inner + (outwards * 150), 0), 2)
          .pavement_width = 2;
    }
    outwards = left_of(outwards);
  }
  return scenario;
}

Site with_signals(const Scenario& scenario) {
  layout::Draft draft{.scenario = &scenario};
  draft.site.dressing = scenario.dressing;
  layout::build_roads(draft);
  layout::plan_signals(draft);
  return draft.site;
}

std::size_t phases_of(const Site& site) { return site.signals[SignalId(0)].timings.front().phases.size(); }

void expect_drivable(const Site& site, double sharpest = 40) {
  EXPECT_THAT(site.warnings, IsEmpty());
  for (const Track& each : site.tracks) {
    if (each.is_lane()) {
      EXPECT_GT(each.length(), 0) << each.name;
      continue;
    }
    EXPECT_LT(sharpest_kink(site, each), sharpest) << each.name;
    EXPECT_LT(distance(each.path.at(0).xy(), site.tracks[each.from].path.points().back().xy()), 0.01) << each.name;
    EXPECT_LT(distance(each.path.points().back().xy(), site.tracks[each.to].path.at(0).xy()), 0.01) << each.name;
  }
}

TEST(MappedRoads, MakeDoWithWhatIsOtherwiseRefused) {
  std::vector<Scenario> faulty(6, star({0, 90, 180}, 2));
  faulty[0].junctions[2].position = {.y = 3};                     // No room.
  faulty[1].junctions[2].position = {.x = 100, .y = 3};           // Along its neighbour.
  faulty[2].roads[1].via = {{0, 60}, {4, 61}, {4, 57}, {0, 40}};  // Too tight.
  faulty[3].roads[1].from = "X";                                  // A loop of length zero.
  faulty[4].junctions[2].position = {};                           // Length zero.
  for (scenario::Lane& lane : faulty[5].roads[0].lanes) lane.bay_length = 20;
  for (std::size_t i = 0; i < faulty.size(); ++i) {
    SCOPED_TRACE(i);
    EXPECT_NE(refusal(faulty[i]), "not refused");
    const Site site = build(mapped(faulty[i]));
    EXPECT_EQ(site.links.size(), 6);
    expect_drivable(site);
  }
}

TEST(MappedRoads, NeverRunBackwardsInATangle) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const auto point = [&] { return Vec3{static_cast<double>(random() % 80), static_cast<double>(random() % 80)}; };
    Scenario scenario;
    for (int i = 0; i < 6; ++i) {
      const auto control = std::array{Control::Priority, Control::Signal, Control::Roundabout}.at(random() % 3);
      scenario.junctions.push_back(
          {.id = std::to_string(i), .position = point(), .control = control, .crosswalk_width = 3});
    }
    for (int i = 0; i < 8; ++i) {
      const std::string from = std::to_string(random() % 6);
      const std::string to = std::to_string(random() % 6);
      scenario::Road& road = scenario.roads.emplace_back(two_way(std::format("r{}", i), from, to, 1 + (random() % 2)));
      road.pavement_width = 2;
      if (random() % 2 == 0) road.back_lanes.clear();
      if (random() % 2 == 0) road.via = {point()};
    }
    expect_drivable(with_signals(mapped(scenario)), 90);
  }
}

TEST(MappedRoads, KeepToTheirStraightsRoundACorner) {
  Scenario scenario = star({0});
  scenario.roads[0].via = {{100, 100}, {0, 100}};
  const Site site = build(mapped(scenario));
  EXPECT_NEAR(track(site, "A_0").path.at(50).x, 101.75, 0.01);
}

TEST(MappedRoads, CarriagewaysThatOverlapMoveApart) {
  Scenario scenario;
  scenario.junctions = {{.id = "X"}, {.id = "Y", .position = {200, 4}}};
  add_one_way(scenario, "east", false, {}, {200, 0}, 2);
  add_one_way(scenario, "west", true, {}, {0, 4}, 2);
  scenario.roads[1].from = "Y";
  scenario.roads[1].to = "endwest";
  const Site site = build(mapped(scenario));
  EXPECT_NEAR(gap_between(track(site, "east_1").path, track(site, "west_1").path), 4, 0.3);
  EXPECT_NEAR(track(site, "east_1").path.at(100).y + track(site, "west_1").path.at(100).y, 4, 0.01);
}

TEST(MappedRoads, ARampLeavesAndJoinsBesideItsMotorway) {
  for (const bool joins : {false, true}) {
    const double way = joins ? -1 : 1;
    Scenario scenario;
    scenario.junctions.push_back({.id = "X"});
    add_one_way(scenario, "stem", !joins, {}, {-300 * way, 0}, 3).priority = 2;
    add_one_way(scenario, "main", joins, {}, {300 * way, 0}, 3).priority = 2;
    add_one_way(scenario, "ramp", joins, {}, {300 * way, -15}, 1);
    const Site site = build(mapped(scenario));
    expect_drivable(site, 5);
    EXPECT_GT(track(site, "ramp_0").length(), 270);
    EXPECT_GT(gap_between(track(site, "ramp_0").path, track(site, "main_0").path), 3.5);
    EXPECT_NEAR(track(site, "main_1").path.at(10).y, 0, 0.1);
    if (joins) {
      EXPECT_THAT(sorted_names(site, track(site, "ramp_0>stem_0").yields_to), ElementsAre("main_0>stem_0"));
    } else {
      EXPECT_THAT(targets(site, "stem_0"), ElementsAre("main_0", "ramp_0"));
      EXPECT_THAT(targets(site, "stem_2"), ElementsAre("main_2"));
    }
  }
}

TEST(MappedRoads, ArrowsLeaveNoExitWithoutAWayIn) {
  Scenario scenario = star({0, 90, 180});
  scenario.roads[0].lanes[0].turns = {Turn::Straight, Turn::Left};
  scenario.roads[2].lanes[0].turns = {Turn::Straight};
  EXPECT_THAT(track(build(scenario), "-B_0").entries, IsEmpty());
  const Site site = build(mapped(scenario));
  EXPECT_EQ(track(site, "-B_0").entries.size(), 2);
  EXPECT_THAT(site.warnings, IsEmpty());
}

TEST(IrregularJunctions, DividedRoadsCrossAsOne) {
  for (const double half : {4.5, 6.0, 9.5}) {
    SCOPED_TRACE(half);
    const Site site = with_signals(divided_crossroads(half));
    expect_drivable(site, 12);
    EXPECT_THAT(targets(site, "Sin_0"), ElementsAre("Eout_0", "Nout_0"));
    EXPECT_THAT(targets(site, "Sin_1"), ElementsAre("Nout_1", "Wout_1"));
    EXPECT_EQ(track(site, "Sin_1>Wout_1").turn, Turn::Left);
    EXPECT_GT(gap_between(track(site, "Sin_1>Wout_1").path, track(site, "Nin_1>Eout_1").path), 4);
    const double stop_line = track(site, "Sin_0").path.points().back().y;
    EXPECT_LT(stop_line, -(half + 3.5 + 6));
    EXPECT_NEAR(track(site, "Sout_0").path.at(0).y, stop_line, 0.05);
    EXPECT_EQ(site.junctions[JunctionId(0)].crosswalks.size(), 8);
    EXPECT_EQ(phases_of(site), 2);
  }
}

TEST(IrregularJunctions, TheOtherCarriagewayIsAUTurn) {
  Scenario scenario = divided_crossroads(6);
  scenario.junctions[0].u_turns = true;
  const Site site = build(scenario);
  expect_drivable(site, 15);
  EXPECT_EQ(track(site, "Sin_1>Sout_0").turn, Turn::Back);
}

TEST(IrregularJunctions, BothSidesOfADividedRoadAreTheMajorRoad) {
  Scenario scenario = divided_crossroads(6);
  scenario.junctions[0].control = Control::Stop;
  for (scenario::Road& road : scenario.roads) road.priority = road.id[0] == 'E' || road.id[0] == 'W' ? 1 : 0;
  const Site site = build(scenario);
  EXPECT_FALSE(track(site, "Ein_0>Wout_0").must_stop);
  EXPECT_FALSE(track(site, "Win_0>Eout_0").must_stop);
  EXPECT_TRUE(track(site, "Sin_0>Nout_0").must_stop);
}

TEST(IrregularJunctions, ARingGoesFirstWhateverJoinsIt) {
  Scenario scenario;
  scenario.junctions.push_back({.id = "X"});
  add_one_way(scenario, "before", true, {}, {-20, 10}, 1).in_roundabout = true;
  add_one_way(scenario, "after", false, {}, {20, 10}, 1).in_roundabout = true;
  add_one_way(scenario, "entry", true, {}, {-60, -30}, 1).priority = 9;
  const Site site = build(mapped(scenario));
  EXPECT_EQ(track(site, "before_0>after_0").turn, Turn::Straight);
  EXPECT_THAT(sorted_names(site, track(site, "entry_0>after_0").yields_to), ElementsAre("before_0>after_0"));
}

TEST(JunctionLists, ABannedTurnLeavesItsLaneAWayOn) {
  Scenario scenario = crossroads();
  scenario.roads[3].lanes[1].turns = {Turn::Left};
  scenario.junctions[0].banned_turns = {{"D", "-C"}, {"B", "D", "-A"}};
  const Site site = build(mapped(scenario));
  EXPECT_THAT(targets(site, "D_0"), ElementsAre("-A_0", "-B_0"));
  EXPECT_THAT(targets(site, "D_1"), ElementsAre("-B_1"));
}

TEST(JunctionLists, SignsOutrankPriority) {
  Scenario scenario = crossroads(1);
  scenario.roads[0].priority = scenario.roads[2].priority = 5;
  scenario.junctions[0].stop_signs = {"A"};
  scenario.junctions[0].give_way_signs = {"C"};
  const Site site = build(scenario);
  EXPECT_TRUE(track(site, "A_0>-C_0").must_stop);
  EXPECT_FALSE(track(site, "C_0>-A_0").must_stop);
  EXPECT_THAT(sorted_names(site, track(site, "C_0>-A_0").yields_to), ::testing::Contains("D_0>-B_0"));
  EXPECT_THAT(track(site, "D_0>-B_0").yields_to, IsEmpty());
}

TEST(JunctionLists, ANameThatDoesNotFitIsIgnored) {
  Scenario scenario = crossroads();
  scenario.junctions[0].stop_signs = {"gone"};
  scenario.junctions[0].banned_turns = {{"A", "B"}};
  scenario.junctions[0].crosswalk_roads = {"B", "lost"};
  const Site site = build(scenario);
  EXPECT_THAT(site.warnings, ElementsAre(HasSubstr("\"gone\" in the stop_signs"), HasSubstr("no such road"),
                                         HasSubstr("does not lead out")));
  EXPECT_THAT(site.junctions[JunctionId(0)].crosswalks, ElementsAre(::testing::Field(&Crosswalk::name, "X.B")));
  EXPECT_THAT(build(mapped(scenario)).warnings, IsEmpty());
}

TEST(MappedSignals, ASlipLaneAndAFifthArmShareAPhase) {
  Scenario scenario = star({0, 90, 180, 270});
  scenario.junctions[0].control = Control::Signal;
  add_one_way(scenario, "slip", true, {.x = 8, .y = -8}, {8, -100}, 1).lanes[0].turns = {Turn::Right};
  scenario.junctions[0].banned_turns = {{"D", "-A"}};
  EXPECT_EQ(phases_of(with_signals(scenario)), 3);
  EXPECT_EQ(phases_of(with_signals(mapped(scenario))), 2);
}

TEST(MappedSignals, PeopleCrossOneWayStreetsWithTheTraffic) {
  Scenario scenario;
  scenario.junctions.push_back({.id = "X", .control = Control::Signal, .crosswalk_width = 3});
  scenario.spawners.emplace_back();
  add_one_way(scenario, "S", true, {}, {0, -100}, 2);
  add_one_way(scenario, "N", false, {}, {0, 100}, 2);
  add_one_way(scenario, "E", true, {}, {100, 0}, 2);
  add_one_way(scenario, "W", false, {}, {-100, 0}, 2);
  EXPECT_EQ(phases_of(with_signals(mapped(scenario))), 2);
}

TEST(MappedSignals, ACrossingWaitsForItsButton) {
  Scenario scenario = star({0, 180});
  scenario.junctions[0] = {.id = "X", .control = Control::Signal, .crosswalk_width = 3};
  scenario.spawners.emplace_back();
  const Site site = with_signals(mapped(scenario));
  using Recall = TimedPhase::Recall;
  EXPECT_THAT(site.signals[SignalId(0)].timings.front().phases,
              ElementsAre(::testing::Field(&TimedPhase::recall, Recall::Min),
                          ::testing::Field(&TimedPhase::recall, Recall::None)));
}

TEST(RoadKeys, AreReadAndWrittenBack) {
  const Scenario scenario = testing::written(R"(
    [[junction]]
    id = "X"
    name = "High Street and Mill Lane"
    arms = ["north", "south"]
    crosswalk_width = 3
    crosswalk_roads = ["north"]
    banned_turns = [["high", "-north"]]
    stop_signs = ["north"]
    give_way_signs = ["south"]

    [[road]]
    id = "high"
    name = "High Street"
    from = [-100, 2]
    to = "X"
    start = [-90, 2]
    end = [0, 2]
    left_pavement_width = 3
    right_pavement_width = 0
    pavement_width = 2)");
  const auto keys_of = [](const scenario::Node& entry) {
    Names keys;
    for (const scenario::Node& child : entry.children) keys.push_back(child.key);
    return keys;
  };
  EXPECT_THAT(keys_of(write_entry(scenario.junctions.front())),
              ::testing::IsSupersetOf({"name", "crosswalk_roads", "banned_turns", "stop_signs", "give_way_signs"}));
  EXPECT_THAT(keys_of(write_entry(scenario.roads.back())),
              ::testing::IsSupersetOf({"name", "start", "end", "left_pavement_width", "right_pavement_width"}));

  const Site site = lay_out(scenario);
  EXPECT_EQ(site.dressing->junction_names.at("X"), "High Street and Mill Lane");
  EXPECT_EQ(site.dressing->road_names.at("high"), "High Street");
  EXPECT_THAT(targets(site, "high_0"), ElementsAre("-south_0"));
  ASSERT_EQ(site.pavements.size(), 1);
  EXPECT_NEAR(site.pavements[0].path.at(0).x, -90, 1e-6);
  EXPECT_NEAR(site.pavements[0].path.at(0).y, 2 + 3.5 + 1.5, 1e-6);
  EXPECT_THROW(testing::written("[[junction]]\nid = 'X'\nbanned_turns = ['a', 'b']"), InputError);
}

}  // namespace
}  // namespace crossway
