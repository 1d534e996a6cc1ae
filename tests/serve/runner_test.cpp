#include "serve/runner.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <future>
#include <thread>

#include "serve/bytes.hpp"
#include "support/scenes.hpp"

namespace crossway::serve {
namespace {

using Verb = Order::Verb;

constexpr double kPhysicsStep = 0.02;

Order steering(double steer, double throttle = 0) {
  return {.verb = Verb::Wheel,
          .wheel = {.order = TakeWheel::Order::Steer, .controls = {.steer = steer, .throttle = throttle}},
          .driver = 1};
}

Order driving() { return {.verb = Verb::Wheel, .driver = 1}; }

std::optional<CarPose> players_car(const World& world) {
  Frame frame;
  world.capture(frame);
  const auto found = std::ranges::find_if(frame.guests, [](const GuestPose& guest) { return guest.pose.driver == 1; });
  return found == frame.guests.end() ? std::nullopt : std::optional(found->pose);
}

/// A runner on a thread of its own, with a tick of a whole second.
class Running : public ::testing::Test {
 protected:
  using Condition = std::function<bool(const World&)>;

  void start(const Scenario& scenario) {
    site = testing::site_of(scenario);
    settings = scenario.run;
    runner.emplace(World(site, settings), [this](const std::string& frame) {
      ++frames;
      paused = (number_at<std::uint32_t>(frame, 16) & 1U) != 0;
      finished = (number_at<std::uint32_t>(frame, 16) & 2U) != 0;
    });
    runner->record_with([this](const World& world) { recorded.emplace_back(world.tick(), world.substeps_done()); });
    runner->on_command([this](const Command& command) { commands.push_back(command); });
    if (feed) runner->feed_with(feed);
    thread = std::jthread([this](const std::stop_token& stop) { runner->run(stop); });
  }
  void start() { start(testing::example("crossroads", {"run.step=1"})); }

  /// Tries a condition on the engine's thread, after all that was submitted and then between all steps, until it holds.
  void await(const Condition& holds) {
    const auto done = std::make_shared<std::promise<void>>();
    const std::future<void> has_held = done->get_future();
    Runner::Visitor again = [&, done](const World& world) { holds(world) ? done->set_value() : runner->visit(again); };
    runner->visit(again);
    // Only so that a broken engine fails its test instead of hanging it.
    if (has_held.wait_for(std::chrono::minutes(5)) == std::future_status::timeout) {
      thread = {};
      throw std::logic_error("what was awaited never came");
    }
  }

  void look(const Runner::Visitor& visitor) {
    await([&](const World& world) {
      visitor(world);
      return true;
    });
  }

  /// How many physics steps pass until an order has its effect, if it comes just too late for one.
  long steps_until(const Order& order, const Condition& has_acted) {
    std::optional<double> sent;
    double seen = 0;
    await([&](const World& world) {
      seen = world.time();
      if (sent) return has_acted(world);
      sent = seen;
      runner->submit(order);
      return false;
    });
    return std::lround((seen - *sent) / kPhysicsStep);
  }

  /// Pauses with a player's car on the road, and part of a tick done.
  void pause_within_a_tick() {
    runner->submit(driving());
    await([&](const World& world) {
      if (world.substeps_done() != 10) return false;
      runner->submit({.verb = Verb::Pause});
      return true;
    });
  }

