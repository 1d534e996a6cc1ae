#include <filesystem>

#include "core/random.hpp"
#include "driving/player.hpp"
#include "import/load.hpp"

namespace crossway::testing {
namespace {

TakeWheel any_order(const Frame& frame, Random& random) {
  constexpr std::array kOrders{Order::NewCar, Order::Vehicle, Order::Vehicle, Order::Car,       Order::Steer,
                               Order::Steer,  Order::Steer,   Order::Steer,   Order::Autopilot, Order::Autopilot,
                               Order::Reset,  Order::Release, Order::Abandon, Order::Leave};
  constexpr std::array kModels{"", "van", "rover", "hatchback"};
  TakeWheel command{.driver = static_cast<std::uint32_t>(1 + (random.bits() % 4)),
                    .order = kOrders.at(random.bits() % kOrders.size()),
                    .model = kModels.at(random.bits() % kModels.size()),
                    .target = static_cast<std::uint32_t>(random.bits() % 6),
                    .controls = {.steer = random.between(-0.3, 0.3), .throttle = random.between(-0.5, 1.5)}};
  if (frame.bodies.empty()) return command;
  const Body& body = frame.bodies[random.bits() % frame.bodies.size()];
  command.near = body.centre.xy();
  if (command.order == Order::Vehicle) command.target = body.serial;
  return command;
}

void expect_sound(const Player& player) {
  const auto is_vehicle = [](const GuestPose& each) { return each.serial != 0; };
  const Totals& totals = player.world.totals();
  ASSERT_TRUE(adds_up(totals));
  // A driver may keep a vehicle after its trip has ended.
  ASSERT_GE(player.frame.bodies.size() + std::ranges::count_if(player.frame.guests, is_vehicle), totals.running);
  ASSERT_LE(player.frame.bodies.size(), totals.running);
  for (const GuestPose& guest : player.frame.guests) {
    ASSERT_LT(length_of(guest.pose.velocity), 60) << guest.name << " at " << player.world.time();
    ASSERT_GT(guest.pose.position.z, guest.pose.ground) << guest.name << " at " << player.world.time();
  }
}

/// Four drivers give orders at random, and then leave.
void endure(const Scenario& scenario) {
  Player player(scenario);
  player.run(60);
  Random random(1);
  for (int round = 0; round < 6 && !::testing::Test::HasFailure(); ++round) {
    World twin(player.world.shared_site(), scenario.run);
    twin.restore(player.world.save(), "saved");
    for (int i = 0; i < 30; ++i) {
      player.order(any_order(player.frame, random));
      twin.submit(player.sent.back());
      player.run_until(random.between(0.01, 1.5), [&] {
        expect_sound(player);
        return ::testing::Test::HasFailure();
      });
    }
    player.run_until(2, [&] { return player.world.substeps_done() == 0; });
    while (twin.tick() < player.world.tick()) twin.step();
    ASSERT_EQ(twin.state_hash(), player.world.state_hash()) << "round " << round;
  }
  for (std::uint32_t driver = 1; driver <= 4; ++driver) player.order({.driver = driver, .order = Order::Leave});
  EXPECT_TRUE(player.run_until(300, [&] { return player.frame.guests.empty(); }));
  EXPECT_EQ(player.frame.bodies.size(), player.world.totals().running);
  EXPECT_EQ(player.world.totals().removed, player.world.wreck_totals().cleared);
  Audit audit;
  audit.run(player.world, 60);
  EXPECT_EQ(audit.faults(), std::vector<std::string>{});
}

TEST(AnyOrder, LeavesTheExamplesSound) {
  for (const char* name : {"crossroads", "roundabout", "four-phase", "campus", "offroad"}) {
    SCOPED_TRACE(name);
    endure(example(name, {step_of(0.5)}));
  }
}

TEST(AnyOrder, LeavesARealNetworkSound) {
  const std::filesystem::path folder = CROSSWAY_SOURCE_DIR "/../shared/data/sumo";
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << "there is no " << folder;
  for (const std::string name : {"ingolstadt1", "ingolstadt7"}) {
    SCOPED_TRACE(name);
    endure(load_scenario(folder / name / (name + ".sumocfg")));
  }
}

}  // namespace
}  // namespace crossway::testing
