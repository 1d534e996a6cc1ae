#include <numbers>
#include <ranges>

#include "props_bench.hpp"

namespace crossway::edit::test {
namespace {

const Prop& last_prop(const Bench& bench) {
  const auto& props = bench.site().physical->props;
  return props[PropId(props.size() - 1)];
}

TEST(PropEdits, APropIsPlacedMovedTurnedScaledAndCopied) {
  Bench bench;
  const Ref ramp = place(bench, "prop", R"("what":"ramp","at":[10,20])");
  order(bench, "move", ramp, R"("to":[-5,7])");
  order(bench, "turn", ramp, R"("angle":1.5708)");
  order(bench, "scale", ramp, R"("factor":1.5)");
  EXPECT_AT(last_prop(bench).position.xy(), -5, 7);
  EXPECT_AT(last_prop(bench).rotation.ahead().xy(), 0, 1);
  EXPECT_EQ(last_prop(bench).size, (Vec3{12, 6, 1.5}));
  EXPECT_EQ(handle_at(bench, ramp).size, (Vec2{12, 6}));

  EXPECT_EQ(order(bench, "duplicate", ramp, R"("by":[20,0])").id, "ramp2");
  EXPECT_AT(last_prop(bench).position.xy(), 15, 7);
  EXPECT_EQ(last_prop(bench).size, (Vec3{12, 6, 1.5}));
  order(bench, "turn", ramp, R"("angle":6.2832)");
  EXPECT_TRUE(bench.get("prop.0.angle_deg").is_nothing());
}

TEST(PropEdits, EveryFieldOfEverySheetTakesItsOwnValueBack) {
  Bench bench;
  std::vector<Ref> refs{place(bench, "building", R"("at":[0,50])"), place(bench, "car", R"("at":[0,-30])"),
                        place(bench, "building", R"("points":[[40,40],[60,40],[50,60]])")};
  for (const char* what : {"fence", "rock", "tree", "ramp", "building", "block", "cone", "crate", "bench", "post"}) {
    refs.push_back(place(bench, "prop", std::format(R"("what":"{}","at":[{},0])", what, 12 * refs.size())));
  }
  for (const char* what : {"tree", "grass", "rock", "erase"}) {
    refs.push_back(place(bench, "scatter", std::format(R"("what":"{}","points":[[-50,0]],"radius":8)", what)));
  }
  for (const Ref& ref : refs) {
    const Sheet sheet = bench.inspect(ref);
    for (const Field& field : sheet.groups | std::views::transform(&Group::fields) | std::views::join) {
      if (field.type == "note") continue;
      EXPECT_EQ(complaint_of([&] { bench.set(ref, field.key, field.value); }), "") << ref.id << " " << field.key;
    }
  }
}

TEST(PropEdits, AConeIsFixedAndABlockMadeLoose) {
  Bench bench;
  bench.set(place(bench, "prop", R"("what":"cone","at":[0,0])"), "loose", false);
  EXPECT_FALSE(last_prop(bench).is_loose());
  bench.set(place(bench, "prop", R"("what":"block","at":[5,0])"), "loose", true);
  EXPECT_TRUE(last_prop(bench).is_loose());
}

TEST(PropEdits, AFenceIsEditedByItsPoints) {
  Bench bench;
  const Ref fence = place(bench, "prop", R"("what":"fence","points":[[0,0],[10,0],[10,10]])");
  order(bench, "insert", fence, R"("at":[11,5])");
  order(bench, "move", corner_of(fence, 0), R"("to":[-4,0])");
  order(bench, "delete", corner_of(fence, 1));
  EXPECT_EQ(bench.get("prop.0.points"), from_json("[[-4,0],[11,5],[10,10]]"));
  order(bench, "move", fence, R"("by":[1,2])");
  EXPECT_EQ(bench.get("prop.0.points"), from_json("[[-3,2],[12,7],[11,12]]"));
  order(bench, "delete", corner_of(fence, 0));
  order(bench, "delete", corner_of(fence, 0));
  EXPECT_TRUE(bench.get("prop").list().empty());
}

TEST(PropEdits, DeletingKeepsTheNamesAndShapesOfThoseAfterIt) {
  Bench bench(R"(format = 1
prop = [{ kind = "cone", position = [0, 0] }, { kind = "rock", position = [9, 0] }]
)");
  const Prop rock = last_prop(bench);
  EXPECT_NE(place(bench, "prop", R"("what":"rock","at":[20,0])").id, "rock1");
  ASSERT_TRUE(bench.undo());
  order(bench, "delete", {.kind = "prop", .id = "#0"});
  EXPECT_EQ(last_prop(bench).name, rock.name);
  EXPECT_EQ(last_prop(bench).hulls, rock.hulls);
}

TEST(PropEdits, SpringsFollowARenamingAndGoWithTheirBody) {
  Bench bench(R"(format = 1
car = [{ id = "tug", count = 2 }]
prop = [{ id = "load", kind = "crate", position = [-6, 0] }]
spring = [{ from = { car = "tug.1" }, to = "load", stiffness = 40 }, { from = "tug.0", to = [9, 9], stiffness = 40 }]
)");
  bench.set({.kind = "car", .id = "tug"}, "id", "mule");
  EXPECT_EQ(bench.get("spring.0.from.car"), Value("mule.1"));
  order(bench, "delete", {.kind = "prop", .id = "load"});
  ASSERT_EQ(bench.site().physical->springs.size(), 1);
  EXPECT_EQ(bench.get("spring.0.from"), Value("mule.0"));
}

TEST(PropEdits, BadRequestsAreExplained) {
  Bench bench;
  const Ref tree = place(bench, "prop", R"("what":"tree","at":[0,0])");
  const Ref other = place(bench, "prop", R"("what":"tree","at":[9,0])");
  EXPECT_TRUE(complaint_of([&] { place(bench, "prop", R"("what":"yeti","at":[0,0])"); }).contains("choose fence"));
  EXPECT_TRUE(complaint_of([&] { order(bench, "scale", tree, R"("factor":-1)"); }).contains("factor"));
  EXPECT_TRUE(complaint_of([&] { order(bench, "move", corner_of(tree, 2), R"("to":[1,1])"); }).contains("no point"));
  EXPECT_TRUE(complaint_of([&] { bench.set(other, "id", tree.id); }).contains(tree.id));
  EXPECT_TRUE(complaint_of([&] { bench.set(other, "id", "#0"); }).contains("cannot be called"));
}

TEST(BuildingEdits, ARectangleStaysOneUntilItGetsAnotherCorner) {
  Bench bench;
  const Ref hall = place(bench, "building", R"("points":[[0,0],[20,10]])");
  order(bench, "move", corner_of(hall, 2), R"("to":[30,16])");
  EXPECT_EQ(bench.get("building.0.size"), from_json("[30,16]"));
  EXPECT_AT(handle_at(bench, corner_of(hall, 0)).at.xy(), 0, 0);
  order(bench, "insert", hall, R"("at":[-5,8])");
  EXPECT_EQ(bench.get("building.0.outline"), from_json("[[0,0],[30,0],[30,16],[0,16],[-5,8]]"));
  EXPECT_NE(complaint_of([&] { order(bench, "move", corner_of(hall, 0), R"("to":[40,10])"); }), "");
}

TEST(BuildingEdits, AnOutlineTurnsAndScalesAboutItsMiddleAndKeepsItsHeights) {
  Bench bench("format = 1\nbuilding = [{ outline = [[0, 0, 3], [20, 0, 3], [20, 10, 3], [0, 10, 3]] }]\n");
  const Ref hall{.kind = "building", .id = "#0"};
  order(bench, "turn", hall, std::format(R"("angle":{})", std::numbers::pi / 2));
  order(bench, "scale", hall, R"("factor":2)");
  EXPECT_EQ(bench.get("building.0.outline"), from_json("[[20,-15,3],[20,25,3],[0,25,3],[0,-15,3]]"));
}

TEST(BuildingEdits, WalksFollowARenamingAndDoWithoutADeletedBuilding) {
  Bench bench(R"(format = 1
footpath = [{ id = "way", points = [[0, 0], [60, 0]] }]
building = [{ id = "hall", position = [30, 10], size = 10 }]
walk = [
  { from = "hall", to = "way.0", per_hour = 10 },
  { from = { hall = 2, "way.0" = 1 }, via = { place = "hall", stay = 5 }, to = ["hall", [60, 0]], per_hour = 10 },
]
)");
  const Ref library = bench.set({.kind = "building", .id = "hall"}, "id", "library");
  EXPECT_EQ(bench.get("walk.1"), from_json(R"({"from":{"library":2,"way.0":1},"via":{"place":"library","stay":5},
                                               "to":["library",[60,0]],"per_hour":10})"));
  order(bench, "delete", library);
  EXPECT_EQ(bench.get("walk"), from_json(R"([{"from":{"way.0":1},"to":[[60,0]],"per_hour":10}])"));
}

TEST(ObstacleEdits, APostStaysRound) {
  Bench bench;
  const Ref post = place(bench, "prop", R"("what":"post","at":[3,4])");
  order(bench, "scale", post, R"("factor":2)");
  const scenario::Obstacle& made = bench.scenario().obstacles.at(0);
  EXPECT_EQ((Vec3{made.length, made.width, made.height}), (Vec3{0.4, 0.4, 2}));
}

constexpr std::string_view kTrack = R"(format = 1
course = [{ id = "up", points = [[0, 0], [0, 100]] }, { points = [[50, 0], [150, 0]] }]
)";

const Car& first_car(const Bench& bench) { return *bench.site().physical->cars.begin(); }

TEST(CarEdits, ACarThatIsPutOnACourseFacesAlongIt) {
  Bench bench(kTrack);
  const Ref car = place(bench, "car", R"("at":[2,40],"model":"offroader")");
  EXPECT_EQ(first_car(bench).course, CourseId(0));
  EXPECT_AT(first_car(bench).position, 0, 40);
  EXPECT_AT(first_car(bench).heading, 0, 1);
  order(bench, "move", car, R"("to":[70,1])");
  EXPECT_EQ(first_car(bench).course, CourseId(1));
  EXPECT_AT(handle_at(bench, car).at.xy(), 70, 0);
  order(bench, "duplicate", car, R"("by":[1,1])");
  EXPECT_EQ(bench.site().physical->cars[CarId(1)].course, CourseId(1));
}

TEST(CarEdits, ACarIsGivenAPathAndLosesIt) {
  Bench bench(kTrack);
  const Ref car = place(bench, "car", R"("at":[-30,40])");
  EXPECT_FALSE(first_car(bench).course);
  order(bench, "link", car, R"("to":{"kind":"course","id":"up"})");
  bench.set(car, "speed_limit_kmh", 36);
  EXPECT_EQ(first_car(bench).course, CourseId(0));
  EXPECT_DOUBLE_EQ(first_car(bench).speed_limit, 10);
  const Vec2 start = first_car(bench).position;
  bench.set(car, "course", {});
  EXPECT_FALSE(first_car(bench).course);
  EXPECT_AT(first_car(bench).position, start.x, start.y);
  EXPECT_AT(first_car(bench).heading, 0, 1);
  EXPECT_TRUE(
      complaint_of([&] { order(bench, "link", car, R"("to":{"kind":"car","id":"car1"})"); }).contains("course"));
}

TEST(CarEdits, ACopyStandsClearOfARowOfCars) {
  Bench bench;
  const Ref car = place(bench, "car", R"("at":[0,0])");
  bench.set(car, "count", 3);
  const Ref copy = order(bench, "duplicate", car, R"("by":[1,1])");
  ASSERT_EQ(bench.site().physical->cars.size(), 6);
  EXPECT_EQ(handle_at(bench, copy).at.xy(), bench.site().physical->cars[CarId(3)].position);
}

}  // namespace
}  // namespace crossway::edit::test
