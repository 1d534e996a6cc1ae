#include <set>

#include "core/random.hpp"
#include "feed_commands/support.hpp"
#include "support/random_traffic.hpp"
#include "world/carry.hpp"
#include "world/replay.hpp"
#include "world/state.hpp"

namespace crossway::testing {
namespace {

std::size_t vehicles_on(const World& world, TrackId id) { return world.state().traffic.tracks[id].slots.size(); }

void close_link(World& world, const std::string& name, bool closed = true) {
  for (const TrackId id : world.site().links[link(world, name)].lanes)
    give(world, CloseLane{.lane = id, .closed = closed});
}

/// A way east through four junctions, and a longer one round by the north.
std::string two_ways() {
  return R"(
junction = [{ id = "a", position = [0, 0] }, { id = "b", position = [200, 0] }, { id = "c", position = [100, 120] }]
road = [{ id = "in", from = [-200, 0], to = "a" }, { id = "direct", from = "a", to = "b" },
        { id = "up", from = "a", to = "c" }, { id = "down", from = "c", to = "b" }, { id = "out", from = "b", to = [350, 0] }]
)" + flow("f", "in", "out", 600, 300);
}

TEST(Closure, DriversMergeBeforeItAndUseItAgainAfterwards) {
  Drive drive(written(crossing("priority") + flow("f", "west", "-east", 1300, 400), {"defaults.road.lanes=2"}));
  World& world = drive.world;
  const TrackId closed = lane(world, "-east_0");
  give(world, CloseLane{.lane = closed});
  drive.run_to(300, [&] { ASSERT_EQ(vehicles_on(world, closed), 0U); });
  EXPECT_EQ(world.closed_lanes(), std::vector{closed});
  EXPECT_GT(world.totals().arrived, 70U);
  give(world, CloseLane{.lane = closed, .closed = false});
  std::size_t most = 0;
  drive.run_to(600, [&] { most = std::max(most, vehicles_on(world, closed)); });
  EXPECT_GT(most, 1U);
  EXPECT_TRUE(world.closed_lanes().empty());
  EXPECT_EQ(world.totals().off_route, 0U);
  EXPECT_TRUE(drive.ended_well());
}

TEST(Closure, OfAWholeLinkSendsEveryoneRound) {
  Drive drive(written(two_ways()));
  World& world = drive.world;
  drive.run_to(60);
  close_link(world, "direct");
  drive.run_to(90);
  drive.run_to(600, [&] { ASSERT_EQ(vehicles_on(world, lane(world, "direct_0")), 0U); });
  EXPECT_GT(world.totals().off_route, 30U);
  EXPECT_TRUE(drive.ended_well());
}

TEST(Closure, WithNoWayRoundTheyWaitAndNobodyIsRemoved) {
  Drive drive(written(lights(20) + flow("f", "west", "-east", 600, 200), {step_of(0.5)}));
  World& world = drive.world;
  drive.run_to(45);
  close_link(world, "-east");
  drive.run_to(90);
  const Totals before = world.totals();
  ASSERT_GT(before.running, 0U);
  drive.run_to(1500);
  EXPECT_EQ(world.totals().running, before.running);
  EXPECT_EQ(world.totals().arrived, before.arrived);
  EXPECT_GT(world.totals().waiting_to_enter, before.waiting_to_enter);
  close_link(world, "-east", false);
  drive.run_to(2000);
  EXPECT_EQ(world.totals().off_route, 0U);
  EXPECT_TRUE(drive.ended_well());
}

TEST(Closure, ThoseWhoWaitOutsideHoldNobodyUp) {
  Drive drive(written(lights(20) + platoon("shut", "west", "-north", 10, 3) + platoon("free", "west", "-east", 12, 5)));
  close_link(drive.world, "-north");
  drive.run_to(200);
  EXPECT_EQ(drive.world.totals().arrived, 12U);
  EXPECT_EQ(drive.world.totals().waiting_to_enter, 10U);
  close_link(drive.world, "-north", false);
  drive.run_to(400);
  EXPECT_TRUE(drive.ended_well());
}

TEST(Closure, OnlyALaneCanBeClosed) {
  World world(site_of(written(lights(20))), {});
  for (const TrackId id : {TrackId(), TrackId(9999), world.site().tracks[lane(world, "west_0")].exits.front()}) {
    EXPECT_NE(world.fault_in({.action = CloseLane{.lane = id}}), "");
    world.submit({.action = CloseLane{.lane = id}});
  }
  world.step();
  EXPECT_TRUE(world.closed_lanes().empty());
}

TEST(Edit, KeepsClosuresScalesAndVehiclesFromAFeed) {
  Drive before(written(two_ways()));
  close_link(before.world, "direct");
  give(before.world, SetFlowScale{.flow = FlowId(0), .scale = 0});
  const RequestVehicles request{
      .from = link(before.world, "in"), .to = link(before.world, "out"), .count = 20, .within = 80};
  give(before.world, request);
  before.run_to(30);
  give(before.world, request);

  // A new road gives the others new ids.
  std::string text = two_ways();
  text.insert(text.find("{ id = \"in\""), "{ id = 'extra', from = [-200, 90], to = [-100, 90] }, ");
  Drive after(written(text));
  carry_over(before.world, after.world);
  EXPECT_EQ(after.world.totals().running, before.world.totals().running);
  after.run_to(600, [&] { ASSERT_EQ(vehicles_on(after.world, lane(after.world, "direct_0")), 0U); });
  EXPECT_EQ(after.world.totals().arrived, 40U);
  EXPECT_TRUE(after.ended_well());
}

/// Any of the commands of a feed. Many have faults.
Command random_command(const World& world, Random& random) {
  const Site& site = world.site();
  const LinkId from(random.bits() % site.links.size());
  const std::vector<TrackId>& lanes = site.links[from].lanes;
  const TrackId any_lane = lanes[random.bits() % lanes.size()];
  const std::vector<TrackId> closed = world.closed_lanes();
  const double kind = random.uniform();
  Command command{.tick = world.tick(), .action = CloseLane{.lane = any_lane}};
  if (kind < 0.3) {
    command.action = RequestVehicles{.from = from,
                                     .to = kind < 0.1 ? LinkId(random.bits() % site.links.size()) : LinkId(),
                                     .lane = kind > 0.2 ? any_lane : TrackId(),
                                     .count = 3,
                                     .within = random.between(0, 30)};
  } else if (kind < 0.35) {
    command.action = SetFlowScale{.flow = FlowId(random.bits() % site.flows.size()), .scale = random.between(0, 1.5)};
  } else if (kind < 0.4 && !site.signals.empty()) {
    command.action = TripDetector{.signal = SignalId(random.bits() % site.signals.size())};
  } else if (!closed.empty() && kind < 0.4 + (0.12 * static_cast<double>(closed.size()))) {
    command.action = CloseLane{.lane = closed[random.bits() % closed.size()], .closed = false};
  }
  return command;
}

/// Notes who is on each closed lane, or has been granted the way in. Nobody else may ever be there.
class Gatekeeper {
 public:
  void check(const World& world) {
    const traffic::Traffic& traffic = world.state().traffic;
    std::erase_if(allowed_, [&](const auto& each) { return !std::ranges::contains(traffic.closed, each.first); });
    for (const auto& [id, serials] : allowed_) {
      for (const traffic::Slot& slot : traffic.tracks[id].slots) {
        ASSERT_TRUE(serials.contains(slot.vehicle.serial)) << traffic.track(id).name << " at " << world.time();
      }
    }
    for (const TrackId id : traffic.closed) {
      if (!allowed_.contains(id)) allowed_[id] = committed_to(traffic, id);
    }
  }

