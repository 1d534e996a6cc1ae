#include "serve/overlays.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "core/garage.hpp"
#include "core/rotation.hpp"
#include "serve/overlays/drawings.hpp"
#include "serve/overlays/probes.hpp"
#include "site/physical.hpp"
#include "support/scenes.hpp"

namespace crossway::serve {
namespace {

using testing::site_of;
using testing::written;

/// A car drives east from the origin, at a block of 2 by 4 by 3 m.
constexpr const char* kObstacleCourse = R"(
[[course]]
id = "line"
points = [[0, 0], [80, 0]]
[[car]]
id = "a"
model = "saloon"
course = "line"
[[prop]]
kind = "block"
position = [21, 0]
size = [2, 4, 3]
angle_deg = 0
)";

struct Extent {
  Vec3 low{1e9, 1e9, 1e9};
  Vec3 high{-1e9, -1e9, -1e9};
};

Extent extent_of(const Drawing& drawing, Ink ink) {
  Extent all;
  for (const Drawing::Stroke& stroke : drawing.strokes) {
    if (stroke.ink != ink) continue;
    for (const Vec3 end : {stroke.from, stroke.to}) {
      all.low = {std::min(all.low.x, end.x), std::min(all.low.y, end.y), std::min(all.low.z, end.z)};
      all.high = {std::max(all.high.x, end.x), std::max(all.high.y, end.y), std::max(all.high.z, end.z)};
    }
  }
  return all;
}

/// The inks of the level faces over a point.
std::set<Ink> inks_at(const Drawing& drawing, Vec3 point) {
  std::set<Ink> inks;
  for (std::size_t i = 0; i < drawing.corners.size(); i += 3) {
    const auto corner = [&](std::size_t k) { return (drawing.corners[i + (k % 3)].position - point).xy(); };
    const auto is_inside = [&](std::size_t k) { return cross(corner(k), corner(k + 1)) >= 0; };
    if (is_inside(0) && is_inside(1) && is_inside(2)) inks.insert(drawing.corners[i].ink);
  }
  return inks;
}

const Track& movement(const Site& site, Vec2 heading, Turn turn) {
  return *std::ranges::find_if(site.tracks, [&](const Track& track) {
    return track.from && track.turn == turn && dot(track.path.direction_at(0), heading) > 0.9;
  });
}

Vec3 before_line(const Site& site, const Track& movement, double metres) {
  const Path& lane = site.tracks[movement.from].path;
  return lane.at(lane.length() - metres);
}

TEST(Overlays, DrawALaneAsOneStrokeWithArrowsThatPointAlongIt) {
  const auto site = site_of(written(testing::straight(90)));
  const Drawing drawing = draw_lanes(*site);
  const Path& lane = site->tracks[TrackId(0)].path;
  ASSERT_GT(drawing.strokes.size(), 2);
  EXPECT_EQ(drawing.strokes[0].from, lane.points().front());
  EXPECT_EQ(drawing.strokes[0].to, lane.points().back());
  for (const Drawing::Stroke& barb : drawing.strokes | std::views::drop(1)) {
    EXPECT_NEAR(barb.to.y, lane.at(0).y, 1e-9);
    EXPECT_GT(barb.to.x, barb.from.x);
  }
  EXPECT_EQ(draw_overlay(*site, "lanes")->size(), 8 + (32 * drawing.strokes.size()));
  EXPECT_FALSE(draw_overlay(*site, "lane"));
}

TEST(Overlays, MarkEveryWaypointAndEveryLaneThatBranches) {
  const auto site = site_of(testing::example("campus"));
  const Drawing drawing = draw_waypoints(*site);
  const auto has_dot = [&](Vec3 point, bool forks) {
    return std::ranges::any_of(drawing.strokes, [&](const Drawing::Stroke& dot) {
      return dot.from == dot.to && distance(dot.to.xy(), point.xy()) < 1e-6 && (dot.ink == Ink::Branch) == forks;
    });
  };
  ASSERT_FALSE(site->waypoints.empty());
  for (const Waypoint& each : site->waypoints) EXPECT_TRUE(has_dot(each.position, !each.branches.empty())) << each.name;
  for (const Track& lane : site->tracks) {
    EXPECT_TRUE(!lane.is_lane() || has_dot(lane.path.points().back(), lane.exits.size() > 1)) << lane.name;
  }
}

TEST(Overlays, PutAStopZoneBeforeTheLineInTheInkOfItsSignalGroup) {
  const auto site = site_of(written(testing::lights(20)));
  const Drawing drawing = draw_stop_zones(*site);
  for (const Vec2 heading : {Vec2{1, 0}, Vec2{0, 1}}) {
    const Track& ahead = movement(*site, heading, Turn::Straight);
    EXPECT_TRUE(inks_at(drawing, before_line(*site, ahead, 3)).contains(numbered(ahead.signal_group)));
    EXPECT_TRUE(inks_at(drawing, before_line(*site, ahead, 8)).empty());
  }
  EXPECT_TRUE(inks_at(drawing, {}).empty());
}

TEST(Overlays, PutAStopZoneOnTheMinorRoad) {
  const auto site = site_of(written(testing::crossing("priority")));
  const Vec3 waiting = before_line(*site, movement(*site, {0, 1}, Turn::Straight), 3);
  EXPECT_EQ(inks_at(draw_stop_zones(*site), waiting), std::set{Ink::GiveWay});
}

TEST(Overlays, CoverWhereStreamsCrossAndMergeButNotTheOpenRoad) {
  const auto site = site_of(written(testing::crossing("priority") + testing::flow("a", "west", "", 100, 60) +
                                    testing::flow("b", "south", "", 100, 60)));
  const Drawing drawing = draw_conflicts(*site);
  const Track& east = movement(*site, {1, 0}, Turn::Straight);
  const Track& north = movement(*site, {0, 1}, Turn::Straight);
  EXPECT_TRUE(inks_at(drawing, {north.path.at(0).x, east.path.at(0).y}).contains(Ink::Crossing));
  EXPECT_TRUE(inks_at(drawing, east.path.at(east.length() - 1)).contains(Ink::Merging));
  EXPECT_TRUE(inks_at(drawing, before_line(*site, east, 20)).empty());
}

TEST(Overlays, LightADetectorWhileAVehicleIsOverIt) {
  testing::Drive drive(written(testing::lights(60) + testing::vehicle("a", "west", "east")));
  const Site& site = drive.world.site();
  const TrackId lane = movement(site, {1, 0}, Turn::Straight).from;
  const std::vector<Detector> detectors = detectors_of(site);
  const auto number = static_cast<std::size_t>(std::ranges::find(detectors, lane, &Detector::lane) - detectors.begin());
  const double x = extent_of(draw_detectors(site), numbered(number)).high.x;
  EXPECT_NEAR(x, site.tracks[lane].path.points().back().x - (2 * site.tracks[lane].speed_limit), 1e-6);
  int lit = 0;
  drive.run_to(30, [&] {
    const std::vector<DetectorState> states = read_detectors(drive.world);
    const bool occupied = states[number] == DetectorState::Occupied;
    lit += occupied ? 1 : 0;
    EXPECT_EQ(std::ranges::count(states, DetectorState::Occupied), occupied ? 1 : 0);
    for (const Body& body : drive.bodies()) {
      const double beyond = std::abs(body.centre.x - x) - (site.types[body.type].length / 2);
      EXPECT_TRUE(occupied ? beyond <= body.speed * drive.world.settings().step : beyond > 0) << body.centre.x;
    }
  });
  EXPECT_GT(lit, 0);
}

TEST(Overlays, ShowTheSolverShapesOfPropsAndCars) {
  const auto site = site_of(written(kObstacleCourse));
  const Drawing fixed = draw_fixed_colliders(*site);
  EXPECT_EQ(fixed.strokes.size(), 12);
  const Extent block = extent_of(fixed, Ink::Fixed);
  EXPECT_LT(distance(block.low.xy(), {20, -2}), 0.02);
  EXPECT_LT(length_of(block.high - Vec3{22, 2, 3}), 0.02);

  const CarModelId id = site->physical->cars[CarId(0)].model;
  const CarModel& model = site->physical->models[id];
  const Extent body = extent_of(draw_moving_colliders(*site), numbered(id.index));
  const Vec3 corner{(model.length / 2) - model.mass_ahead, model.width / 2, model.height - model.mass_height};
  EXPECT_LT(length_of(body.high - corner), 0.02);
}

TEST(Overlays, ShowRaysThatEndOnTheObstacleAndLeaveTheRunAlone) {
  const Scenario scenario = written(kObstacleCourse);
  World watched(site_of(scenario), scenario.run);
  World unwatched(watched.shared_site(), scenario.run);
  int hits = 0;
  while (watched.time() < 5) {
    watched.step();
    unwatched.step();
    for (const physics::SensorRay& ray : rays_near(watched, {})) {
      if (!ray.hit) continue;
      ++hits;
      EXPECT_NEAR(std::max(std::abs(ray.to.x - 21) - 1, std::abs(ray.to.y) - 2), 0, 0.02);
    }
  }
  EXPECT_GT(hits, 10);
  EXPECT_EQ(watched.state_hash(), unwatched.state_hash());
}

TEST(Overlays, OutlineTheGaragesModelsEvenWhereTheSiteHasNoCars) {
  const auto site = site_of(written(testing::straight(100)));
  const Drawing drawing = draw_moving_colliders(*site);
  ASSERT_FALSE(site->garage->models.empty());
  for (std::size_t number = 0; const CarModel& model : site->garage->models) {
    const Extent body = extent_of(drawing, numbered(number++));
    EXPECT_NEAR(body.high.x - body.low.x, model.length, 0.04) << model.name;
  }
}

TEST(Overlays, ShowTheSameRaysAsGuestsComeAndGo) {
  const Scenario scenario = written(kObstacleCourse);
  World alone(site_of(scenario), scenario.run);
  World visited(alone.shared_site(), scenario.run);
  visited.submit({.action = TakeWheel{.driver = 1, .near = {0, 200}}});
  visited.submit({.action = TakeWheel{.driver = 2, .near = {0, 300}}});
  visited.submit({.tick = 1, .action = TakeWheel{.driver = 1, .order = TakeWheel::Order::Leave}});
  visited.submit({.tick = 1, .action = TakeWheel{.driver = 2, .order = TakeWheel::Order::Autopilot}});
  for (int tick = 0; tick < 3; ++tick) {
    alone.step();
    visited.step();
    EXPECT_TRUE(visited.is_driven());
    EXPECT_FALSE(rays_near(alone, {}).empty());
    EXPECT_EQ(rays_near(visited, {0, 200}).size(), rays_near(alone, {}).size());
  }
}

TEST(Overlays, AnswerOnlyWhatIsWantedHoweverOddTheQuestion) {
  const Scenario scenario = written(kObstacleCourse);
  const World world(site_of(scenario), scenario.run);
  const auto ask = [&](const char* text) { return describe_probes(world, nlohmann::json::parse(text)); };
  for (const char* text : {"{}", R"({"wanted": "sensors"})", R"({"wanted": [1, null]})"}) {
    EXPECT_EQ(ask(text).dump(), R"({"time":0.0})");
  }
  const std::size_t count = ask(R"({"wanted": ["sensors"], "near": ["a", {}]})")["sensors"].size();
  EXPECT_GT(count, 0);
  EXPECT_EQ(count % 7, 0);
}

}  // namespace
}  // namespace crossway::serve
