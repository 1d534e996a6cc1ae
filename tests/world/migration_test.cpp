// data/formatN holds snapshots as a release wrote them, each with its scenario and its last frame of trajectories.

#include <filesystem>
#include <fstream>
#include <sstream>

#include "import/load.hpp"
#include "scenario/support.hpp"
#include "site/physical.hpp"
#include "support/random_traffic.hpp"
#include "support/scenes.hpp"
#include "support/seeds.hpp"
#include "world/snapshot/document.hpp"

namespace crossway::testing {
namespace {

namespace fs = std::filesystem;
using snapshot::Json;

fs::path stored(const std::string& name) { return fs::path(CROSSWAY_SOURCE_DIR "/tests/world/data") / name; }

std::string text_of(const fs::path& file) { return (std::ostringstream() << std::ifstream(file).rdbuf()).str(); }

std::string snapshot_of(const std::string& scenario) { return text_of(stored(scenario).replace_extension("snapshot")); }

struct Row {
  Vec2 centre;
  double heading = 0;
  double speed = 0;
};

std::map<std::string, Row> rows_of(const std::string& scenario) {
  std::map<std::string, Row> rows;
  std::ifstream file(stored(scenario).replace_extension("csv"));
  std::string line;
  for (std::getline(file, line); std::getline(file, line);) {
    const auto cells = line | std::views::split(',') | std::ranges::to<std::vector<std::string>>();
    rows[cells[1]] = {{std::stod(cells.at(3)), std::stod(cells.at(4))}, std::stod(cells.at(6)), std::stod(cells.at(9))};
  }
  return rows;
}

void expect_same_bodies(const World& world, const std::map<std::string, Row>& rows) {
  Frame frame;
  world.capture(frame);
  ASSERT_EQ(frame.bodies.size() + frame.walkers.size() + frame.cars.size() + frame.guests.size(), rows.size());
  for (const GuestPose& guest : frame.guests) {
    const Vec3 middle = guest.pose.position - (guest.pose.rotation.ahead() * guest.model->mass_ahead);
    EXPECT_LT(distance(middle.xy(), rows.at(guest.name).centre), 0.05) << guest.name;
  }
  for (const Figure& walker : frame.walkers) {
    EXPECT_LT(distance(walker.centre.xy(), rows.at(world.name_of(walker)).centre), 0.01) << world.name_of(walker);
  }
  for (const CarPose& car : frame.cars) {
    const Physical& physical = *world.site().physical;
    const Car& described = physical.cars[car.car];
    const Vec3 middle = car.position - (car.rotation.ahead() * physical.models[described.model].mass_ahead);
    EXPECT_LT(distance(middle.xy(), rows.at(described.name).centre), 0.05) << described.name;
    EXPECT_NEAR(length_of(car.velocity), rows.at(described.name).speed, 0.01) << described.name;
  }
  for (const Body& body : frame.bodies) {
    const Row& row = rows.at(world.name_of(body));
    EXPECT_LT(distance(body.centre.xy(), row.centre), 0.01) << world.name_of(body);
    EXPECT_LT(distance(body.facing, {std::cos(row.heading), std::sin(row.heading)}), 0.001) << world.name_of(body);
    EXPECT_NEAR(body.speed, row.speed, 0.001) << world.name_of(body);
  }
}

void expect_whole(const World& world, const std::string& scenario) {
  Json was = Json::parse(snapshot_of(scenario)).at("world");
  // Before version 0.3, every journey was drawn by its share.
  // Before 0.6, no command asked for a vehicle or shut one out, and no period was counted.
  const Json no_call{{"from", nullptr}, {"to", nullptr}, {"lane", nullptr}, {"type", nullptr}};
  for (Json& requests : was.at("waiting")) {
    for (Json& request : requests) {
      request.emplace("journey", -1);
      request.emplace("call", no_call);
      request.emplace("shut_out", false);
    }
  }
  const Json no_countdown{{"left", 0}, {"next", 0}, {"scale", 0}, {"fraction", 0.5}};
  for (Json& flow : was.at("flows")) flow.emplace("countdown", no_countdown);
  const Json is = Json::parse(world.save()).at("world");
  for (const char* part : {"tick", "totals", "waiting", "flows", "flows_begun", "last_serial", "demand_scale"}) {
    EXPECT_EQ(is.at(part), was.at(part)) << part;
  }
  expect_same_bodies(world, rows_of(scenario));
  EXPECT_EQ(world.restore_warnings(), Warnings{});
}

/// With no more demand, everyone must get to their end.
void expect_all_to_arrive(Drive& drive) {
  const Totals& totals = drive.world.totals();
  drive.audit.run(drive.world, 90);
  drive.world.submit({.action = SetDemandScale{0}});
  for (int i = 0; i < 60 && totals.arrived < totals.requested; ++i) drive.audit.run(drive.world, 10);
  EXPECT_EQ(totals.arrived, totals.requested);
  EXPECT_TRUE(drive.is_sound());
}

std::vector<std::string> stored_scenarios() {
  std::vector<std::string> names;
  for (const fs::path& file : fs::recursive_directory_iterator(stored(""))) {
    if (file.extension() == ".toml" || file.extension() == ".sumocfg") names.push_back(relative(file, stored("")));
  }
  std::ranges::sort(names);
  return names;
}

TEST(StoredSnapshot, OpensWholeAndRunsOn) {
  ASSERT_GE(stored_scenarios().size(), 5U);
  for (const std::string& name : stored_scenarios()) {
    SCOPED_TRACE(name);
    Drive drive(load_scenario(stored(name)));
    drive.world.restore(snapshot_of(name), name);
    expect_whole(drive.world, name);
    expect_all_to_arrive(drive);
  }
}

TEST(StoredSnapshot, OpensWithTheExampleThatHasSinceGainedWalkers) {
  for (const std::string name : {"crossroads", "roundabout"}) {
    SCOPED_TRACE(name);
    Drive drive(example(name));
    drive.world.restore(snapshot_of("format1/" + name), name);
    expect_whole(drive.world, "format1/" + name);
    expect_all_to_arrive(drive);
    EXPECT_GT(drive.world.walker_totals().crossings, 0U);
  }
}

TEST(StoredSnapshot, KeepsDriversAndTheirCarsInAnotherVersion) {
  using Order = TakeWheel::Order;
  Drive before(load_scenario(stored("format2/robots.toml")));
  before.run_to(40);
  while (before.bodies().empty() || before.audit.frame().guests.empty()) before.audit.step(before.world);
  const double start = before.world.time();
  const std::uint32_t taken = before.bodies().front().serial;
  before.world.submit({.action = TakeWheel{.driver = 1, .order = Order::Vehicle, .target = taken}});
  before.world.submit({.action = TakeWheel{.driver = 2, .near = {0, 70}}});
  for (const std::uint32_t driver : {1, 2})
    before.world.submit({.action = TakeWheel{.driver = driver, .order = Order::Autopilot}});
  before.run_to(start + 2);
  Json document = snapshot::unseal(before.world.save(), {});
  document["version"] = "0.0.1";

  Drive after(before.world.shared_site(), before.world.settings());
  after.world.restore(snapshot::seal(document), "other");
  EXPECT_EQ(after.world.restore_warnings(), Warnings{});
  before.run_to(start + 5);
  after.run_to(start + 5);
  const std::vector<GuestPose>& guests = before.audit.frame().guests;
  ASSERT_GE(guests.size(), 3U);
  ASSERT_EQ(after.audit.frame().guests.size(), guests.size());
  for (const auto& [was, is] : std::views::zip(guests, after.audit.frame().guests)) {
    EXPECT_EQ(is.name, was.name);
    EXPECT_EQ(is.pose.driver, was.pose.driver);
    EXPECT_LT(distance(is.pose.position.xy(), was.pose.position.xy()), 0.5) << is.name;
  }
}

TEST(StoredSnapshot, KeepsItsPlaceInTheSignalCycle) {
  // It is 7.5 s into the 30 s of green for east and west.
  World world(site_of(example("crossroads")), {});
  world.restore(snapshot_of("format1/crossroads"), "old");
  const Track& movement = world.site().tracks[called(world.site().tracks, "east_0").exits.front()];
  Frame frame;
  do {
    world.step();
    world.capture(frame);
  } while (frame.aspects[movement.signal][movement.signal_group] != Aspect::Yellow && world.time() < 300);
  EXPECT_NEAR(world.time(), 111 + 22.5, 0.11);
}

TEST(StoredSnapshot, IsRefusedForAnotherSite) {
  const std::string snapshot = snapshot_of("format1/crossroads");
  const auto refuses = [&](const std::string& scenario, const std::string& change, const char* cause) {
    const Scenario other = load_scenario(stored("format1/" + scenario), std::vector{change});
    World world(site_of(other), other.run);
    return refused([&] { world.restore(snapshot, "old"); }, {"old: ", cause, "fix: "}) << change;
  };
  EXPECT_TRUE(refuses("roundabout.toml", "run.seed=1", "another site, 'Crossroads'"));
  EXPECT_TRUE(refuses("roundabout.toml", "name=Crossroads", "another site"));
  World busier(site_of(load_scenario(stored("format1/roundabout.toml"), std::vector<std::string>{"flow.*.per_hour=9"})),
               {});
  EXPECT_TRUE(refused([&] { busier.restore(snapshot_of("format1/roundabout"), "old"); }, {"another site"}));
  EXPECT_TRUE(refuses("crossroads.toml", "run.seed=2", "add --seed 1"));
  for (const char* change :
       {"junction.centre.arm_length=150", "defaults.road.lanes=3", "road.north.lane_width=3.2",
        "defaults.road.speed_limit_kmh=60", "vehicle_type.car.length=5", "flow.in.type=bus", "turning.all.left=200"}) {
    EXPECT_TRUE(refuses("crossroads.toml", change, "another site"));
  }
}

TEST(StoredSnapshot, OpensUnderAnotherTitleAndWarnsWhereItCannotTell) {
  const auto warnings = [](const std::string& change) {
    World world(site_of(load_scenario(stored("format1/crossroads.toml"), std::vector{change})), {});
    world.restore(snapshot_of("format1/crossroads"), "old");
    return world.restore_warnings().size();
  };
  EXPECT_EQ(warnings("name=Renamed"), 0U);
  EXPECT_EQ(warnings("flow.*.per_hour=401"), 1U);
}

/// As if a version with other signal plans and conflict zones had written it.
Json from_another_version(const World& world) {
  Json document = snapshot::unseal(world.save(), {});
  document["version"] = "0.1.9";
  document["site"]["signals"] = document["site"]["bake"] = "other";
  return document;
}

TEST(Migration, KeepsRandomTrafficSoundFromAnyMoment) {
  for_seeds(3, [](std::uint64_t seed) {
    Drive drive(random_traffic(seed));
    while (drive.world.time() < kRandomDemandSeconds) {
      drive.audit.run(drive.world, 23);
      const std::uint64_t running = drive.world.totals().running;
      drive.world.restore(snapshot::seal(from_another_version(drive.world)), "old");
      RC_ASSERT(drive.world.restore_warnings().empty());
      RC_ASSERT(drive.world.totals().running == running);
    }
    if (!drive.is_sound()) RC_FAIL(drive.is_sound().message());
  });
}

TEST(Migration, OrdersVehiclesThatHadNoOrderUnderTheOldZones) {
  Drive drive(
      read_scenario(stored("format1/crossroads.toml"), std::vector<std::string>{"run.step=0.5", "run.demand_scale=2"}));
  std::size_t dropped = 0;
  while (drive.world.time() < 300) {
    drive.audit.run(drive.world, 3.5);
    Json document = from_another_version(drive.world);
    for (Json& vehicle : document["world"]["vehicles"])
      dropped += std::exchange(vehicle["waits"], Json::array()).size();
    drive.world.restore(snapshot::seal(document), "old");
  }
  EXPECT_GT(dropped, 20U);
  expect_all_to_arrive(drive);
}

TEST(Migration, SendsAVehicleOnAMovementThatIsGoneBackToWait) {
  Json document = snapshot::unseal(snapshot_of("format1/crossroads"), {});
  const auto& vehicles = document["world"]["vehicles"];
  const auto is_inside = [](const Json& each) { return !each["legs"][each["at"].get<std::size_t>()]["lane"]; };
  const std::string movement = std::ranges::find_if(vehicles, is_inside)->at("track").dump();
  std::string text = document.dump();
  for (std::size_t at = 0; (at = text.find(movement, at)) != std::string::npos;) {
    text.replace(at, movement.size(), R"("gone")");
  }
  Drive drive(load_scenario(stored("format1/crossroads.toml")));
  drive.world.restore(snapshot::seal(Json::parse(text)), "old");
  const Totals& totals = drive.world.totals();
  ASSERT_GT(totals.waiting_to_enter, 0U);
  EXPECT_EQ(totals.running + totals.waiting_to_enter, vehicles.size());
  EXPECT_TRUE(drive.world.restore_warnings().at(0).contains(std::format("again ({})", totals.waiting_to_enter)));
  expect_all_to_arrive(drive);
}

}  // namespace
}  // namespace crossway::testing