 private:
  static std::set<std::uint32_t> committed_to(const traffic::Traffic& traffic, TrackId id) {
    std::set<std::uint32_t> serials;
    for (const traffic::Ref ref : traffic.roll_call()) {
      const traffic::Vehicle& vehicle = traffic[ref];
      if (vehicle.change.from == id || std::ranges::contains(vehicle.legs, id, &traffic::Leg::track))
        serials.insert(ref.serial);
    }
    return serials;
  }

  std::map<TrackId, std::set<std::uint32_t>> allowed_;
};

class RandomFeed : public ::testing::TestWithParam<int> {};

TEST_P(RandomFeed, IsSoundAndRepeats) {
  Scenario scenario = random_traffic(GetParam());
  scenario.run.step = std::max(scenario.run.step, 0.25);
  scenario.run.demand_scale = 0.4;
  Drive drive(scenario);
  World& world = drive.world;
  RunSettings threaded = scenario.run;
  threaded.threads = 2;
  World twin(world.shared_site(), threaded);
  std::string recording = recording_header(world);
  const auto submit = [&](const Command& command) {
    world.submit(command);
    twin.submit(command);
    recording += recording_line(world.site(), command);
  };
  Gatekeeper gatekeeper;
  const auto watch = [&] {
    twin.step();
    gatekeeper.check(world);
    const Totals& totals = world.totals();
    ASSERT_EQ(totals.requested, totals.waiting_to_enter + totals.running + totals.arrived + totals.removed);
  };
  Random random(GetParam(), 7);
  for (int round = 1; round <= 100; ++round) {
    submit(random_command(world, random));
    if (round % 25 == 0) twin.restore(twin.save(), "twin");
    drive.run_to(world.time() + 4, watch);
  }
  for (const TrackId id : world.closed_lanes())
    submit({.tick = world.tick(), .action = CloseLane{.lane = id, .closed = false}});
  drive.run_to(3000, watch);
  EXPECT_TRUE(drive.ended_well());
  EXPECT_EQ(twin.state_hash(), world.state_hash());

  World again(world.shared_site(), scenario.run);
  Replay replay(read_recording(recording + recording_end(world), "feed.jsonl", again.site()));
  for (replay.feed(again); !replay.is_over(); replay.feed(again)) again.step();
  EXPECT_EQ(replay.state_hash(), world.state_hash());
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomFeed, ::testing::Range(1, 61));

}  // namespace
}  // namespace crossway::testing
