// What site/walks.hpp promises, checked on the bodies of real runs, and on bodies driven along every passage.

#include <cmath>
#include <set>

#include "support/drive.hpp"
#include "support/random_traffic.hpp"
#include "walks/support.hpp"

namespace crossway::testing {
namespace {

using Faults = std::set<std::string>;

void check_links(const Site& site, Faults& faults) {
  Table<WalkwayId, int> mentions(site.walkways.size());
  std::set<std::string> names;
  for (const WaypointId id : site.waypoints.ids()) {
    const Waypoint& at = site.waypoints[id];
    if (!names.insert(at.name).second) faults.insert("two waypoints are called " + at.name);
    if (at.next && site.walkways[at.next].from != id) faults.insert("next of " + at.name);
    if (at.previous && site.walkways[at.previous].to != id) faults.insert("previous of " + at.name);
    for (const WalkwayId way : at.branches) ++mentions[way];
    for (const WalkwayId way : {at.next, at.previous}) {
      if (way) ++mentions[way];
    }
  }
  names.clear();
  for (const WalkwayId id : site.walkways.ids()) {
    const Walkway& way = site.walkways[id];
    if (!names.insert(way.name).second) faults.insert("two walkways are called " + way.name);
    if (mentions[id] != 2 || way.length <= 0 || way.width < kLeastWalkwayWidth) faults.insert("shape of " + way.name);
  }
  for (const Crossing& crossing : site.crossings) {
    const double length = site.walkways[crossing.walkway].length;
    const double least = std::min(
        {crossing.road.from, length - crossing.road.to, -crossing.landings.from, crossing.landings.to - length});
    if (least < 0.5) faults.insert("ends of " + crossing.name);
  }
}

bool touches_capsule(const Site& site, const Walkway& way, const Box& body) {
  // The distance from a box to a point that moves along a line has one minimum.
  Span range{.from = 0, .to = way.length};
  const auto gap = [&](double along) { return distance_to(body, point_on(site, way, along)); };
  while (range.to - range.from > 0.001) {
    const double third = (range.to - range.from) / 3;
    if (gap(range.from + third) < gap(range.to - third)) {
      range.to -= third;
    } else {
      range.from += third;
    }
  }
  return gap(range.from) < way.width / 2;
}

bool touches_safe_ground(const Site& site, const Walkway& way, const Box& body) {
  if (way.crossing) {
    const Crossing& crossing = site.crossings[way.crossing];
    return overlap_depth(body, rectangle_of(site, crossing, {crossing.landings.from, crossing.road.from})) > 0 ||
           overlap_depth(body, rectangle_of(site, crossing, {crossing.road.to, crossing.landings.to})) > 0;
  }
  const Box around{.centre = point_on(site, way, way.length / 2),
                   .axis = way.direction,
                   .half_length = (way.length + way.width) / 2,
                   .half_width = way.width / 2};
  return overlap_depth(body, around) > 0 && touches_capsule(site, way, body);
}

void check_run(const std::shared_ptr<Site>& site, RunSettings settings, double seconds, Faults& faults) {
  settings.step = 0.25;
  World world(site, settings);
  Frame frame;
  std::size_t poses = 0;
  while (world.time() < seconds) {
    world.step();
    world.capture(frame);
    for (const Body& body : frame.bodies) {
      if (body.speed == 0) continue;
      ++poses;
      const Box box = Audit::box_of(world, body);
      for (const Walkway& way : site->walkways) {
        if (touches_safe_ground(*site, way, box)) faults.insert("a vehicle touches " + way.name);
      }
    }
  }
  EXPECT_GT(poses, 100U);
}

/// The positions on one track at which a body is, and the passage that describes them.
struct Leg {
  const Passage* passage = nullptr;
  double position = 0;
};

void check_pose(const Site& site, const Box& body, std::initializer_list<Leg> legs, Faults& faults) {
  for (const CrossingId id : site.crossings.ids()) {
    const Crossing& crossing = site.crossings[id];
    if (overlap_depth(body, rectangle_of(site, crossing, crossing.road)) <= 0) continue;
    Span band{.from = kForever, .to = -kForever};
    for (const Leg& leg : legs) {
      for (const CrossingZone& zone : leg.passage->crossings) {
        if (zone.crossing != id || leg.position < zone.start || leg.position > zone.end) continue;
        band = {.from = std::min(band.from, zone.band.from), .to = std::max(band.to, zone.band.to)};
      }
    }
    const auto touches = [&](Span part) { return overlap_depth(body, rectangle_of(site, crossing, part)) > 0; };
    if (band.from > band.to || touches({crossing.road.from, band.from}) || touches({band.to, crossing.road.to})) {
      faults.insert("a body is outside its zone on " + crossing.name);
    }
  }
}

/// Drives a size along a movement, and the lanes before and after it.
void check_movement(const Site& site, SizeId size, TrackId id, Faults& faults) {
  const SizeClass& body = site.clearance.sizes[size];
  const auto& passages = site.clearance.passages[size];
  const Track& movement = site.tracks[id];
  std::vector<Vec3> points = site.tracks[movement.from].path.points();
  points.append_range(movement.path.points());
  points.append_range(site.tracks[movement.to].path.points());
  const Path path(points);
  const double line = site.tracks[movement.from].length();
  const double start = std::max({body.tail(), site.tracks[movement.from].opens_at, line - 60});
  Vec2 facing = settled_facing(path, start, body);
  for (int i = 0; start + (i * 0.3) < std::min(path.length() - body.nose(), line + 100); ++i) {
    const double s = start + (i * 0.3);
    check_pose(site, body.box(path.at(s).xy(), facing),
               {{&passages[movement.from], s},
                {&passages[id], s - line},
                {&passages[movement.to], s - line - movement.length()}},
               faults);
    facing = trail_along(facing, path, s, s + 0.3, body.wheelbase());
  }
}

/// With a spawner of nobody, so that the graph is laid out and nothing holds vehicles up.
Faults faults_of(Scenario scenario, double seconds) {
  scenario.walks.clear();
  scenario.spawners = {{.id = "nobody"}};
  const auto site = site_of(scenario);
  Faults faults;
  check_links(*site, faults);
  check_run(site, scenario.run, seconds, faults);
  for (const SizeId size : site->clearance.sizes.ids()) {
    for (const TrackId id : site->tracks.ids()) {
      if (site->tracks[id].from && site->clearance.passages[size][id].open) check_movement(*site, size, id, faults);
    }
  }
  return faults;
}

TEST(SafeGround, InTheExamples) {
  for (const auto& file : std::filesystem::directory_iterator(CROSSWAY_SOURCE_DIR "/examples")) {
    if (file.path().extension() != ".toml") continue;
    const Scenario scenario = read_scenario(file.path());
    if (scenario.roads.empty()) continue;
    EXPECT_EQ(faults_of(scenario, 150), Faults{}) << file.path();
  }
}

TEST(SafeGround, WhereBusesTurnAtTightCornersAndChangeLane) {
  const Scenario scenario =
      example("crossroads", {"mix.town.bus=90", "junction.centre.corner_radius=2", "defaults.road.lane_width=3",
                             "junction.centre.stop_line_setback=0", "junction.centre.u_turns=true"});
  EXPECT_EQ(faults_of(scenario, 300), Faults{});
}

/// Footpaths go wherever they fall, through roads and junctions alike.
void scribble(Scenario& scenario, Random random) {
  for (const scenario::Junction& junction : scenario.junctions) {
    scenario::Footpath& path =
        scenario.footpaths.emplace_back(scenario::Footpath{.id = "path-" + junction.id, .width = random.between(1, 5)});
    for (int i = 0; i < 4; ++i) {
      path.waypoints.push_back(
          {.position = junction.position + Vec3{random.between(-50, 50), random.between(-50, 50)}});
    }
  }
  for (const scenario::Road& road : scenario.roads) {
    scenario.road_crosswalks.push_back(
        {.id = "zebra-" + road.id, .road = road.id, .position = random.between(-30, 30)});
  }
}

TEST(SafeGround, OnRandomNetworksWithRandomFootpaths) {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    Scenario scenario = random_traffic(seed);
    scribble(scenario, Random(seed, 2));
    EXPECT_EQ(faults_of(scenario, 90), Faults{}) << "seed " << seed;
  }
}

/// Paths and buildings that tangle round one street.
Scenario tangle(std::uint64_t seed) {
  Random random(seed);
  Scenario scenario =
      written(std::string(kStreet) + "[[crosswalk]]\nroad = 'main'\nposition = 100\n[[spawner]]\ncount = 0");
  // Whole metres, so that ends, sides and kerbs often coincide.
  const auto point = [&] { return Vec3{std::round(random.between(85, 115)), std::round(random.between(-15, 15))}; };
  for (int i = 0; i < 5; ++i) {
    scenario.footpaths.push_back(
        {.id = "p" + std::to_string(i),
         .width = random.between(1, 5),
         .loop = i == 0,
         .waypoints = {
             {.position = point()}, {.position = point(), .width = 2, .branches = {"p0.0"}}, {.position = point()}}});
  }
  for (const double side : {-1, 1}) {
    const Vec3 corner{point().x, side * std::round(random.between(4, 12))};
    scenario.buildings.push_back(
        {.outline = {corner, corner + Vec3{8, 0}, corner + Vec3{8, side * 6}, corner + Vec3{0, side * 6}}});
  }
  return scenario;
}

TEST(SafeGround, AmongTangledPathsAndBuildings) {
  for (std::uint64_t seed = 1; seed <= 150; ++seed) {
    const Site site = lay_out(tangle(seed));
    Faults faults;
    check_links(site, faults);
    for (const Walkway& way : site.walkways) {
      if (touches_safe_ground(site, way, {.centre = {100, 0}, .half_length = 100, .half_width = 3.2})) {
        faults.insert(way.name + " is in the road");
      }
      for (const Building& building : site.buildings) {
        const Box walls{
            .centre = mix(building.outline[0], building.outline[2], 0.5).xy(), .half_length = 3.98, .half_width = 2.98};
        if (touches_safe_ground(site, way, walls)) faults.insert(way.name + " is in a building");
      }
    }
    EXPECT_EQ(faults, Faults{}) << "seed " << seed;
  }
}

TEST(Pavements, OfRandomNetworksHangTogether) {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    Scenario scenario = random_traffic(seed);
    for (scenario::Road& road : scenario.roads) road.pavement_width = 2;
    for (scenario::Junction& junction : scenario.junctions) junction.crosswalk_width = 4;
    scenario.spawners = {{.id = "nobody"}};
    const Site site = lay_out(scenario);
    EXPECT_EQ(parts_of(site), 1) << "seed " << seed;
    EXPECT_FALSE(warns(site, {"left out"}) || warns(site, {"not used"}) || warns(site, {"no way out"}))
        << "seed " << seed;
    EXPECT_TRUE(std::ranges::all_of(site.crossings, &Crossing::marked)) << "seed " << seed;
  }
}

