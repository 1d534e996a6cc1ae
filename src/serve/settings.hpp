#pragma once

#include <optional>
#include <string>
#include <vector>

#include "serve/serve.hpp"

namespace crossway::serve {

/// An offer that could not be opened.
struct Failure {
  std::string scenario;
  std::string message;
  int count = 0;  ///< So that the same failure is news again.
};

/// Which scenario a world is of, and which others there are.
struct Billing {
  std::vector<Offer> offers;
  std::string scenario;
  std::string lineage;  ///< The same for all the worlds that edits make of one opening of a scenario.

  [[nodiscard]] const Offer& offer() const;
};

/// No other is the same, in this program or an earlier one.
std::string fresh_token();

/// The controls that all viewers share, beyond those in a frame and those that the world holds.
struct Settings {
  double sun_start = 0;  ///< Added to the time of the run, it gives the sun's time of day.
  Billing billing;
  std::optional<Failure> failure;
};

/// Seconds of a run after which its settings are announced again: shares of the mix drift as demand changes.
constexpr double kSettingsInterval = 300;

/// The notice "settings", as JSON.
std::string describe_settings(const World& world, const Settings& settings);

}  // namespace crossway::serve
