#pragma once

#include "game/state.hpp"
#include "layout/layout.hpp"
#include "scenario/toml.hpp"
#include "world/recording.hpp"

namespace crossway {

inline const std::string kData = CROSSWAY_SOURCE_DIR "/tests/cli/data/";
inline const std::string kArena = kData + "arena.toml";

inline std::shared_ptr<const Site> site_of(const std::string& file) {
  return std::make_shared<const Site>(lay_out(read_scenario(file, {})));
}

/// A world whose commands are recorded.
struct Session {
  Session(const std::string& file, const RunSettings& settings)
      : world(site_of(file), settings), text(recording_header(world)) {}

  void submit(const Command& command) {
    world.submit(command);
    text += recording_line(world.site(), command);
  }
  void give(const decltype(Command::action)& action) {
    submit({.tick = world.tick(), .action = action, .substep = world.substeps_done()});
  }
  void wait(int substeps) {
    for (int i = 0; i < substeps; ++i) world.substep();
  }

  World world;
  std::string text;
};

/// A player weaves through a round, with a command at every seventh substep of ticks that have ten. It ends in a tick.
inline Session played_round() {
  Session session(kArena, {.step = 0.2, .seed = 7});
  session.give(Play{.driver = 5, .order = Play::Order::Join});
  session.give(Play{.driver = 5, .order = Play::Order::Start, .opponents = 2, .seconds = 8});
  for (int turn = 0; turn < 200 && session.world.game().phase != game::Phase::Results; ++turn) {
    session.wait(7);
    const CarControls controls{.steer = ((turn % 9) - 4) / 7.0, .throttle = 0.9};
    session.give(TakeWheel{.driver = 5, .order = TakeWheel::Order::Steer, .controls = controls});
  }
  while (session.world.substeps_done() != 3) session.wait(1);
  session.text += recording_end(session.world);
  return session;
}

}  // namespace crossway
