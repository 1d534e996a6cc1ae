#include <gtest/gtest.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <numbers>
#include <set>

#include "measure/lights.hpp"
#include "measure/movement_meter.hpp"
#include "measure/summary.hpp"
#include "measure/trajectories.hpp"

namespace crossway {
namespace {

const TypeId kCar(0);
const TypeId kBike(1);

/// One junction whose arms point at the given bearings, in degrees from east, with every turn but the U-turn.
class Star {
 public:
  explicit Star(const std::vector<int>& arms) {
    site.junctions.add({.name = "middle"});
    site.types.add({});
    site.types.add({.kind = Kind::Bike});
    for (const int arm : arms) {
      const double angle = arm * std::numbers::pi / 180;
      const Vec3 out{std::cos(angle), std::sin(angle), 0};
      add_link("in" + std::to_string(arm), {out * 100, out * 10});
      add_link("out" + std::to_string(arm), {out * 10, out * 100});
    }
    for (std::size_t from = 0; from < arms.size(); ++from) {
      for (std::size_t to = 0; to < arms.size(); ++to) {
        if (from != to) add_movement(from, to, (arms[to] - arms[from] + 360) % 360);
      }
    }
  }

  static LinkId in(std::size_t arm) { return LinkId(2 * arm); }
  static LinkId out(std::size_t arm) { return LinkId((2 * arm) + 1); }
  [[nodiscard]] TrackId lane(LinkId link) const { return site.links[link].lanes.front(); }

  [[nodiscard]] Movement movement(std::size_t from, std::size_t to) const {
    const std::vector<Movement> all = list_movements(site);
    return *std::ranges::find_if(all, [&](const Movement& m) { return m.from == in(from) && m.to == out(to); });
  }

  Site site;

 private:
  void add_link(const std::string& name, const std::vector<Vec3>& points) {
    const TrackId track = site.tracks.add({.path = Path(points), .link = LinkId(site.links.size())});
    site.links.add({.name = name, .lanes = {track}});
  }

