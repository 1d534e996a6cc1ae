#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "import/osm/import.hpp"
#include "layout/layout.hpp"
#include "osm/maps.hpp"

namespace crossway::osm::test {
namespace {

using scenario::Control;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::UnorderedElementsAre;
using Names = std::vector<std::string>;

/// The roads and junctions of a sketch, before any later pass.
struct Graph {
  explicit Graph(const Sketch& sketch, const Options& options = {}) : Graph(sketch.map(options), options) {}
  Graph(Map read, const Options& options) : map(std::move(read)), import{.map = &map, .options = options} {
    import.scenario.imported = import.scenario.from_map = true;
    add_roads(import);
  }

  template <class Thing>
  static const Thing& named(const std::vector<Thing>& things, const std::string& id) {
    const auto found = std::ranges::find(things, id, &Thing::id);
    if (found == things.end()) throw std::out_of_range("there is no " + id);
    return *found;
  }
  [[nodiscard]] const scenario::Road& road(const std::string& id) const { return named(import.scenario.roads, id); }
  [[nodiscard]] const scenario::Junction& junction(const std::string& id) const {
    return named(import.scenario.junctions, id);
  }
  [[nodiscard]] Names roads() const {
    return import.scenario.roads | std::views::transform(&scenario::Road::id) | std::ranges::to<Names>();
  }
  [[nodiscard]] Names junctions(Control control) const {
    Names ids;
    for (const scenario::Junction& each : import.scenario.junctions) {
      if (each.control == control) ids.push_back(each.id);
    }
    return ids;
  }
  [[nodiscard]] Names noted(ImportNote::Kind kind) const {
    Names subjects;
    for (const ImportNote& note : import.sheet.notes) {
      if (note.kind == kind) subjects.push_back(note.subject);
    }
    return subjects;
  }
  /// The roads that layout leads an approach to.
  [[nodiscard]] Names exits(const std::string& approach) const {
    const Site site = lay_out(import.scenario);
    Names names;
    for (const Track& track : site.tracks) {
      if (track.role != Track::Role::Movement || site.links[site.tracks[track.from].link].name != approach) continue;
      const std::string& name = site.links[site.tracks[track.to].link].name;
      if (!std::ranges::contains(names, name)) names.push_back(name);
    }
    return names;
  }

