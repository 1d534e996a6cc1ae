#pragma once

#include <optional>
#include <span>

#include "core/path.hpp"

namespace crossway::layout {

/// The difference in height between a bridge and the road under it.
constexpr double kStorey = 5.5;

/// A level stretch of a path, and the ramps that lead to it. Positions are along the path.
struct Deck {
  double ramp_start = 0;
  double start = 0;
  double end = 0;
  double ramp_end = 0;
  double height = 0;
  double grade = 0;  ///< Of the steeper ramp.
};

/// A deck at `height` that reaches past all of `points`. Nothing if the path has no room for its ramps.
std::optional<Deck> fit_deck(const Path& path, std::span<const Vec2> points, double height);

/// The path, raised onto the deck or lowered onto it. What is already beyond the deck's height stays there.
Path with_deck(const Path& path, const Deck& deck, bool raises);

}  // namespace crossway::layout
