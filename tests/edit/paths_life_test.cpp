// Who walks and drives on what is drawn, and what becomes of them when it changes.

#include <gmock/gmock.h>

#include <algorithm>
#include <format>

#include "crowd/figure.hpp"
#include "edit/bench.hpp"
#include "scenario/physical.hpp"
#include "site/physical.hpp"
#include "world/world.hpp"

namespace crossway::edit::test {
namespace {

using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr std::string_view kRoad = R"(format = 1
[[road]]
id = "main"
from = [-100, 0]
to = [100, 0]
[[flow]]
from = ["main", "-main"]
per_hour = 200
)";

constexpr std::string_view kPeople = R"(format = 1
[[footpath]]
id = "a"
points = [[0, 0], [30, 0], [70, 0], [120, 0]]
[[footpath]]
id = "b"
points = [[120, 0], [120, 40]]
[[spawner]]
count = 5
on = "a.2"
[[walk]]
from = { "a.0" = 1, "a.1" = 2 }
via = [{ place = "a.2", stay = 5 }]
to = ["b", [120, 0]]
per_hour = 60
[[surge]]
from = "a.3"
to = "b.1"
at = 10
count = 5
)";

constexpr std::string_view kCars = R"(format = 1
[terrain]
generate = "flat"
[[course]]
id = "way"
points = [[0, 0], [60, 0], [150, 0]]
[[patch]]
surface = "sand"
course = "way"
[[scatter]]
kind = "rock"
course = "way"
width = 40
count = 3
[[scatter]]
kind = "tree"
position = [0, 100]
radius = 30
count = 5
[[car]]
course = "way"
start = 100
)";

void draw(Bench& bench, std::string_view points, std::string_view more = "") {
  bench.send(std::format(R"({{"op": "add", "ref": {{"kind": "footpath", "id": ""}}, "points": {}{}}})", points, more));
}

std::uint64_t crossings_in(const Bench& bench, double seconds) {
  World world(bench.model().site, RunSettings{});
  while (world.time() < seconds) world.step();
  return world.walker_totals().crossings;
}

TEST(Footpaths, TheFirstComesAliveAndTheLastLeavesNobody) {
  Bench bench;
  draw(bench, "[[0, 0], [40, 0]]");
  ASSERT_EQ(bench.site().walker_groups.size(), 1U);
  EXPECT_EQ(bench.site().walker_groups[WalkerGroupId(0)].wanderers, 12U);
  bench.set({"spawner", "walkers1"}, "on", Value::List());
  draw(bench, "[[0, 30], [40, 30]]");
  EXPECT_EQ(bench.site().walker_groups.size(), 1U);
  bench.send(R"({"op": "delete", "ref": {"kind": "footpath", "id": "footpath1"}})");
  EXPECT_EQ(bench.site().walker_groups.size(), 1U);
  bench.send(R"({"op": "delete", "ref": {"kind": "footpath", "id": "footpath2"}})");
  EXPECT_TRUE(bench.site().walker_groups.empty());
}

TEST(Footpaths, ABranchOverARoadGetsACrosswalkThatPeopleUse) {
  Bench bench(kRoad);
  draw(bench, "[[0, 12], [25, 12], [25, 35], [0, 35]]", R"(, "loop": true)");
  draw(bench, "[[0, 12], [0, -15], [25, -15], [25, 12]]");
  ASSERT_EQ(bench.site().road_crosswalks.size(), 2U);
  ASSERT_EQ(bench.site().crossings.size(), 2U);
  for (const Crossing& crossing : bench.site().crossings) EXPECT_TRUE(crossing.marked);
  EXPECT_THAT(bench.site().warnings, IsEmpty());
  EXPECT_GT(crossings_in(bench, 200), 5U);
}

TEST(Footpaths, AtAnyAngleThereIsJustOneCrossing) {
  for (const int lanes : {1, 2}) {
    for (const int east : {0, 10, 18, 25, 40}) {
      Bench bench(kRoad);
      bench.replace(std::format("{}[defaults.road]\nlanes = {}\npavement_width = 2\n", kRoad, lanes));
      draw(bench, std::format("[[{}, -20], [{}, 20]]", -east, east));
      ASSERT_EQ(bench.site().crossings.size(), 1U) << bench.text();
      EXPECT_EQ(bench.site().crossings[CrossingId(0)].marked, east * lanes <= 30) << bench.text();
    }
  }
}

