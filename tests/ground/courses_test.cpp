#include <cmath>
#include <iterator>

#include "ground/support.hpp"

namespace crossway::testing {
namespace {

const std::string kSquare =
    "[[course]]\nid = 'lap'\npoints = [[0, 0], [80, 0], [80, 0], [80, 80], [0, 80], [0, 0]]\nloop = true\n";
const std::string kStraight = "[[course]]\nid = 'way'\npoints = [[0, 0], [0, 200]]\n";

TEST(Courses, ASmoothLoopPassesThroughItsPointsOnTheGroundWithNoCorner) {
  const Physical physical = physical_of("[terrain]\ngenerate = 'hills'\n" + kSquare);
  const Path& path = physical.courses[CourseId(0)].path;
  EXPECT_EQ(path.points().front(), path.points().back());
  for (const Vec2 point : {Vec2{80, 0}, {80, 80}, {0, 80}})
    EXPECT_LT(distance(path.at(path.project(point)).xy(), point), 1e-6);
  Vec2 last = path.direction_at(path.length());
  for (std::size_t i = 1; i < path.points().size(); ++i) {
    const Vec2 step = (path.points()[i] - path.points()[i - 1]).xy();
    EXPECT_LE(norm(step), 1);
    EXPECT_NEAR(cross(last, unit(step)) / norm(step), 1 / 56.6, 0.007);
    EXPECT_EQ(path.points()[i].z, physical.terrain.height_at(path.points()[i].xy()));
    last = unit(step);
  }
  EXPECT_NEAR(physical_of(kSquare, {"course.lap.smooth=false"}).courses[CourseId(0)].path.length(), 320, 1e-6);
}

TEST(Courses, ATerrainWithNoSizeHoldsThem) {
  const std::string course = "[[course]]\npoints = [[-900, 0], [300, 400]]\n";
  EXPECT_EQ(terrain_of(course).far_corner(), (Vec2{950, 450}));
  EXPECT_FALSE(warns(site_of("[terrain]\ngenerate = 'island'\nspacing = 20\n" + course), "water"));
  EXPECT_TRUE(is_refused("[terrain]\nsize = 400\n" + course, {"test.toml:4", "\"course0\"", "off the terrain"}));
  EXPECT_TRUE(warns(site_of("[terrain]\ngenerate = 'slope'\nwater_level = -3\nspacing = 9\n" + course), "under water"));
  EXPECT_TRUE(is_refused("[[course]]\npoints = [[1, 1], [1, 1]]", {"\"course0\"", "too few"}));
}

TEST(Cars, TakeTheirKeysAndOverrides) {
  const Physical physical = physical_of(kStraight + R"([[car]]
id = "a"
model = "rover"
course = "way"
[[car]]
position = [20, 5]
heading_deg = 180
speed_kmh = 36
steer = 0.5
[[car]]
position = [40, 0])",
                                        {"car.a.levelling=false", "car.a.start=30", "physics.step=0.01"});
  const Car& a = physical.cars[CarId(0)];
  EXPECT_LT(distance(a.position, {0, 30}), 1e-6);
  EXPECT_LT(distance(a.heading, {0, 1}), 1e-6);
  EXPECT_DOUBLE_EQ(a.speed_limit, 50 / 3.6);
  EXPECT_FALSE(a.levelling);
  EXPECT_EQ(physical.models[a.model].name, "rover");
  const Car& b = physical.cars[CarId(1)];
  EXPECT_EQ(b.heading.x, -1);
  EXPECT_EQ(b.speed, 10);
  EXPECT_EQ(b.controls.steer, 0.5);
  EXPECT_FALSE(b.controls.handbrake);
  EXPECT_TRUE(physical.cars[CarId(2)].controls.handbrake);
  EXPECT_EQ(physical.models.size(), 2);
  EXPECT_EQ(physical.step, 0.01);
}

TEST(Cars, AreSpreadRoundALoopAndKeepClearOfProps) {
  const Physical loop = physical_of(kSquare + "[[car]]\nid = 'a'\ncourse = 'lap'\ncount = 3\n[[car]]\ncourse = 'lap'");
  EXPECT_EQ(loop.cars[CarId(1)].name, "a.1");
  EXPECT_LT(distance(loop.cars[CarId(1)].position, {80, 0}), 1e-3);
  EXPECT_LT(distance(loop.cars[CarId(3)].position, {0, 80}), 1e-3);
  const Physical line = physical_of(
      kStraight + "[[prop]]\nkind = 'block'\nposition = [0, 20]\n[[car]]\ncourse = 'way'\ncount = 3\nspacing = 20");
  EXPECT_EQ(line.cars[CarId(0)].position, Vec2{});
  EXPECT_NEAR(line.cars[CarId(1)].position.y, 24.5, 1);
  EXPECT_NEAR(line.cars[CarId(2)].position.y, 44.5, 1);
  EXPECT_EQ(physical_of("[[car]]\ncount = 3\nspacing = 5").cars[CarId(2)].position, (Vec2{0, 10}));
}

TEST(Cars, ThatCannotStartAreRefusedByName) {
  const std::string car = "[[car]]\nid = 'a'\n";
  EXPECT_TRUE(
      is_refused(car + "[[car]]\nid = 'b'\nposition = [3, 1]", {"test.toml:4", "car \"b\" starts inside car \"a\""}));
  EXPECT_TRUE(is_refused(car + "[[prop]]\nkind = 'rock'\nposition = [2, 0]", {"inside prop \"rock0\""}));
  EXPECT_TRUE(is_refused(car + "[[building]]\nposition = [0, 0]\nsize = 30", {"inside building"}));
  EXPECT_TRUE(is_refused(car + "position = [90, 0]\n[terrain]\nsize = 100", {"car \"a\" is off the terrain"}));
  EXPECT_TRUE(is_refused(kStraight + car + "course = 'wya'", {"\"way\""}));
  EXPECT_TRUE(is_refused(kStraight + car + "course = 'way'\nstart = 300", {"car \"a\"", "200.0 m long"}));
  EXPECT_TRUE(is_refused(kStraight + car + "course = 'way'\ncount = 90", {"no room"}));
  EXPECT_TRUE(is_refused(car + car, {"two cars"}));
  EXPECT_TRUE(warns(site_of(car + "[terrain]\nwater_level = 1"), "car \"a\" starts in the water"));
}

TEST(Cars, MayStartOnAPlatformOrUnderAHangingProp) {
  EXPECT_NO_THROW(site_of("[[car]]\n[[prop]]\nkind = 'block'\nposition = [0, 0]\nsize = [20, 6, 1]"));
  EXPECT_NO_THROW(site_of("[[car]]\n[[prop]]\nkind = 'crate'\nposition = [0, 0]\nlift = 4"));
}

TEST(Cars, HaveNamesThatSuitACellAndThatNoFlowHas) {
  const Site site = lay_out(four_arms(R"([[flow]]
id = "f"
from = "north"
to = "south"
per_hour = 100
[[car]]
id = "f.2"
[[car]]
id = "=a,b"
position = [20, 20])"));
  EXPECT_EQ(site.physical->cars[CarId(0)].name, "f.2_2");
  EXPECT_EQ(site.physical->cars[CarId(1)].name, "_=a_b");
}

TEST(Manual, EveryExampleOfTerrainIsAccepted) {
  std::ifstream file(CROSSWAY_SOURCE_DIR "/docs/terrain.md");
  const std::string page(std::istreambuf_iterator<char>(file), {});
  int examples = 0;
  for (std::size_t at = page.find("```toml\n"); at != std::string::npos; at = page.find("```toml\n", at), ++examples) {
    at += 8;
    std::string text = page.substr(at, page.find("```", at) - at);
    if (!text.starts_with("format")) text.insert(0, "format = 1\n");
    const Scenario scenario = parse_scenario(text, "terrain.md");
    const bool names_a_file = text.contains("heightmap =") || text.contains("gpx =");
    EXPECT_EQ(names_a_file ? scenario.warnings : lay_out(scenario).warnings, Warnings{}) << text;
  }
  EXPECT_GE(examples, 8);
}

}  // namespace
}  // namespace crossway::testing
