#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <functional>
#include <ranges>

#include "core/dressing.hpp"
#include "core/map_sheet.hpp"
#include "ground/files.hpp"
#include "import/load.hpp"
#include "layout/ground/lay_ground.hpp"
#include "osm/maps.hpp"
#include "scenery/scenery.hpp"
#include "site/physical.hpp"
#include "support/drive.hpp"

namespace crossway::osm::test {
namespace {

using crossway::testing::Drive;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::ThrowsMessage;

const TagList kBridge{{"bridge", "yes"}, {"layer", "1"}};
const TagList kTunnel{{"tunnel", "yes"}, {"layer", "-1"}};

TagList road(TagList tags = {}) {
  tags.emplace_back("highway", "secondary");
  return tags;
}

/// Ways `id` to `id + 2`, through the origin and 300 m either side. The middle one has the tags.
void add_line(Sketch& map, Id id, Vec2 along, double half_span, const TagList& tags) {
  Id node = id;
  for (const double out : {-300.0, -half_span, half_span, 300.0}) map.node(node++, along.x * out, along.y * out);
  for (Id i = id; i < id + 3; ++i) map.way(i, {i, i + 1}, i == id + 1 ? road(tags) : road());
}

/// Way 21 runs north, over or under way 10.
Sketch crossing(const TagList& tags, const TagList& other = road()) {
  Sketch map;
  map.node(1, -300, 0);
  map.node(2, 300, 0);
  map.way(10, {1, 2}, other);
  add_line(map, 20, {0, 1}, 20, tags);
  return map;
}

/// Of the way's lane that is nearest to a point.
double height_of(const Site& site, const std::string& way, Vec2 point = {}) {
  Vec3 best{1e6, 1e6, NAN};
  for (const Track& lane : site.tracks) {
    if (!lane.is_lane() || !site.links[lane.link].name.contains(way)) continue;
    const Vec3 near = lane.path.at(lane.path.project(point));
    if (distance(near.xy(), point) < distance(best.xy(), point)) best = near;
  }
  return best.z;
}

/// Over any 3 m.
double steepest_of(const Site& site) {
  double steepest = 0;
  for (const Track& track : site.tracks) {
    for (int s = 0; s <= track.length(); ++s) {
      steepest = std::max(steepest, std::abs(track.path.at(s + 3).z - track.path.at(s).z) / 3);
    }
  }
  return steepest;
}

double share_steeper_than(const Site& site, double grade) {
  double steep = 0;
  double all = 0;
  for (const Track& track : site.tracks) {
    for (int s = 1; s <= track.length(); ++s, ++all) {
      if (std::abs(track.path.at(s).z - track.path.at(s - 1).z) > grade) ++steep;
    }
  }
  return steep / all;
}

bool notes(const Scenario& scenario, std::string_view words) {
  return std::ranges::any_of(scenario.dressing->map->notes,
                             [&](const ImportNote& note) { return note.reason.contains(words); });
}

TEST(Levels, ABridgeHasHeadroomAndRampsAndItsFlowNeverMeetsTheOther) {
  const Folder folder;
  folder.write("map.osm", crossing(kBridge).xml());
  Drive drive(load_scenario(folder.write("site.toml", R"(format = 1
    import = { file = "map.osm", traffic = 0, people = 0 }
    flow = [{ id = "under", route = ["w10"], per_hour = 900 },
            { id = "over", route = ["w20", "w21", "w22"], per_hour = 900 }])")));
  const Site& site = drive.world.site();
  EXPECT_EQ(height_of(site, "w10"), 0);
  EXPECT_NEAR(height_of(site, "w21"), 5.5, 0.01);
  EXPECT_GT(height_of(site, "w22", {0, 40}), 2) << "the ramp runs on beyond the bridge";
  EXPECT_EQ(height_of(site, "w22", {0, 100}), 0);
  EXPECT_LT(steepest_of(site), 0.085);

  int together = 0;
  drive.run_to(300, [&] {
    const auto is_there = [&](bool is_over) {
      return std::ranges::any_of(drive.bodies(), [&](const Body& body) {
        return norm(body.centre.xy()) < 5 && (body.centre.z > 5) == is_over && body.speed > 8;
      });
    };
    together += static_cast<int>(is_there(true) && is_there(false));
  });
  EXPECT_GT(together, 0) << "neither flow waits for the other";
  EXPECT_THAT(drive.audit.faults(), IsEmpty());
}

TEST(Levels, ATunnelDivesAndALayerAloneIsEnough) {
  for (const auto& [tags, height] :
       {std::pair(kTunnel, -5.5), std::pair(TagList{{"layer", "-1"}}, -5.5), std::pair(TagList{{"layer", "2"}}, 5.5)}) {
    const Scenario scenario = crossing(tags).scenario();
    const Site site = lay_out(scenario);
    EXPECT_NEAR(height_of(site, "w21"), height, 0.01);
    EXPECT_EQ(height_of(site, "w10"), 0);
    EXPECT_LT(steepest_of(site), 0.105);
    EXPECT_FALSE(notes(scenario, "no junction"));
  }
}

TEST(Levels, ATunnelPassesUnderAStreetThatSharesItsNode) {
  Sketch map;
  map.node(5, 0, 0);
  for (const Id id : {1, 2}) map.node(id, id == 1 ? -300 : 300, 0);
  for (const Id id : {3, 4}) map.node(id, 0, id == 3 ? -300 : 300);
  map.way(10, {1, 5, 2}, road());
  map.way(21, {3, 5, 4}, road(kTunnel));
  const Site site = lay_out(map.scenario());
  EXPECT_NEAR(height_of(site, "w10") - height_of(site, "w21"), 5.5, 0.01);
}

TEST(Levels, AnInterchangeHasStoreys) {
  Sketch map = crossing(kBridge);
  add_line(map, 30, unit({1, 1}), 60, {{"bridge", "yes"}, {"layer", "2"}});
  add_line(map, 40, unit({1, -1}), 60, kTunnel);
  const Site site = lay_out(map.scenario());
  EXPECT_NEAR(height_of(site, "w41"), -5.5, 0.01);
  EXPECT_EQ(height_of(site, "w10"), 0);
  EXPECT_NEAR(height_of(site, "w21"), 5.5, 0.01);
  EXPECT_NEAR(height_of(site, "w31"), 11, 0.01);
  EXPECT_LT(steepest_of(site), 0.105);
}

TEST(Levels, ABridgeRisesOnlyForWhatPassesUnderIt) {
  const auto height_over = [](const TagList& other) {
    Sketch map = crossing(kBridge, other);
    map.bounds({-400, -400}, {400, 400});
    return height_of(lay_out(map.scenario()), "w21");
  };
  EXPECT_EQ(height_over({{"waterway", "stream"}}), 0);
  EXPECT_EQ(height_over({{"railway", "subway"}, {"tunnel", "yes"}}), 0);
  EXPECT_NEAR(height_over({{"railway", "rail"}}), 5.5, 0.01);
  EXPECT_NEAR(height_over({{"highway", "footway"}}), 5.5, 0.01);
}

TEST(Levels, AnUntaggedCrossingIsAGuessAndLayoutSaysNoMore) {
  const Scenario scenario = crossing({}).scenario();
  EXPECT_TRUE(notes(scenario, "is taken to pass over"));
  const Site site = lay_out(scenario);
  EXPECT_NEAR(std::abs(height_of(site, "w2") - height_of(site, "w10")), 5.5, 0.01);
  for (const std::string& warning : site.warnings) EXPECT_FALSE(warning.contains("no junction")) << warning;
}

/// With a slip road from the end of the bridge, `reach` metres away, to the road under it.
Sketch with_slip_road(double reach) {
  Sketch map;
  map.node(1, -300, 0);
  map.node(2, reach, 0);
  map.node(3, 300, 0);
  map.way(10, {1, 2, 3}, road());
  add_line(map, 20, {0, 1}, reach, kBridge);
  map.way(50, {22, 2}, road());
  return map;
}

TEST(Levels, RampsRunOnThroughLevelJunctionsAndSteepenWhereTheyMust) {
  const Site site = lay_out(with_slip_road(48).scenario());
  EXPECT_GT(height_of(site, "w21") - height_of(site, "w10"), 5.4);
  EXPECT_THAT(steepest_of(site), AllOf(::testing::Gt(0.085), ::testing::Lt(0.15)));
  const Junction top = crossway::testing::called(site.junctions, "n22");
  EXPECT_GT(top.position.z, 2);
  for (const TrackId movement : top.movements) {
    for (const Vec3 point : site.tracks[movement].path.points()) EXPECT_NEAR(point.z, top.position.z, 0.3);
  }
}

TEST(Levels, TheCarriagewaysOfADividedRoadRiseTogether) {
  Sketch map;
  for (const Id id : {20, 30}) {
    const double x = id == 20 ? 4 : -4;
    map.node(id, x, -75 * x);
    map.node(id + 1, x, 75 * x);
    map.way(id, {id, id + 1}, road({{"oneway", "yes"}, {"bridge", "yes"}, {"name", "High Road"}}));
  }
  // It passes under one of them only.
  map.node(1, 2, 0);
  map.node(2, 300, 0);
  map.way(10, {1, 2}, road());
  const Site site = lay_out(map.scenario());
  EXPECT_NEAR(height_of(site, "w20"), 5.5, 0.01);
  EXPECT_NEAR(height_of(site, "w30"), 5.5, 0.3);
}

/// The heights at which a material's faces lie over or under a point.
std::vector<double> faces_at(const scenery::Scenery& drawn, scenery::Material material, Vec2 point) {
  std::vector<double> heights;
  const scenery::Mesh& mesh = drawn.meshes[material];
  for (const auto triangle : mesh.indices() | std::views::chunk(3)) {
    const auto side = [&](int i) {
      return cross(mesh.positions()[triangle[i]].xy() - point, mesh.positions()[triangle[(i + 1) % 3]].xy() - point);
    };
    const auto [least, most] = std::minmax({side(0), side(1), side(2)});
    if (least > 0 || most < 0) heights.push_back(mesh.positions()[triangle[0]].z);
  }
  return heights;
}

TEST(Levels, ATunnelIsUnderTheLawnAndItsRampsAreOpen) {
  using scenery::Material;
  using ::testing::DoubleNear;
  using ::testing::ElementsAre;
  Sketch map;
  add_line(map, 20, {0, 1}, 150, kTunnel);
  const scenery::Scenery drawn = scenery::build_scenery(lay_out(map.scenario()));
  EXPECT_THAT(faces_at(drawn, Material::Grass, {1.1, 3.3}), ElementsAre(DoubleNear(0, 0.1)));
  EXPECT_THAT(faces_at(drawn, Material::Concrete, {1.1, 3.3}), ::testing::Contains(DoubleNear(-1.1, 0.1)));
  EXPECT_THAT(faces_at(drawn, Material::Grass, {1.1, 121.3}), IsEmpty());
  EXPECT_THAT(faces_at(drawn, Material::Grass, {12.1, 121.3}), ElementsAre(DoubleNear(0, 0.1)));
}

/// Round the sketch's origin, 48° north and 11° east, in steps of 0.0005°.
std::string tiff_of(const std::function<double(Vec2)>& height_at) {
  std::vector<float> heights;
  for (int row = 0; row < 50; ++row) {
    for (int column = 0; column < 60; ++column) {
      const ground::Place place{48.01 - ((row + 0.5) * 0.0005), 10.99 + ((column + 0.5) * 0.0005)};
      heights.push_back(static_cast<float>(height_at(ground::offset_from({48, 11}, place))));
    }
  }
  return crossway::testing::geotiff(60, heights, {4326, 10.99, 48.01, 0.0005});
}

TEST(Elevation, LiesInItsTruePlaceAndSurvivesATomlFile) {
  const auto slope = [](Vec2 point) { return 500 + (0.05 * point.x) - (0.02 * point.y); };
  const Folder folder;
  folder.write("map.osm", crossing(kBridge).xml());
  folder.write("land.tif", tiff_of(slope));
  const Site site = lay_out(load_scenario(folder.write("site.toml", R"(format = 1
    import = { file = "map.osm", elevation = "land.tif" }
    prop = [{ kind = "rock", position = [100, 100] }])")));
  for (const Vec2 point : {Vec2{-350, 350}, Vec2{200, -150}, Vec2{380, 380}}) {
    EXPECT_NEAR(site.physical->terrain.height_at(point), slope(point), 0.1);
  }
  EXPECT_FALSE(site.physical->terrain.water_level);
  EXPECT_NEAR(height_of(site, "w10", {-200, 0}), 490, 0.3);
  EXPECT_GT(height_of(site, "w21") - height_of(site, "w10"), 5);
  EXPECT_NEAR(height_of(site, "w22", {0, 40}), site.physical->terrain.height_at({0, 40}), 0.2) << "a ramp is banked up";
}

TEST(Elevation, ATunnelRunsUnderItsHill) {
  Sketch map;
  add_line(map, 20, {0, 1}, 200, kTunnel);
  const Folder folder;
  const auto hill = [](Vec2 point) { return 100 + (60 * std::exp(-point.y * point.y / 6400)); };
  const Site site = lay_out(map.scenario({.elevation = folder.write("hill.tif", tiff_of(hill))}));
  EXPECT_NEAR(height_of(site, "w21"), 97, 4);
  EXPECT_NEAR(site.physical->terrain.height_at({0, 27.8}), hill({0, 27.8}), 0.1);  // At a sample of the file.
}

TEST(Elevation, TheSeaFollowsTheCoastline) {
  Sketch map = crossing(kBridge);
  map.bounds({-400, -500}, {400, 400});
  map.node(8, -600, -350);
  map.node(9, 600, -350);
  map.way(90, {8, 9}, {{"natural", "coastline"}});
  const Folder folder;
  const Site site = lay_out(map.scenario({.elevation = folder.write("flat.tif", tiff_of([](Vec2) { return 0.0; }))}));
  const Terrain& terrain = site.physical->terrain;
  EXPECT_EQ(terrain.water_level, 0);
  EXPECT_LT(terrain.height_at({100, -355}), -1);
  EXPECT_GT(terrain.height_at({100, -345}), 1);
  EXPECT_GT(height_of(site, "w10"), 1);
}

TEST(Elevation, AFileOfAnotherPlaceOrOfNoPlaceIsRefused) {
  const Folder folder;
  const std::string tile = crossway::testing::samples(std::vector<int>(9, 100), crossway::testing::big);
  const auto with = [&](const std::string& name) {
    return [path = folder.write(name, tile)] {
      Sketch map;
      map.origin = {48.5, 11.5};
      add_line(map, 20, {0, 1}, 20, {});
      return map.scenario({.elevation = path});
    };
  };
  EXPECT_NO_THROW(with("N48E011.hgt")());
  EXPECT_THAT(with("N43E007.hgt"), ThrowsMessage<InputError>(AllOf(HasSubstr("N43E007.hgt\" does not cover the map"),
                                                                   HasSubstr("N48E011.hgt"))));
  EXPECT_THAT(with("tile.hgt"), ThrowsMessage<InputError>(HasSubstr("does not say where on the globe")));
}

/// How the roads of a draped site lie, against their own heights in `level`.
struct Survey {
  int on_ground = 0;
  int on_walls = 0;
  int in_tunnels = 0;

  void check(Vec3 point, double own, const Terrain& terrain, const std::string& name) {
    const double above = point.z - terrain.height_at(point.xy());
    if (own < -5) {
      EXPECT_LT(above, -2) << name << " shows through the ground";
      ++in_tunnels;
    } else if (own > -0.5) {
      EXPECT_GT(above, -0.05) << name << " is underground";
      EXPECT_GT(point.z, 0.5) << name << " is in the sea";
    }
    if (std::abs(own) > 0.5) return;
    EXPECT_LT(above, 5) << name << " is in the air, higher than its walls";
    ++(above < 0.5 ? on_ground : on_walls);
  }
};

TEST(Elevation, MonacoHasNoRoadInTheAirOrUnderground) {
  const std::filesystem::path data = CROSSWAY_SOURCE_DIR "/../shared/data";
  if (!std::filesystem::exists(data / "osm/monaco.osm.gz")) GTEST_SKIP() << "needs ../shared";
  const Options options{.file = data / "osm/monaco.osm.gz", .elevation = data / "terrain/N43E007.hgt.zip"};
  const Scenario scenario = make_scenario(read_map(options), options);
  Scenario flat = scenario;
  flat.physical.reset();
  const Site level = lay_out(flat);
  Site site = level;
  layout::lay_ground(scenario, site);
  const Terrain& terrain = site.physical->terrain;

  Survey survey;
  for (const TrackId id : site.tracks.ids()) {
    const Track& track = site.tracks[id];
    for (int s = 0; s <= track.length(); s += 2) {
      survey.check(track.path.at(s), level.tracks[id].path.at(s).z, terrain, track.name);
    }
  }
  for (const JunctionId id : site.junctions.ids()) {
    for (const auto& [corner, own] : std::views::zip(site.junctions[id].outline, level.junctions[id].outline)) {
      survey.check(corner, own.z, terrain, site.junctions[id].name);
    }
  }
  EXPECT_GT(survey.in_tunnels, 1000);
  EXPECT_GT(survey.on_ground, 20 * survey.on_walls);
  EXPECT_LT(steepest_of(site), 0.25);
  EXPECT_LT(share_steeper_than(site, 0.155), 0.01);
  EXPECT_GT(std::ranges::max(site.junctions, {}, [](const Junction& each) { return each.position.z; }).position.z, 120);
}

}  // namespace
}  // namespace crossway::osm::test
