#pragma once

#include <format>

#include "streets/random_streets.hpp"

namespace crossway::testing {

/// The keys of a [[signal]]: fixed, actuated, NEMA or flashing, with any equipment, and perhaps a change of plan.
inline std::string random_plan(Random& random) {
  const auto chance = [&](double probability) { return random.uniform() < probability; };
  const auto whole = [&](int low, int high) { return low + static_cast<int>(random.bits() % (high - low + 1)); };
  const std::array timings{std::string(),
                           std::format("green = {}\n", whole(8, 40)),
                           std::format("green = {}\nmax_green = {}\n", whole(5, 10), whole(20, 50)),
                           std::format("cycle = {}\n", whole(110, 160)),
                           std::string("nema = true\n"),
                           std::string("flash = true\n")};
  constexpr std::array kLeftTurns{"auto", "permitted", "protected", "protected_permitted"};
  std::string keys = timings.at(whole(0, 5));
  keys += std::format("offset = {}\n", whole(0, 90));
  keys += std::format("left_turns = '{}'\n", kLeftTurns.at(whole(0, 3)));
  if (chance(0.3)) keys += std::format("yellow = {}\n", whole(3, 5));
  if (chance(0.3)) keys += std::format("all_red = {}\n", whole(0, 3));
  if (chance(0.2)) keys += std::format("leading_walk = {}\n", whole(2, 5));
  if (chance(0.2)) keys += std::format("waiting_area = {}\n", whole(1, 3));
  for (const char* equipment : {"right_on_red", "right_arrow", "flashing_arrow", "push_button"}) {
    if (chance(0.2)) keys += std::format("{} = true\n", equipment);
  }
  if (chance(0.25)) {
    keys += std::format("plans = [{{ id = 'other', from = 00:03:00, until = 00:07:00, {} }}]\n",
                        chance(0.5) ? "flash = true" : "green = 15");
  }
  return keys;
}

/// `random_traffic`, or for every other seed `random_streets`, with a random plan at each signal.
inline Scenario random_site(std::uint64_t seed) {
  Scenario scenario = seed % 2 == 0 ? random_traffic(seed) : random_streets(seed);
  Random random(seed, 3);
  for (scenario::Junction& junction : scenario.junctions) {
    const bool is_plain = junction.control != scenario::Control::Roundabout && junction.id.starts_with('J');
    if (is_plain && random.uniform() < 0.3) junction.control = scenario::Control::Signal;
    if (junction.control != scenario::Control::Signal) continue;
    const std::string text = std::format(
        "format = 1\n[[junction]]\nid = '{0}'\narms = ['north', 'east', 'south']\n[[signal]]\njunction = '{0}'\n{1}",
        junction.id, random_plan(random));
    scenario.signals.push_back(parse_scenario(text, "plan.toml").signals.front());
  }
  return scenario;
}

}  // namespace crossway::testing