  Map map;
  Import import;
};

TagList street(const std::string& kind = "residential", TagList more = {}) {
  more.emplace_back("highway", kind);
  return more;
}

void restrict_turn(Sketch& sketch, const std::string& rule, Id from, std::vector<SketchMember> via, Id to,
                   TagList more = {}) {
  via.append_range(std::vector<SketchMember>{{"way", from, "from"}, {"way", to, "to"}});
  more.append_range(TagList{{"type", "restriction"}, {"restriction", rule}});
  sketch.relation((from * 100) + to, via, more);
}

/// Node 1 in the middle. Ways 11 to 14 lead in from the west, south, east and north, past nodes 21 to 24.
Sketch crossroads(const TagList& middle = {}, const std::array<TagList, 4>& on_approaches = {}) {
  Sketch sketch;
  sketch.node(1, 0, 0, middle);
  const std::array<Vec2, 4> sides{{{-1, 0}, {0, -1}, {1, 0}, {0, 1}}};
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const auto n = static_cast<Id>(i);
    sketch.node(21 + n, sides.at(i).x * 12, sides.at(i).y * 12, on_approaches.at(i));
    sketch.node(31 + n, sides.at(i).x * 150, sides.at(i).y * 150);
    sketch.way(11 + n, {31 + n, 21 + n, 1}, street(i % 2 == 0 ? "tertiary" : "residential"));
  }
  return sketch;
}

/// Two roads with 12 m medians. Ways 10, 20, 30 and 40 lead in, heading east, north, west and south; each goes on as
/// the next id through the middle, and as the one after that out of it. The signals stand on the approaches.
Sketch divided_crossing(const std::string& eastbound_arrows = "") {
  Sketch sketch;
  Vec2 ahead{1, 0};
  for (Id i = 0; i < 4; ++i, ahead = left_of(ahead)) {
    const auto place = [&](Id id, double along, const TagList& tags = {}) {
      const Vec2 at = (ahead * along) - (left_of(ahead) * 9.3);
      sketch.node(id, at.x, at.y, tags);
    };
    const Id way = 10 * (i + 1);
    place(1 + i, -9.3);
    place(way, -200);
    place(way + 1, -22, {{"highway", "traffic_signals"}, {"traffic_signals:direction", "forward"}});
    place(way + 2, 200);
    const TagList tags =
        street("primary", {{"oneway", "yes"}, {"lanes", "2"}, {"name", i % 2 == 0 ? "Long Road" : "Cross Street"}});
    TagList first = tags;
    if (i == 0 && !eastbound_arrows.empty()) first.emplace_back("turn:lanes", eastbound_arrows);
    sketch.way(way, {way, way + 1, 1 + i}, first);
    sketch.way(way + 1, {1 + i, 1 + ((i + 1) % 4)}, tags);
    sketch.way(way + 2, {1 + ((i + 1) % 4), way + 2}, tags);
  }
  return sketch;
}

/// Way 10 along the x axis, through nodes 1, 2, … at these places.
Sketch main_road(const std::vector<double>& places, const TagList& on_second = {}) {
  Sketch sketch;
  std::vector<Id> nodes;
  for (const double x : places) {
    nodes.push_back(std::ssize(nodes) + 1);
    sketch.node(nodes.back(), x, 0, nodes.size() == 2 ? on_second : TagList{});
  }
  sketch.way(10, nodes, street());
  return sketch;
}

void side_road(Sketch& sketch, Id way, Id from, Vec2 to, const TagList& tags = street()) {
  sketch.node(way, to.x, to.y);
  sketch.way(way, {from, way}, tags);
}

Sketch roundabout(double radius, const TagList& tags = {{"junction", "roundabout"}}) {
  Sketch sketch;
  std::vector<Id> ring;
  for (Id i = 0; i < 12; ++i) {
    const double angle = static_cast<double>(i) * std::numbers::pi / 6;
    const Vec2 outwards{std::cos(angle), std::sin(angle)};
    sketch.node(1 + i, outwards.x * radius, outwards.y * radius);
    ring.push_back(1 + i);
    if (i % 3 == 0) side_road(sketch, 100 + i, 1 + i, outwards * 120);
  }
  ring.push_back(1);
  sketch.way(50, ring, street("residential", tags));
  return sketch;
}

TEST(DividedRoads, CrossAtOneJunctionWithOneController) {
  const Graph graph(divided_crossing());
  EXPECT_THAT(graph.junctions(Control::Signal), ElementsAre("n1"));
  EXPECT_EQ(graph.roads().size(), 8U);
  EXPECT_EQ(graph.junction("n1").name, "Cross Street / Long Road");
  EXPECT_THAT(graph.noted(ImportNote::Kind::Merged), ElementsAre("junction n1 (Cross Street / Long Road)"));
  EXPECT_NEAR(graph.road("w10").end.value().y, -9.3, 0.02);
  EXPECT_EQ(lay_out(graph.import.scenario).signals.size(), 1U);
  EXPECT_THAT(graph.exits("w10"), UnorderedElementsAre("w12", "w22", "w42"));
}

TEST(DividedRoads, CanBeKeptApart) {
  const Graph graph(divided_crossing(), {.keep_apart = {"n1", "n999"}});
  EXPECT_EQ(graph.roads().size(), 12U);
  EXPECT_THAT(graph.noted(ImportNote::Kind::Merged), IsEmpty());
  EXPECT_THAT(graph.import.scenario.warnings, ElementsAre(::testing::HasSubstr("n999")));
}

TEST(DividedRoads, KeepTheirRestrictions) {
  Sketch sketch = divided_crossing();
  restrict_turn(sketch, "no_left_turn", 10, {{"way", 11, "via"}}, 21);
  restrict_turn(sketch, "only_straight_on", 20, {{"node", 2, "via"}}, 21);
  restrict_turn(sketch, "no_left_turn", 31, {{"node", 4, "via"}}, 41);
  const Graph graph(sketch);
  EXPECT_THAT(graph.exits("w10"), UnorderedElementsAre("w12", "w42"));
  EXPECT_THAT(graph.exits("w20"), UnorderedElementsAre("w22", "w32"));
  EXPECT_THAT(graph.exits("w30"), UnorderedElementsAre("w32", "w22"));
}

TEST(DividedRoads, KeepTheirArrowsAndTurnBackOnlyByOne) {
  const Graph graph(divided_crossing("reverse;left|through;right"));
  EXPECT_THAT(graph.road("w10").lanes[1].turns, UnorderedElementsAre(Turn::Back, Turn::Left));
  EXPECT_THAT(graph.exits("w10"), Contains("w32"));
  EXPECT_THAT(graph.junction("n1").banned_turns, Contains(Names{"w30", "w12"}));
}

TEST(DividedRoads, MillAvenueMeetsUniversityDriveAtOneSignal) {
  const Options options{.file = CROSSWAY_SOURCE_DIR "/../shared/data/osm/tempe_split.osm"};
  if (!std::filesystem::exists(options.file)) GTEST_SKIP() << "no shared data";
  const Graph graph(read_map(options), options);
  std::vector<Control> controls;
  for (const scenario::Junction& junction : graph.import.scenario.junctions) {
    if (junction.name.contains("Mill Avenue") && junction.name.contains("University"))
      controls.push_back(junction.control);
  }
  EXPECT_THAT(controls, ElementsAre(Control::Signal));
}

TEST(Restrictions, BanTurnsAtANode) {
  Sketch sketch = crossroads();
  restrict_turn(sketch, "no_left_turn", 11, {{"node", 1, "via"}}, 14, {{"except", "bicycle"}});
  restrict_turn(sketch, "only_right_turn", 12, {{"node", 1, "via"}}, 13);
  restrict_turn(sketch, "no_left_turn", 13, {{"node", 1, "via"}}, 12, {{"except", "motorcar"}});
  restrict_turn(sketch, "no_left_turn", 14, {{"node", 1, "via"}}, 99);
  const Graph graph(sketch);
  EXPECT_THAT(graph.junction("n1").banned_turns,
              UnorderedElementsAre(Names{"w11", "-w14"}, Names{"w12", "-w11"}, Names{"w12", "-w14"}));
  EXPECT_THAT(graph.noted(ImportNote::Kind::Dropped), ElementsAre("relation 1499"));
}

TEST(Restrictions, LeaveAWayOut) {
  Sketch sketch = crossroads();
  for (const Id to : {12, 13, 14}) restrict_turn(sketch, "no_entry", 11, {{"node", 1, "via"}}, to);
  const Graph graph(sketch);
  EXPECT_THAT(graph.junction("n1").banned_turns, IsEmpty());
  EXPECT_THAT(graph.noted(ImportNote::Kind::Dropped), ElementsAre("way 11"));
}

TEST(Restrictions, RunOverARoadBetweenTwoJunctions) {
  Sketch sketch = main_road({0, 80});
  side_road(sketch, 11, 1, {0, -90});
  side_road(sketch, 12, 1, {0, 90});
  side_road(sketch, 13, 2, {80, -90});
  side_road(sketch, 14, 2, {80, 90});
  restrict_turn(sketch, "no_u_turn", 12, {{"way", 10, "via"}}, 14);
  EXPECT_THAT(Graph(sketch).junction("n2").banned_turns, ElementsAre(Names{"-w12", "w10", "w14"}));
}

TEST(Merging, TakesADogLegButLeavesRoomToStand) {
  Sketch sketch = main_road({-100, 0, 8, 40, 140});
  side_road(sketch, 21, 2, {0, 80});
  side_road(sketch, 22, 3, {8, -80});
  side_road(sketch, 23, 4, {40, 80});
  const Graph graph(sketch);
  EXPECT_EQ(graph.road("w22").from, "n2");
  EXPECT_EQ(graph.road("w23").from, "n4");
  EXPECT_THAT(graph.roads(), UnorderedElementsAre("w10.1", "w10.3", "w10.4", "w21", "w22", "w23"));
}

TEST(Merging, DoesNotChainAlongAStreet) {
  std::vector<double> places{-100};
  for (int i = 0; i < 20; ++i) places.push_back(10.0 * i);
  places.push_back(300);
  Sketch sketch = main_road(places);
  for (Id i = 0; i < 20; ++i)
    side_road(sketch, 100 + i, 2 + i, {10.0 * static_cast<double>(i), i % 2 == 0 ? 60.0 : -60.0});
  const Graph graph(sketch);
  EXPECT_THAT(graph.noted(ImportNote::Kind::Merged), Not(IsEmpty()));
  for (const JunctionOrigin& origin : graph.import.junctions) EXPECT_LE(origin.nodes.size(), 3U);
}

TEST(Merging, MakesOneRoadOfTheTwoSidesOfAnIsland) {
  Sketch sketch = main_road({-100, 0});
  sketch.node(3, 20, -3);
  sketch.node(4, 20, 3);
  sketch.node(5, 40, 0);
  sketch.way(11, {2, 3, 5}, street("residential", {{"oneway", "yes"}}));
  sketch.way(12, {5, 4, 2}, street("residential", {{"oneway", "yes"}}));
  side_road(sketch, 21, 5, {140, 0});
  const Graph graph(sketch);
  for (const scenario::Road& road : graph.import.scenario.roads) EXPECT_THAT(road.back_lanes, Not(IsEmpty()));
  EXPECT_THAT(graph.noted(ImportNote::Kind::Merged), ElementsAre("way 11"));
}

TEST(Roundabouts, StayRingsUnlessTiny) {
  const Graph real(roundabout(13));
  EXPECT_EQ(std::ranges::count(real.import.scenario.roads, true, &scenario::Road::in_roundabout), 4);
  const Graph tiny(roundabout(5));
  EXPECT_EQ(tiny.roads().size(), 4U);
  EXPECT_EQ(tiny.junction("n1").give_way_signs.size(), 4U);
  EXPECT_THAT(tiny.junction("n1").banned_turns, IsEmpty());
}

TEST(Roundabouts, AreKnownByTheirShape) {
  const Graph graph(roundabout(13, {{"oneway", "yes"}}));
  EXPECT_TRUE(graph.road("w50.1").in_roundabout);
  EXPECT_THAT(graph.noted(ImportNote::Kind::Guessed), Contains("way 50"));
}

TEST(Merging, PairsSignalsAcrossAMedianWithoutOpeningIt) {
  Sketch sketch;
  for (const Id side : {1, 2}) {
    const double sign = side == 1 ? 1 : -1;
    sketch.node(side, 0, -6 * sign, {{"highway", "traffic_signals"}});
    sketch.node(side + 2, -100 * sign, -6 * sign);
    sketch.node(side + 4, 100 * sign, -6 * sign);
    sketch.way(10 + side, {side + 2, side, side + 4}, street("primary", {{"oneway", "yes"}}));
    side_road(sketch, 20 + side, side, {0, -100 * sign});
  }
  const Graph graph(sketch);
  EXPECT_THAT(graph.junctions(Control::Signal), ElementsAre("n1"));
  EXPECT_THAT(graph.exits("-w21"), ElementsAre("w11.1"));
}

TEST(Joining, MakesOneRoadOfLikeWaysButKeepsABridge) {
  Sketch sketch = main_road({0, 100});
  side_road(sketch, 11, 2, {150, 0});
  side_road(sketch, 12, 11, {170, 0}, street("residential", {{"bridge", "yes"}, {"layer", "1"}}));
  side_road(sketch, 13, 12, {270, 0});
  const Graph graph(sketch);
  EXPECT_THAT(graph.roads(), UnorderedElementsAre("w10", "w12", "w13"));
  EXPECT_EQ(graph.road("w10").to, "n11");
}

TEST(Joining, MakesABayOfAShortTurnLane) {
  Sketch sketch;
  sketch.node(1, -200, 0);
  side_road(sketch, 10, 1, {-50, 0}, street("primary", {{"oneway", "yes"}, {"lanes", "1"}}));
  side_road(sketch, 11, 10, {0, 0},
            street("primary", {{"oneway", "yes"}, {"lanes", "2"}, {"turn:lanes", "left|through"}}));
  side_road(sketch, 12, 11, {100, 0});
  side_road(sketch, 13, 11, {0, 100});
  const Graph graph(sketch);
  const std::vector<scenario::Lane>& lanes = graph.road("w10").lanes;
  ASSERT_EQ(lanes.size(), 2U);
  EXPECT_FALSE(lanes[0].bay_length);
  EXPECT_NEAR(lanes[1].bay_length.value(), 40, 0.1);
  EXPECT_THAT(lanes[1].turns, ElementsAre(Turn::Left));
}

TEST(Arrows, BelongToTheEndOfTheirWay) {
  Sketch sketch;
  for (Id i = 1; i <= 3; ++i) sketch.node(i, 100.0 * static_cast<double>(i), 0);
  sketch.way(10, {1, 2, 3}, street("primary", {{"oneway", "yes"}, {"lanes", "2"}, {"turn:lanes", "left|right"}}));
  side_road(sketch, 21, 2, {200, 100});
  side_road(sketch, 22, 3, {300, 100});
  side_road(sketch, 23, 3, {300, -100});
  const Graph graph(sketch);
  EXPECT_THAT(graph.road("w10.1").lanes[1].turns, IsEmpty());
  EXPECT_THAT(graph.road("w10.2").lanes[1].turns, ElementsAre(Turn::Left));
}

TEST(Controls, FollowTheSignsOnApproaches) {
  const TagList stop{{"highway", "stop"}, {"direction", "forward"}};
  const Graph graph(
      crossroads({}, {TagList{{"highway", "stop"}, {"direction", "backward"}}, stop, {}, {{"highway", "give_way"}}}));
  EXPECT_THAT(graph.junction("n1").stop_signs, ElementsAre("w12"));
  EXPECT_THAT(graph.junction("n1").give_way_signs, ElementsAre("w14"));
  EXPECT_EQ(Graph(crossroads({}, {stop, stop, stop, stop})).junction("n1").control, Control::AllWayStop);
}

TEST(Controls, FollowWhatIsOnTheJunctionItself) {
  EXPECT_THAT(Graph(crossroads({{"highway", "stop"}})).junction("n1").stop_signs, ElementsAre("w12", "w14"));
  EXPECT_EQ(Graph(crossroads({{"highway", "stop"}, {"stop", "all"}})).junction("n1").control, Control::AllWayStop);
  EXPECT_THAT(Graph(crossroads({{"highway", "traffic_signals"}})).junctions(Control::Signal), ElementsAre("n1"));
}

TEST(Controls, MakeAJunctionOfASignalledCrossing) {
  const Graph graph(main_road({-100, 0, 100}, {{"highway", "crossing"}, {"crossing", "traffic_signals"}}));
  EXPECT_THAT(graph.junctions(Control::Signal), ElementsAre("n2"));
  EXPECT_GT(graph.junction("n2").crosswalk_width, 0);
  EXPECT_THAT(graph.roads(), ElementsAre("w10.1", "w10.2"));
}

TEST(Barriers, ABollardClosesARoadAndAGateDoesNot) {
  const Graph closed(main_road({-100, 0, 100}, {{"barrier", "bollard"}}));
  EXPECT_NE(closed.road("w10.1").to, closed.road("w10.2").from);
  EXPECT_THAT(closed.exits("w10.1"), IsEmpty());

  const Graph gated(main_road({-100, 0, 100}, {{"barrier", "gate"}, {"access", "private"}}));
  EXPECT_TRUE(gated.road("w10").lanes[0].allowed.allows(VehicleClass::Private));
  EXPECT_FALSE(gated.road("w10").lanes[0].allowed.allows(VehicleClass::Car));
}

TEST(Pruning, GivesAReasonForEachWayThatItDrops) {
  Sketch sketch = main_road({-100, 0, 100});
  side_road(sketch, 21, 2, {0, 6}, street("service"));
  sketch.node(30, 0, 70);
  side_road(sketch, 31, 30, {20, 70}, street("service"));
  sketch.way(32, {2, 3}, street("service"));
  const Graph graph(sketch);
  EXPECT_THAT(graph.roads(), ElementsAre("w10"));
  EXPECT_THAT(graph.noted(ImportNote::Kind::Dropped), UnorderedElementsAre("way 21", "way 31", "way 32"));
}

TEST(Pruning, SplitsALoop) {
  Sketch sketch = main_road({-100, 0});
  sketch.node(3, 40, -30);
  sketch.node(4, 80, 0);
  sketch.node(5, 40, 30);
  sketch.way(11, {2, 3, 4, 5, 2}, street());
  EXPECT_THAT(Graph(sketch).roads(), UnorderedElementsAre("w10", "w11.2", "w11.4"));
}

TEST(Pruning, RefusesAMapWithOnlyPaths) {
  Sketch sketch;
  sketch.node(1, 0, 0);
  side_road(sketch, 10, 1, {100, 0}, street("footway"));
  EXPECT_THROW(Graph{sketch}, InputError);
}

TEST(DeadEnds, AreEdgesOnlyWhereTheMapEnds) {
  Sketch sketch = main_road({-100, 0}, {{"highway", "turning_circle"}});
  sketch.bounds({-80, -80}, {80, 80});
  const Graph graph(sketch);
  ASSERT_EQ(graph.import.junctions.size(), 2U);
  EXPECT_TRUE(graph.import.junctions[0].is_edge);
  EXPECT_FALSE(graph.import.junctions[1].is_edge);
  EXPECT_TRUE(graph.junction("n2").u_turns);
}

}  // namespace
}  // namespace crossway::osm::test
