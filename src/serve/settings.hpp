#pragma once

#include <optional>
#include <span>
#include <string>

#include "serve/serve.hpp"

namespace crossway::serve {

/// An offer that could not be opened.
struct Failure {
  std::string scenario;
  std::string message;
  int count = 0;  ///< So that the same failure is news again.
};

/// The controls that all viewers share, beyond those in a frame and those that the world holds.
struct Settings {
  double sun_start = 0;  ///< Added to the time of the run, it gives the sun's time of day.
  std::span<const Offer> offers;
  std::string scenario;
  std::optional<Failure> failure;
};

/// The notice "settings", as JSON.
std::string describe_settings(const World& world, const Settings& settings);

}  // namespace crossway::serve
