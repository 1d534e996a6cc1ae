#include <cmath>
#include <format>

#include "support.hpp"
#include "support/audit.hpp"

namespace crossway::testing {
namespace {

constexpr double kGrade = 0.12;

Site campus_on(const Overrides& terrain) {
  return lay_out(load_scenario(CROSSWAY_SOURCE_DIR "/examples/campus.toml", terrain));
}

/// Much steeper than its roads may be.
Site campus_on_hills(int seed) {
  return campus_on({"terrain.generate=hills", "terrain.height=[0,25]", "terrain.wavelength=150", "terrain.spacing=2",
                    "terrain.drape=true", "terrain.grow=true", std::format("terrain.seed={}", seed)});
}

double steepest_of(const Path& path) {
  double steepest = 0;
  for (int i = 1; i <= static_cast<int>(path.length()); ++i) {
    steepest = std::max(steepest, std::abs(path.at(i).z - path.at(i - 1).z));
  }
  return steepest;
}

/// The least and the most by which a strip's middle and edges are above the land.
Span clearance_of(const Path& path, double width, const Terrain& terrain) {
  Span above{.from = kForever, .to = -kForever};
  for (int s = 0; s <= static_cast<int>(path.length()); ++s) {
    for (const double side : {-0.5, 0.0, 0.5}) {
      const Vec3 point = path.at(s);
      const double gap = point.z - terrain.height_at(point.xy() + (left_of(path.direction_at(s)) * (side * width)));
      above = {.from = std::min(above.from, gap), .to = std::max(above.to, gap)};
    }
  }
  return above;
}

void expect_bedded(const Path& path, double width, const Site& site, Span allowed, const std::string& name) {
  const Span above = clearance_of(path, width, site.physical->terrain);
  EXPECT_GT(above.from, allowed.from) << name << " is under the land";
  EXPECT_LT(above.to, allowed.to) << name << " is in the air";
}

void expect_graded(const Site& site, const Track& track) {
  EXPECT_LE(steepest_of(track.path), track.is_lane() ? kGrade + 0.003 : 1e-9) << track.name;
  if (track.length() > 0) expect_bedded(track.path, track.width, site, {0, 0.2}, track.name);
  if (!track.from) return;
  EXPECT_NEAR(site.tracks[track.from].path.points().back().z, track.path.at(0).z, 1e-6) << track.name;
  EXPECT_NEAR(site.tracks[track.to].path.at(0).z, track.path.points().back().z, 1e-6) << track.name;
}

TEST(Drape, GradesRoadsAndFitsTheLandToThem) {
  for (const int seed : {1, 2, 3}) {
    const Site site = campus_on_hills(seed);
    double steepest = 0;
    for (const Track& track : site.tracks) {
      expect_graded(site, track);
      steepest = std::max(steepest, steepest_of(track.path));
    }
    EXPECT_GT(steepest, 0.1);
    for (const auto& [path, width] : site.pavements) expect_bedded(path, width, site, {0, 0.2}, "a pavement");
    for (const Building& building : site.buildings) {
      for (const Vec3 corner : building.outline) {
        EXPECT_NEAR(corner.z, site.physical->terrain.height_at(corner.xy()), 0.1) << building.name;
      }
    }
  }
}

TEST(Drape, FitsTheLandToFootpaths) {
  for (const int seed : {1, 2, 3}) {
    const Site site = campus_on_hills(seed);
    // Paving is 0.15 m thick.
    for (const auto& [path, width] : site.footpaths) expect_bedded(path, width, site, {-0.15, 0.4}, "a footpath");
  }
}

TEST(Drape, VehiclesAndWalkersKeepToTheGroundWithACleanAudit) {
  World world(std::make_shared<const Site>(campus_on_hills(1)), {});
  const Terrain& terrain = world.site().physical->terrain;
  Audit audit;
  double steepest = 0;
  while (world.time() < 300) {
    audit.run(world, 2);
    for (const Body& body : audit.frame().bodies) {
      const Vec2 at = body.centre.xy();
      ASSERT_NEAR(body.centre.z, terrain.height_at(at), 0.2);
      ASSERT_NEAR(body.slope, (terrain.height_at(at + (body.facing * 2)) - terrain.height_at(at)) / 2, 0.04);
      steepest = std::max(steepest, std::abs(body.slope));
    }
    for (const Figure& walker : audit.frame().walkers) {
      ASSERT_NEAR(walker.centre.z, terrain.height_at(walker.centre.xy()), 0.4);
    }
  }
  EXPECT_GT(steepest, 0.1);
  EXPECT_GT(world.walker_totals().crossings, 10U);
  EXPECT_GT(world.walker_totals().arrived, 0U);
  EXPECT_EQ(audit.faults(), std::vector<std::string>());
}

TEST(Drape, ChangesNoRunOnLevelGround) {
  const auto places_on = [](const Overrides& terrain) {
    World world(std::make_shared<const Site>(campus_on(terrain)), {});
    while (world.time() < 30) world.step();
    Frame frame;
    world.capture(frame);
    std::vector<Vec3> places;
    places.reserve(frame.bodies.size() + frame.walkers.size());
    for (const Body& body : frame.bodies) places.push_back(body.centre);
    for (const Figure& walker : frame.walkers) places.push_back(walker.centre);
    return places;
  };
  const std::vector<Vec3> plain = places_on({});
  EXPECT_GT(plain.size(), 100U);
  EXPECT_TRUE(places_on({"terrain.drape=true", "terrain.grow=true"}) == plain);
}

std::string road(const std::string& id, const std::string& keys) {
  return "[[road]]\nid = '" + id + "'\n" + keys + "\n";
}

std::string dip_or_hill(const std::string& brush, int amount) {
  return std::format("[[sculpt]]\nbrush = '{}'\npoints = [[0, -190], [0, 190]]\nradius = 50\namount = {}\n", brush,
                     amount);
}

double height_of(const Site& site, const std::string& link, Vec2 point) {
  const Path& lane = site.tracks[std::ranges::find(site.links, link, &Link::name)->lanes.front()].path;
  return lane.at(lane.project(point)).z;
}

TEST(Drape, IsOffUnlessAskedFor) {
  const std::string text = "[terrain]\n" + dip_or_hill("raise", 4) + road("a", "from = [-150, 0]\nto = [150, 0]");
  const Site buried = site_of(text);
  EXPECT_EQ(height_of(buried, "a", {}), 0);
  EXPECT_TRUE(warns(buried, "below the terrain"));
  const Site laid = site_of(text, {"terrain.drape=true"});
  EXPECT_NEAR(height_of(laid, "a", {}), 3.8, 0.3);
  EXPECT_FALSE(warns(laid, "terrain"));
}

TEST(Drape, BridgesAndTunnelsRunStraightAndLeaveTheGroundAlone) {
  const auto across = [](int z) {
    return road("a", std::format("from = [-190, 0]\nto = [190, 0]\nvia = [[-90, 0, {0}], [90, 0, {0}]]", z));
  };
  const Site bridge = site_of("[terrain]\ndrape = true\n" + dip_or_hill("lower", 20) + across(3));
  EXPECT_NEAR(height_of(bridge, "a", {}), 3, 1.5);
  EXPECT_NEAR(bridge.physical->terrain.height_at({}), -20, 1e-4);
  const Site tunnel = site_of("[terrain]\ndrape = true\n" + dip_or_hill("raise", 30) + across(-6));
  EXPECT_NEAR(height_of(tunnel, "a", {}), -6, 2.5);
  EXPECT_NEAR(tunnel.physical->terrain.height_at({}), 30, 1e-4);
}

TEST(Drape, AnOverpassKeepsItsHeadroomOverAnEmbankment) {
  const std::string roads = road("a", "from = [-190, 0]\nto = [190, 0]") +
                            road("b", "from = [0, -190]\nto = [0, 190]\nvia = [[0, -60, 6], [0, 60, 6]]");
  const Site site = site_of("[terrain]\ndrape = true\n" + dip_or_hill("lower", 20) + roads);
  EXPECT_GT(height_of(site, "a", {}), -15);
  EXPECT_GT(height_of(site, "b", {}) - height_of(site, "a", {}), 5);
}

TEST(Drape, KeepsRoadsDryAndWarnsOfGreatEarthworks) {
  const std::string straight = road("a", "from = [-150, 0]\nto = [150, 0]");
  const Site causeway = site_of("[terrain]\ndrape = true\nwater_level = -1\n" + dip_or_hill("lower", 5) + straight);
  EXPECT_GT(causeway.physical->terrain.height_at({}), -1);
  EXPECT_LT(causeway.physical->terrain.height_at({0, 30}), -4);
  const std::string steep = "[terrain]\ndrape = true\ngenerate = 'slope'\nslope_deg = 20\n" + straight;
  EXPECT_TRUE(warns(site_of(steep), "max_grade_pct"));
  EXPECT_FALSE(warns(site_of(steep, {"terrain.max_grade_pct=40"}), "max_grade_pct"));
}

}  // namespace
}  // namespace crossway::testing