TEST(CrossingZones, LeaveRoomAtAStopLineThatAbutsTheCrosswalk) {
  Scenario scenario = example("crossroads", {"junction.centre.stop_line_setback=0"});
  scenario.spawners = {{.id = "nobody"}};
  const Site site = lay_out(scenario);
  ASSERT_EQ(site.crossings.size(), 4U);
  for (const SizeId size : site.clearance.sizes.ids()) {
    for (const TrackId id : site.junctions[JunctionId(0)].movements) {
      const Passage& passage = site.clearance.passages[size][id];
      if (!passage.open) continue;
      EXPECT_TRUE(site.clearance.passages[size][site.tracks[id].from].crossings.empty());
      ASSERT_EQ(passage.crossings.size(), 2U) << site.tracks[id].name;
      EXPECT_GT(passage.crossings.front().start, -site.clearance.sizes[size].nose());
    }
  }
}

/// The bus stops at 100 m.
Site bus_stop_by_zebra(int position) {
  return street_with("[[crosswalk]]\nid = 'zebra'\nroad = 'main'\nposition = " + std::to_string(position) + R"(
    [[spawner]]
    count = 0
    [[vehicle]]
    type = "bus"
    from = "main"
    stops = [{ road = "main", position = 100, duration = 10 }])");
}

