#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "layout/draft.hpp"
#include "scenario/toml.hpp"

namespace crossway::testing {

using Overrides = std::vector<std::string>;

/// Four lines, so that what a test adds starts on line 5.
constexpr std::string_view kFourArms = R"(format = 1
[[junction]]
id = "centre"
arms = ["north", "east", "south", "west"]
)";

inline Scenario four_arms(const std::string& more, const Overrides& overrides = {}) {
  return parse_scenario(std::string(kFourArms) + more, "test.toml", overrides);
}

/// The site after the passes for roads, signals and demand.
inline Site plan(const Scenario& scenario) {
  layout::Draft draft{.scenario = &scenario};
  draft.site.driving_side = scenario.driving_side;
  layout::build_roads(draft);
  layout::plan_signals(draft);
  layout::plan_demand(draft);
  return draft.site;
}

inline LinkId link_called(const Site& site, const std::string& name) {
  return LinkId(static_cast<std::size_t>(std::ranges::find(site.links, name, &Link::name) - site.links.begin()));
}

/// Succeeds if `work` throws an InputError whose message has all of `parts`.
inline ::testing::AssertionResult refused(const std::function<void()>& work,
                                          std::initializer_list<std::string_view> parts) {
  try {
    work();
  } catch (const InputError& error) {
    for (const std::string_view part : parts) {
      if (!std::string_view(error.what()).contains(part)) {
        return ::testing::AssertionFailure() << "no " << part << " in: " << error.what();
      }
    }
    return ::testing::AssertionSuccess();
  }
  return ::testing::AssertionFailure() << "it was accepted";
}

inline ::testing::AssertionResult refused(const std::string& more, std::initializer_list<std::string_view> parts) {
  return refused([&] { plan(four_arms(more)); }, parts);
}

}  // namespace crossway::testing
