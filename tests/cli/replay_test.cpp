#include "world/replay.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "cli/session.hpp"

namespace crossway {
namespace {

std::uint64_t replayed_hash(const Recording& recording, const std::shared_ptr<const Site>& site) {
  World world(site, recording.settings);
  Replay replay(recording);
  for (replay.feed(world); !replay.is_over(); replay.feed(world)) world.substep();
  return world.state_hash();
}

TEST(Replay, BringsAPlayedRoundBackToTheSubstep) {
  const Session session = played_round();
  const game::State& game = session.world.game();
  ASSERT_EQ(game.phase, game::Phase::Results);
  ASSERT_GT(session.world.record_of(std::ranges::find(game.players, 5U, &game::Player::driver)->car).distance, 10);

  Recording recording = read_recording(session.text, "round", session.world.site());
  EXPECT_TRUE(recording.warnings.empty());
  EXPECT_EQ(recording.state_hash, session.world.state_hash());
  EXPECT_EQ(replayed_hash(recording, site_of(kArena)), session.world.state_hash());

  ++recording.commands.at(50).substep;
  EXPECT_NE(replayed_hash(recording, site_of(kArena)), session.world.state_hash());
}

TEST(Replay, KeepsEveryKindOfCommandAndThoseStillToCome) {
  Session session(CROSSWAY_SOURCE_DIR "/examples/crossroads.toml", {.seed = 3, .demand_scale = 1.5});
  session.submit({.tick = 150, .action = SetWalkerScale{0.5}});
  session.submit({.tick = 9000, .action = SetDemandScale{0}});
  session.wait(100);
  session.give(SetMix{Kind::Bus, 3});
  session.give(SetGreen{SignalId(0), 0, 21.5});
  session.give(ControlSignal{.signal = SignalId(0), .order = ControlSignal::Order::HoldPhase, .phase = 1});
  session.give(TakeWheel{.near = {-60, 0}});
  session.wait(3);
  session.give(ControlCar{.car = CarId(0), .controls = {.throttle = 1.0 / 3}});
  session.wait(400);
  session.give(SetDemandScale{2});

  const Recording recording = read_recording(session.text + recording_end(session.world), "all", session.world.site());
  EXPECT_EQ(recording.commands.size(), 8U);
  EXPECT_EQ(replayed_hash(recording, session.world.shared_site()), session.world.state_hash());
}

TEST(Replay, HandsOverCommandsOnlyAsTheyFallDue) {
  Recording recording{.end = {.tick = 1000}};
  for (std::uint64_t tick = 0; tick < 1000; ++tick) recording.commands.push_back({tick, SetDemandScale{1}});
  World world(site_of(kArena), {});
  Replay replay(recording);
  for (int tick = 0; tick < 1000; ++tick) {
    ASSERT_EQ(replay.feed(world).size(), 1U);
    world.step();
  }
}

}  // namespace
}  // namespace crossway
