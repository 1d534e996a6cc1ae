#include <cmath>
#include <format>
#include <numbers>

#include "ground/support.hpp"
#include "world/world.hpp"

namespace crossway::testing {
namespace {

const std::string kSlope = "[terrain]\ngenerate = 'slope'\nsize = 100\n";

std::string prop(const std::string& kind, const std::string& more = "") {
  return std::format("[[prop]]\nkind = '{}'\nposition = [10, 0]\n{}\n", kind, more);
}

/// The height of its lowest corner above the ground.
double lowest_gap(const Prop& prop, const Terrain& terrain) {
  double lowest = kForever;
  for (const Vec3 corner : prop.hulls.front()) {
    const Vec3 point = prop.position + prop.rotation.turn(corner);
    lowest = std::min(lowest, point.z - terrain.height_at(point.xy()));
  }
  return lowest;
}

bool is_inside(const Prop& box, Vec3 point) {
  const Vec3 own = box.rotation.inverse().turn(point - box.position);
  return std::abs(own.x) <= box.size.x / 2 && std::abs(own.y) <= box.size.y / 2 && own.z >= 0 && own.z <= box.size.z;
}

TEST(Props, LooseOnesAndRampsLieOnASlopeAndOthersReachIntoIt) {
  for (const char* kind : {"cone", "crate", "ramp"}) {
    const Physical physical = physical_of(kSlope + prop(kind, "angle_deg = 30"));
    EXPECT_NEAR(lowest_gap(physical.props[PropId(0)], physical.terrain), 0, 1e-4) << kind;
    EXPECT_NEAR(physical.props[PropId(0)].rotation.up().z, std::cos(std::numbers::pi / 18), 1e-4) << kind;
  }
  for (const char* kind : {"rock", "tree", "building", "block"}) {
    const Physical physical = physical_of(kSlope + prop(kind));
    EXPECT_LT(lowest_gap(physical.props[PropId(0)], physical.terrain), -0.1) << kind;
    EXPECT_FALSE(physical.props[PropId(0)].is_loose());
  }
  const Physical house = physical_of(kSlope + prop("building", "size = [10, 8, 5]"));
  EXPECT_NEAR(house.props[PropId(0)].position.z, house.terrain.height_at({5, 0}), 1e-4);
  EXPECT_NEAR(house.props[PropId(0)].position.z + house.props[PropId(0)].size.z, house.terrain.height_at({10, 0}) + 5,
              1e-4);
}

TEST(Props, MassLiftAndSizeAreKept) {
  const Physical physical =
      physical_of(prop("rock", "id = 'a'\nmass = 80\nlift = 2\nsize = [3, 2, 1]") + prop("cone", "fixed = true"),
                  {"prop.a.mass=90"});
  const Prop& rock = physical.props[PropId(0)];
  EXPECT_EQ(rock.mass, 90);
  EXPECT_EQ(rock.position, (Vec3{10, 0, 2}));
  EXPECT_EQ(std::ranges::max(rock.hulls.front(), {}, &Vec3::x).x, 1.5);
  EXPECT_EQ(std::ranges::max(rock.hulls.front(), {}, &Vec3::z).z, 1);
  EXPECT_FALSE(physical.props[PropId(1)].is_loose());
}

TEST(Props, EveryKindMakesASolidAtTheSmallestAndLargestSizes) {
  std::string text;
  for (const char* kind : {"rock", "tree", "ramp", "building", "block", "cone", "crate"}) {
    for (const char* size : {"[0.02, 0.02, 0.02]", "[2000, 2000, 2000]", "[2000, 0.02, 0.02]", "[2000, 2000, 0.02]",
                             "[0.02, 0.02, 2000]"}) {
      text += prop(kind, std::format("fixed = true\nsize = {}", size));
    }
  }
  EXPECT_NO_THROW(World(std::make_shared<const Site>(site_of(text)), RunSettings{}));
}

TEST(Props, AFenceFollowsTheGroundWithNoGaps) {
  const Physical physical = physical_of(R"([terrain]
generate = "hills"
size = 100
wavelength = 25
height = [0, 5]
[[prop]]
kind = "fence"
points = [[-40, -40], [40, -30], [40, -30], [0, 40]]
loop = true
size = [2.5, 0.02, 1.2])");
  const Path line(std::vector<Vec3>{{-40, -40}, {40, -30}, {0, 40}, {-40, -40}});
  for (int i = 0; i < 20 * line.length(); ++i) {
    const Vec2 point = line.at(i / 20.0).xy();
    for (const double height : {0.0, 1.05}) {
      const auto covers = [&](const Prop& panel) {
        return is_inside(panel, at_height(point, physical.terrain.height_at(point) + height));
      };
      ASSERT_TRUE(std::ranges::any_of(physical.props, covers)) << i / 20.0 << " m along, " << height << " m up";
    }
  }
  EXPECT_EQ(physical.props[PropId(0)].size.y, 0.12);
}

TEST(Props, AScatterKeepsOutOfWaterOffSteepGroundAndAwayFromCourses) {
  const std::string text = R"([terrain]
generate = "island"
spacing = 2
[[course]]
points = [[-60, 0], [60, 0]]
[[scatter]]
kind = "tree"
count = 300
clearance = 10
max_slope_deg = 15)";
  const Physical physical = physical_of(text);
  ASSERT_EQ(physical.props.size(), 300);
  for (const Prop& tree : physical.props) {
    EXPECT_GT(tree.position.z, 0);
    EXPECT_GE(physical.terrain.normal_at(tree.position.xy()).z, std::cos(std::numbers::pi / 12));
    EXPECT_GT(distance(tree.position.xy(), {std::clamp(tree.position.x, -60.0, 60.0), 0}), 10);
  }
  EXPECT_EQ(physical_of(text).props[PropId(9)].position, physical.props[PropId(9)].position);
  EXPECT_NE(physical_of(text, {"scatter.0.seed=5"}).props[PropId(9)].position, physical.props[PropId(9)].position);
  EXPECT_TRUE(warns(site_of("[[scatter]]\nkind = 'rock'\ncount = 99\nposition = [0, 0]\nradius = 4"), "room for only"));
}

TEST(Props, SpringsJoinCarsLoosePropsAndFixedPoints) {
  const Physical physical = physical_of(kSlope + prop("block", "id = 'post'\nangle_deg = 90\nlift = 1") +
                                        prop("crate", "id = 'box'\nlift = 3") + R"(
[[car]]
id = "tug"
[[spring]]
from = { car = "tug", point = [-2, 0, 0] }
to = "box"
stiffness = 500
[[spring]]
from = { prop = "post", point = [0.5, 0, 1] }
to = "tug"
stiffness = 900
damping = 7
length = 4
[[spring]]
from = [20, 0]
to = "box"
stiffness = 1)");
  const Spring& tow = physical.springs[0];
  EXPECT_EQ(tow.from.car, CarId(0));
  EXPECT_EQ(tow.from.point, (Vec3{-2, 0, 0}));
  EXPECT_EQ(tow.to.prop, PropId(1));
  EXPECT_EQ(tow.to.point, (Vec3{0, 0, 0.4}));
  EXPECT_LT(tow.length, 0);
  const Spring& tether = physical.springs[1];
  EXPECT_FALSE(tether.from.prop);
  EXPECT_LT(length_of(tether.from.point - Vec3{10, 0.5, physical.terrain.height_at({10, 0}) + 2}), 1e-6);
  EXPECT_EQ(tether.length, 4);
  EXPECT_EQ(tether.damping, 7);
  EXPECT_EQ(physical.springs[2].from.point.z, physical.terrain.height_at({20, 0}));
}

TEST(Props, BuildingsAndObstaclesAreSetOnTheTerrain) {
  const Site site = site_of(kSlope + "[[building]]\nposition = [20, 0]\nsize = 10\n[[obstacle]]\nposition = [-20, 0]");
  EXPECT_NEAR(site.buildings.front().outline.front().z, site.physical->terrain.height_at({15, 0}), 1e-4);
  EXPECT_NEAR(site.obstacles[ObstacleId(0)].ground, site.physical->terrain.height_at({-20.5, 0}), 1e-4);
}

TEST(Props, ImpossibleOnesAreRefusedByName) {
  EXPECT_TRUE(is_refused(prop("crate", "mass = 0"), {"test.toml:5", "\"mass\""}));
  EXPECT_TRUE(is_refused(prop("tree", "mass = 5"), {"\"tree0\"", "loose"}));
  EXPECT_TRUE(is_refused(prop("rock", "size = [1, 0, 1]"), {"\"size\""}));
  EXPECT_TRUE(is_refused("[terrain]\nsize = 10\n" + prop("rock"), {"\"rock0\"", "off the terrain"}));
  EXPECT_TRUE(is_refused("[[prop]]\nkind = 'fence'\npoints = [[1, 1], [1, 1]]", {"\"fence0\""}));
  EXPECT_TRUE(is_refused("[[scatter]]\nkind = 'rock'\ncount = 3", {"no area"}));
  const std::string spring = "[[spring]]\nstiffness = 1\nfrom = [0, 0, 1]\n";
  EXPECT_TRUE(is_refused(prop("rock") + spring + "to = 'rock0'", {"\"spring0\"", "both ends fixed"}));
  EXPECT_TRUE(is_refused(prop("crate") + spring + "to = 'crat0'", {"\"crate0\""}));
}

}  // namespace
}  // namespace crossway::testing