TEST(CrossingZones, LeaveRoomAtABusStop) {
  const Site site = bus_stop_by_zebra(101);
  const SizeId bus(0);
  const auto& zones = site.clearance.passages[bus][site.links[LinkId(0)].lanes.front()].crossings;
  ASSERT_EQ(zones.size(), 1U);
  EXPECT_GT(zones.front().start + site.clearance.sizes[bus].nose(), 100);
}

TEST(CrossingZones, AStopOnACrosswalkIsWarnedOf) {
  const Site site = bus_stop_by_zebra(95);
  EXPECT_TRUE(warns(site, {"halt", "\"zebra\""}));
}

TEST(DeadEnds, ABranchOntoACrosswalkIsNamedAndNobodyLingersInTheRoad) {
  const std::string text = std::string(kStreet) + R"([[crosswalk]]
    id = "zebra"
    road = "main"
    position = 50
    [[footpath]]
    id = "walk"
    points = [[35, 12], { id = "fork", position = [50, 12], branch_ratio = 1, branches = "stub.0" }, [65, 12]]
    [[footpath]]
    id = "stub"
    points = [[50, 8], { id = "nowhere", position = [50, 0] }]
    [[spawner]]
    count = 10)";
  Drive drive(written(text, {"road.main.pavement_width=0"}));
  EXPECT_TRUE(warns(drive.world.site(), {"\"stub\"", "onto crosswalk \"zebra\"", "no way out", "\"nowhere\""}));
  std::map<std::uint32_t, double> on_ground_at;
  double longest_in_road = 0;
  int returns = 0;
  std::set<std::uint32_t> across;
  drive.run_to(600, [&] {
    for (const Figure& walker : drive.audit.frame().walkers) {
      if (std::abs(walker.centre.y) > 3.5) on_ground_at[walker.serial] = drive.world.time();
      longest_in_road = std::max(longest_in_road, drive.world.time() - on_ground_at[walker.serial]);
      if (walker.centre.y < -3.5) across.insert(walker.serial);
      if (walker.centre.y > 3.5) returns += static_cast<int>(across.erase(walker.serial));
    }
  });
  EXPECT_TRUE(drive.is_sound());
  EXPECT_GT(returns, 20);
  EXPECT_LT(longest_in_road, 20);
}

}  // namespace
}  // namespace crossway::testing