  std::shared_ptr<const Site> site;
  RunSettings settings;
  std::function<bool(World&)> feed;
  std::atomic<int> frames = 0;
  std::atomic<bool> paused = false;
  std::atomic<bool> finished = false;
  std::vector<std::pair<std::uint64_t, std::uint32_t>> recorded;
  std::vector<Command> commands;
  std::optional<Runner> runner;
  std::jthread thread;
};

TEST_F(Running, AKeyPressActsWithinTwoPhysicsSteps) {
  start();
  // So fast that a step is always due, and the order never gets in ahead of it.
  runner->submit({.verb = Verb::Speed, .value = 1000});
  runner->submit(driving());
  await([](const World& world) { return players_car(world).has_value(); });
  for (int press = 1; press <= 60; ++press) {
    const double steer = press / 100.0;
    const auto has_acted = [&](const World& world) { return players_car(world).value().controls.steer == steer; };
    EXPECT_LE(steps_until(steering(steer), has_acted), 2) << press;
  }
}

TEST_F(Running, ACarComesWithoutWaitingForTheTick) {
  start();
  // The next tick is then 100 s away.
  runner->submit({.verb = Verb::Speed, .value = 0.01});
  await([](const World& world) { return world.tick() > 0; });
  EXPECT_EQ(steps_until(driving(), [](const World& world) { return players_car(world).has_value(); }), 1);
}

TEST_F(Running, PausesWithinATickAndStepsToItsEnd) {
  start();
  pause_within_a_tick();
  std::uint64_t tick = 0;
  look([&](const World& world) {
    tick = world.tick();
    EXPECT_GE(world.substeps_done(), 10U);
  });
  runner->submit({.verb = Verb::Step});
  look([&](const World& world) {
    EXPECT_EQ(std::pair(world.tick(), world.substeps_done()), std::pair(tick + 1, 0U));
    ASSERT_EQ(recorded.size(), tick + 1);
    for (std::uint64_t i = 0; i <= tick; ++i) EXPECT_EQ(recorded[i], std::pair(i + 1, 0U));
  });
}

TEST_F(Running, SteeringSendsNoFrames) {
  start();
  pause_within_a_tick();
  int before = 0;
  look([&](const World& /*world*/) { before = frames; });
  for (int i = 0; i < 20; ++i) {
    runner->submit(steering(i / 20.0));
    look([&](const World& world) { EXPECT_EQ(commands.back().substep, world.substeps_done()); });
  }
  EXPECT_EQ(frames, before);
}

TEST_F(Running, StaysPausedUnlessItIsAPlayersPauseAndNobodyIsLeft) {
  start();
  const auto join = [](std::uint32_t driver) {
    return Order{.verb = Verb::Play, .play = {.order = Play::Order::Join}, .driver = driver};
  };
  const auto is_paused_after = [&](std::initializer_list<Order> orders) {
    for (const Order& order : orders) runner->submit(order);
    look([](const World& /*world*/) {});
    return paused.load();
  };
  EXPECT_TRUE(is_paused_after({join(1), {.verb = Verb::Pause}, {.verb = Verb::Gone, .driver = 1}}));
  EXPECT_TRUE(is_paused_after({{.verb = Verb::Resume},
                               join(2),
                               join(3),
                               {.verb = Verb::Pause, .driver = 2},
                               {.verb = Verb::Gone, .driver = 2}}));
  EXPECT_FALSE(is_paused_after({{.verb = Verb::Gone, .driver = 3}}));
}

TEST_F(Running, ADriverWakesARunThatHadNothingLeftToDo) {
  start(testing::written(testing::straight(100) + testing::vehicle("only", "main", "main")));
  runner->submit({.verb = Verb::Speed, .value = 1000});
  await([&](const World& /*world*/) { return finished.load(); });
  runner->submit(driving());
  await([](const World& world) { return players_car(world).has_value(); });
  EXPECT_FALSE(finished);
}

TEST_F(Running, ItsCommandsReplayToTheSameHash) {
  start();
  runner->submit({.verb = Verb::Speed, .value = 20});
  runner->submit(driving());
  for (int i = 1; i <= 12; ++i) {
    await([&](const World& world) { return world.time() > i * 0.7; });
    runner->submit(i % 4 == 0 ? Order{.verb = Verb::Demand, .value = i / 4.0} : steering(i % 2 == 0 ? 0.1 : -0.1, 1));
  }
  look([](const World& world) { EXPECT_GT(world.record_of(players_car(world).value().car).distance, 5); });
  thread = {};
  const std::uint64_t last = runner->world().tick();
  const std::uint64_t hash = runner->world().state_hash();
  EXPECT_EQ(runner->world().substeps_done(), 0U);

  World again(site, settings);
  for (const Command& command : commands) again.submit(command);
  while (again.tick() < last) again.step();
  EXPECT_EQ(again.state_hash(), hash);
}

TEST_F(Running, AFeedDecidesWhenTheRunIsOver) {
  feed = [](World& world) { return world.tick() < 40; };
  start(testing::written(testing::straight(100) + testing::vehicle("only", "main", "main"), {"run.step=1"}));
  runner->submit({.verb = Verb::Speed, .value = 1000});
  await([&](const World& /*world*/) { return finished.load(); });
  runner->submit({.verb = Verb::Step});
  look([](const World& world) { EXPECT_EQ(world.tick(), 40U); });
}

}  // namespace
}  // namespace crossway::serve
