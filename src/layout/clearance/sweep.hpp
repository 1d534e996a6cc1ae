#pragma once

#include <memory>
#include <vector>

#include "core/box.hpp"
#include "site/site.hpp"

namespace crossway::layout {

/// The longest advance of the front axle that one box stands for, where two sweeps touch.
constexpr double kPieceLength = 0.5;

/// A box around every pose of a body while its front axle covers `span`.
struct Piece {
  Box box;
  Span span;
  float height = 0;
  bool straight = false;  ///< The body only moves along its own axis, on the level, so the piece may be long.
  /// The axle is past a short lane, in one of its exits. This matters only to others that merge into that lane: they
  /// cannot see from the exit's own sweep which way the tail lies.
  bool beyond = false;
  float aside = 0;  ///< How far the box's middle is to the left of the track's line, as riders keep to one side.
};

/// The ground that one size covers on one track, from every heading that it can arrive with.
struct Sweep {
  TrackId track;
  SizeId size;
  std::shared_ptr<const std::vector<Piece>> pieces;
  bool is_shared = false;  ///< It is at a junction that repeats, where other sweeps may have the same pieces.
  Vec3 origin;             ///< What its pieces are measured from: that junction, or else the site's own origin.
};

/// Lays out the riders' files, sweeps every open passage, and notes where each settles.
std::vector<Sweep> sweep_passages(Site& site);

}  // namespace crossway::layout
