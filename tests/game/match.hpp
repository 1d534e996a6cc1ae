#pragma once

// A world with a game, and the orders that tests give it.

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "game/state.hpp"
#include "layout/layout.hpp"
#include "physics/bodies.hpp"
#include "scenario/toml.hpp"
#include "site/physical.hpp"
#include "world/world.hpp"

namespace crossway::testing {

using game::Phase;

inline std::shared_ptr<const Site> island_with(const std::vector<std::string>& overrides) {
  return std::make_shared<const Site>(lay_out(read_scenario(CROSSWAY_SOURCE_DIR "/examples/island.toml", overrides)));
}

/// `text` lacks only the format.
inline std::shared_ptr<const Site> arena_of(const std::string& text) {
  return std::make_shared<const Site>(lay_out(parse_scenario("format = 1\n" + text, "test.toml", {})));
}

inline std::shared_ptr<const Site> tarmac() { return arena_of("[terrain]\nsize = 300\nspacing = 4\n[game]\n"); }

class Match {
 public:
  explicit Match(std::shared_ptr<const Site> site, const RunSettings& settings = {})
      : world(std::move(site), settings) {}

  World world;

  [[nodiscard]] const game::State& state() const { return world.game(); }
  [[nodiscard]] const game::Player& player(std::size_t index) const { return state().players.at(index); }

  void order(const decltype(Command::action)& action) {
    world.submit({.tick = world.tick(), .action = action, .substep = world.substeps_done()});
  }
  void join(std::uint32_t driver, const std::string& model = "") {
    order(Play{.driver = driver, .order = Play::Order::Join, .model = model});
  }
  void steer(std::uint32_t driver, const CarControls& controls) {
    order(TakeWheel{.driver = driver, .order = TakeWheel::Order::Steer, .controls = controls});
  }
  void reset(std::uint32_t driver) { order(TakeWheel{.driver = driver, .order = TakeWheel::Order::Reset}); }

  /// Runs to the end of the countdown.
  void begin(const Play& play) {
    order(play);
    world.step();
    while (state().phase == Phase::Countdown) world.step();
  }

  void run_for(double seconds, const std::function<void()>& watch = {}) {
    for (const double end = world.time() + seconds; world.time() < end - 1e-6;) {
      world.step();
      if (watch) watch();
    }
  }

  [[nodiscard]] std::size_t cars() {
    world.capture(frame_);
    return frame_.guests.size();
  }

  [[nodiscard]] CarPose car_of(std::size_t index) {
    world.capture(frame_);
    const auto is_it = [&](const GuestPose& guest) { return guest.pose.car == player(index).car; };
    return frame_.guests.at(std::ranges::find_if(frame_.guests, is_it) - frame_.guests.begin()).pose;
  }

  /// Puts a player's car where no command could, at a speed along its length, without counting a reset.
  void put(std::size_t index, Vec2 place, const Rotation& rotation, double speed = 0, double drop = 0);

 private:
  Frame frame_;
};

}  // namespace crossway::testing