TEST(Footpaths, TheirOwnCrosswalkMovesAndGoesWithThem) {
  Bench bench(kRoad);
  draw(bench, "[[10, -20], [10, 20]]");
  EXPECT_NEAR(bench.site().road_crosswalks.at(0).from.x, 10, 0.1);
  Document changed = bench.model().document;
  changed.set(KeyPath().along("crosswalk.0.priority"), false);
  bench.replace(changed.text());
  bench.send(R"({"op": "move", "ref": {"kind": "footpath", "id": "footpath1"}, "by": [30, 0]})");
  ASSERT_EQ(bench.site().road_crosswalks.size(), 1U);
  EXPECT_NEAR(bench.site().road_crosswalks[0].from.x, 40, 0.1);
  EXPECT_FALSE(bench.site().road_crosswalks[0].priority);
  bench.send(R"({"op": "delete", "ref": {"kind": "footpath", "id": "footpath1"}})");
  EXPECT_THAT(bench.site().road_crosswalks, IsEmpty());
}

TEST(Footpaths, ACrosswalkThatIsThereIsUsedAndLeftAlone) {
  Bench bench(std::string(kRoad) + "[[crosswalk]]\nroad = 'main'\nposition = 100\n");
  draw(bench, "[[1, -20], [1, 20]]");
  EXPECT_EQ(bench.site().crossings.size(), 1U);
  bench.send(R"({"op": "delete", "ref": {"kind": "footpath", "id": "footpath1"}})");
  EXPECT_EQ(bench.site().road_crosswalks.size(), 1U);
}

TEST(Footpaths, WalksAndSpawnersFollowTheirWaypoints) {
  Bench bench(kPeople);
  bench.send(R"({"op": "delete", "ref": {"kind": "footpath", "id": "a", "part": 1}})");
  EXPECT_EQ(bench.get("spawner.0.on"), Value("a.1"));
  EXPECT_EQ(bench.get("walk.0.from"), from_json(R"({"a.0": 3})"));
  EXPECT_EQ(bench.get("walk.0.via"), from_json(R"([{"place": "a.1", "stay": 5}])"));
  EXPECT_EQ(bench.get("surge.0.from"), Value("a.2"));
  bench.set({"footpath", "b"}, "id", "lane");
  EXPECT_EQ(bench.get("walk.0.to"), from_json(R"(["lane", [120, 0]])"));
  bench.send(R"({"op": "delete", "ref": {"kind": "footpath", "id": "lane"}})");
  EXPECT_EQ(bench.get("walk.0.to"), from_json("[[120, 0]]"));
  EXPECT_EQ(bench.scenario().walks.size(), 1U);
}

TEST(Spawners, OneGoesToTheNearestWaypointOrPavement) {
  Bench bench(std::string(kPeople) + "[[road]]\nid = 'r'\nfrom = [0, -60]\nto = [120, -60]\npavement_width = 2\n");
  const Ref added = bench.send(R"({"op": "add", "ref": {"kind": "spawner", "id": ""}, "at": [5, 2]})");
  const auto& start_on = bench.site().walker_groups[WalkerGroupId(1)].start_on;
  ASSERT_EQ(start_on.size(), 1U);
  EXPECT_EQ(bench.site().waypoints[bench.site().walkways[start_on[0]].from].name, "a.0");
  const Outline outline = bench.outline();
  EXPECT_LT(norm(std::ranges::find(outline.handles, added, &Handle::ref)->at.xy()), 3);
  bench.send(R"({"op": "move", "ref": {"kind": "spawner", "id": "walkers1"}, "to": [60, -55]})");
  EXPECT_EQ(bench.get("spawner.1.on"), Value("r"));
  bench.set(added, "count", 30);
  EXPECT_EQ(bench.site().walker_groups[WalkerGroupId(1)].wanderers, 30U);
  EXPECT_THAT(bench.refusal_of(R"({"op": "add", "ref": {"kind": "spawner", "id": ""}, "at": [500, 0]})"),
              HasSubstr("nothing to walk or drive on"));
  bench.send(R"({"op": "delete", "ref": {"kind": "spawner", "id": "walkers1"}})");
  EXPECT_EQ(bench.scenario().spawners.size(), 1U);
}