  void add_movement(std::size_t from, std::size_t to, int angle) {
    Track track{.role = Track::Role::Movement, .from = lane(in(from)), .to = lane(out(to))};
    if (angle != 180) track.turn = angle < 180 ? Turn::Right : Turn::Left;
    site.junctions[JunctionId(0)].movements.push_back(site.tracks.add(track));
  }
};

enum Arm : std::size_t { East, North, West, South };
const std::vector<int> kCrossroads{0, 90, 180, 270};

MovementFigures named(const std::vector<MovementFigures>& figures, const std::string& name) {
  return *std::ranges::find(figures, name, &MovementFigures::name);
}

TEST(Movements, AreNamedByDirectionOfTravel) {
  const Star star(kCrossroads);
  EXPECT_EQ(star.movement(South, West).name, "NBL");
  EXPECT_EQ(star.movement(North, South).name, "SBT");
  EXPECT_EQ(star.movement(West, South).name, "EBR");
  EXPECT_EQ(star.movement(East, South).name, "WBL");
  EXPECT_EQ(Star({20, 110, 200, 290}).movement(South, West).name, "NBL");
}

TEST(Movements, HaveUniqueNamesAtAnyJunction) {
  for (const std::vector<int>& arms : {std::vector{0, 90, 180, 225, 270}, {45, 135, 225, 315}, {0, 10, 20, 180}}) {
    std::set<std::string> names;
    for (const Movement& movement : list_movements(Star(arms).site)) names.insert(movement.name);
    EXPECT_EQ(names.size(), arms.size() * (arms.size() - 1));
  }
  const Star five({0, 90, 180, 270, 225});
  EXPECT_EQ(five.movement(South, West).name, "NBL");
  EXPECT_EQ(five.movement(South, 4).name, "NBL2");
  EXPECT_EQ(five.movement(4, South).name, "NEBR2");
}

TEST(Movements, AreGradedByTheHandbook) {
  EXPECT_EQ(level_of_service(10, true), 'A');
  EXPECT_EQ(level_of_service(35, true), 'C');
  EXPECT_EQ(level_of_service(35.1, true), 'D');
  EXPECT_EQ(level_of_service(35.1, false), 'E');
  EXPECT_EQ(level_of_service(81, true), 'F');
}

TEST(MovementMeter, CountsMotorVehiclesAndThoseWhoWaitOutside) {
  const Star star(kCrossroads);
  const TrackId left = star.movement(South, West).tracks.front();
  Events events{.passed = {{left, kCar, 10}, {left, kCar, 20}, {left, kBike, 500}}};
  events.asked.insert(events.asked.end(), 5, {Star::in(South), Star::out(West), kCar});
  events.asked.push_back({Star::in(South), Star::out(West), kBike});
  events.asked.push_back({Star::in(South), Star::out(North), kCar});
  MovementMeter meter(star.site);
  meter.count(events);

  const MovementFigures alone = named(meter.figures({}), "NBL");
  EXPECT_EQ(alone.requested, 5U);
  EXPECT_EQ(alone.served, 2U);
  EXPECT_DOUBLE_EQ(alone.mean_delay, 15);

  const auto figures = meter.figures(std::vector<Backlog>{{Star::in(South), 4, 400}});
  EXPECT_DOUBLE_EQ(named(figures, "NBL").mean_delay, (30.0 + 300) / 5);
  EXPECT_DOUBLE_EQ(named(figures, "NBT").mean_delay, 100);
  EXPECT_DOUBLE_EQ(named(figures, "SBT").mean_delay, 0);
}

TEST(MovementMeter, TakesThe95thPercentileOfAllSamples) {
  const Star star(kCrossroads);
  MovementMeter meter(star.site);
  for (int sample = 1; sample <= 100; ++sample) {
    meter.sample_queues([&](TrackId lane) {
      if (lane == star.lane(Star::in(South))) return sample;
      return sample <= 5 ? 80 : 0;
    });
  }
  EXPECT_EQ(named(meter.figures({}), "NBR").queue95, 95);
  EXPECT_EQ(named(meter.figures({}), "SBR").queue95, 0);
}

TEST(Trajectories, RoundAndKeepSmallNumbers) {
  const Body body{.centre = {-0.00002, -1200.00504, 0.99996}, .facing = {0, -1}, .slope = 1, .speed = 0.05};
  std::string csv;
  append_trajectory_row(csv, 57600 + (3 * 0.02), "a.1", body, {});
  EXPECT_EQ(csv, "57600.06,a.1,car,0,-1200.005,1,-1.5708,0.7854,0,0.05,4.5,1.8\n");
}

TEST(Trajectories, GiveAWalkerAsADisc) {
  std::string csv;
  append_trajectory_row(csv, 2, "crowd.7", Figure{.centre = {1, 2, 3}, .facing = {0, 1}, .speed = 1.25});
  EXPECT_EQ(csv, "2,crowd.7,pedestrian,1,2,3,1.5708,0,0,1.25,0.44,0.44\n");
}

TEST(Summary, PrintsTheMovementsOfTheReport) {
  Summary summary;
  summary.results.rows = {
      {},
      {.level = ResultRow::Level::Movement,
       .junction = "centre",
       .name = "NBL",
       .whole = {.requested = 9, .served = 8, .delay = 81.5, .level_of_service = 'F', .queue95 = 173}}};
  EXPECT_TRUE(
      summary_text(summary).contains("centre    NBL               9       8   0.0      81.5    F          173\n"));
}

TEST(Lights, TellApartGroupsOfOneName) {
  Site site;
  SignalPlan plan;
  plan.name = "s";
  plan.groups.resize(2);
  for (SignalGroup& group : plan.groups) group.name = "a:right";
  plan.stages.emplace_back().aspects = {Aspect::Red, Aspect::Green};
  site.signals.add(plan);
  Frame frame;
  frame.aspects.add(plan.stages.front().aspects);
  std::string csv;
  LightsWriter(site).append_rows(csv, 0, frame);
  EXPECT_EQ(csv, "0,s,a:right,,red\n0,s,a:right:2,,green\n");
}

TEST(Summary, CountsWalkersAndTheirWaits) {
  const Summary summary{.walkers = {.requested = 9,
                                    .waiting_to_enter = 1,
                                    .walking = 5,
                                    .arrived = 3,
                                    .crossings = 4,
                                    .wait_seconds = 50,
                                    .longest_wait = 31}};
  EXPECT_EQ(nlohmann::json::parse(summary_json(summary))["pedestrians"], nlohmann::json::parse(R"({"requested": 9,
      "waiting_to_enter": 1, "walking": 5, "arrived": 3, "crossings": 4, "mean_wait_s": 12.5, "longest_wait_s": 31})"));
  EXPECT_TRUE(summary_text(summary).contains("4 crossings, after 12.5 s"));
  EXPECT_FALSE(summary_text({}).contains("People"));
}

TEST(MovementMeter, LeavesOutEveryKindOfRider) {
  for (const Kind kind : {Kind::Bike, Kind::Ebike, Kind::Scooter, Kind::Motorcycle}) {
    Star star(kCrossroads);
    star.site.types[kBike].kind = kind;
    MovementMeter meter(star.site);
    meter.count({.asked = {{.from = Star::in(South), .to = Star::out(North), .type = kBike}}});
    EXPECT_EQ(named(meter.figures({}), "NBT").requested, kind == Kind::Motorcycle ? 1U : 0U);
  }
}

TEST(MovementMeter, LeavesOutTheQueuesOfCycleLanes) {
  Star star(kCrossroads);
  star.site.types[kBike].vehicle_class = VehicleClass::Bike;
  star.site.tracks[star.lane(Star::in(South))].allowed = {Permissions::bit(VehicleClass::Bike)};
  MovementMeter meter(star.site);
  meter.sample_queues([](TrackId) { return 20; });
  EXPECT_EQ(named(meter.figures({}), "NBT").queue95, 0);
  EXPECT_EQ(named(meter.figures({}), "SBT").queue95, 20);
}

TEST(Summary, ReportsEachRemovalWithItsPlace) {
  const Summary summary{.removals = {{"say \"hi\" \xff", 12, "lane_0", {3, -4}}}};
  const auto removal = nlohmann::json::parse(summary_json(summary))["removals"][0];
  EXPECT_EQ(removal["id"], "say \"hi\" \uFFFD");
  EXPECT_EQ(removal["y"], -4);
  ASSERT_EQ(summary_warnings(summary).size(), 1U);
  EXPECT_TRUE(summary_warnings(summary)[0].contains("\"lane_0\" at (3.0, -4.0)"));
}

TEST(Summary, DoesNotWarnOfOneVehicleThatWaitsForAGap) {
  EXPECT_TRUE(summary_warnings({.waiting = {{"north", 1, 2}}}).empty());
  EXPECT_EQ(summary_warnings({.waiting = {{"north", 1, 200}}}).size(), 1U);
}

}  // namespace
}  // namespace crossway