TEST(Spawners, OnACourseOneIsARowOfCars) {
  Bench bench(kCars);
  EXPECT_EQ(bench.send(R"({"op": "add", "ref": {"kind": "spawner", "id": ""}, "at": [20.5, 1]})"),
            (Ref{"car", "cars1"}));
  ASSERT_EQ(bench.site().physical->cars.size(), 4U);
  EXPECT_NEAR(bench.site().physical->cars[CarId(1)].position.x, 20, 0.01);
  EXPECT_TRUE(bench.site().physical->cars[CarId(3)].course);
}

TEST(Walks, OneIsSentFromAWaypointAndChangedOnItsSheet) {
  Bench bench(kPeople);
  const Ref added = bench.send(R"({"op": "add", "ref": {"kind": "walk", "id": ""},
      "from": {"kind": "footpath", "id": "a", "part": 0}, "to": {"kind": "footpath", "id": "b", "part": 1}})");
  EXPECT_EQ(bench.scenario().walks.at(1).to.at(0).name, "b.1");
  bench.set(added, "to", from_json(R"(["b.1", "a"])"));
  EXPECT_EQ(bench.set(added, "id", "staff"), (Ref{"walk", "staff"}));
  EXPECT_EQ(bench.scenario().walks.at(1).to.size(), 2U);
  const Sheet mixed = bench.inspect({"walk", "#0"});
  EXPECT_EQ(std::ranges::find(mixed.groups[0].fields, "from", &Field::key)->type, "shares");
  EXPECT_EQ(std::ranges::find(mixed.groups[0].fields, "to", &Field::key)->type, "note");
  const Sheet site = bench.inspect({"site", ""});
  EXPECT_EQ(std::ranges::find(site.groups, "People", &Group::title)->links.size(), 4U);
}

TEST(Courses, ACarStaysOnOneThatIsShortenedOrRenamed) {
  Bench bench(kCars);
  bench.send(R"({"op": "move", "ref": {"kind": "course", "id": "way", "part": 2}, "to": [120, 0]})");
  EXPECT_EQ(bench.get("car.0.start"), Value(100));
  bench.send(R"({"op": "delete", "ref": {"kind": "course", "id": "way", "part": 2}})");
  EXPECT_LT(bench.site().physical->cars[CarId(0)].position.x, 60);
  bench.set({"course", "way"}, "id", "run");
  for (const char* key : {"car.0.course", "patch.0.course", "scatter.0.course"})
    EXPECT_EQ(bench.get(key), Value("run"));
}

TEST(Courses, DeletingOneParksItsCarsAndLeavesOtherScattersAlone) {
  Bench bench(kCars);
  const Prop tree = *(bench.site().physical->props.end() - 1);
  bench.send(R"({"op": "delete", "ref": {"kind": "course", "id": "way"}})");
  const Physical& physical = *bench.site().physical;
  EXPECT_FALSE(physical.cars[CarId(0)].course);
  EXPECT_NEAR(physical.cars[CarId(0)].position.x, 100, 0.01);
  ASSERT_EQ(physical.props.size(), 5U);
  EXPECT_EQ(physical.props[PropId(4)].name, tree.name);
  EXPECT_EQ(physical.props[PropId(4)].position, tree.position);
}

TEST(Courses, OneFromAFileIsGivenPointsOfItsOwn) {
  const std::filesystem::path file = std::filesystem::path(::testing::TempDir()) / "paths-drive.gpx";
  std::ofstream(file) << R"(<gpx><trk><trkseg><trkpt lat="45" lon="7"/><trkpt lat="45.001" lon="7"/>)"
                      << R"(<trkpt lat="45.002" lon="7.0005"/></trkseg></trk></gpx>)";
  Bench bench("format = 1\n[[course]]\ngpx = 'paths-drive.gpx'\n", file.parent_path() / "test.toml");
  const std::vector<Vec2> points = bench.scenario().physical->courses[0].points;
  const double length = bench.site().physical->courses[CourseId(0)].path.length();
  EXPECT_THAT(bench.refusal_of(R"({"op": "reverse", "ref": {"kind": "course", "id": "#0"}})"),
              HasSubstr("from a file"));
  bench.send(R"({"op": "unpack", "ref": {"kind": "course", "id": "#0"}})");
  std::filesystem::remove(file);
  EXPECT_EQ(std::ranges::count(bench.outline().handles, "coursePoint", &Handle::role), std::ssize(points));
  EXPECT_NEAR(bench.site().physical->courses[CourseId(0)].path.length(), length, 0.05);
}

}  // namespace
}  // namespace crossway::edit::test
