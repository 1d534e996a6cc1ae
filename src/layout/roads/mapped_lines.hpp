#pragma once

// A map draws a road as straight pieces, with no thought for how wide it is or whether it can be driven.

#include <span>

#include "layout/roads/curves.hpp"

namespace crossway::layout::roads {

/// Rounds the corners of a line. Its straights stay where they are, and its heights run evenly between its points.
Points rounded(const Path& line);
/// Opens out the bends that are tighter than `radius`, as far as can be done with both ends held.
Path eased(const Path& line, double radius);
/// Cuts out the places at which an offset line runs backwards, on the inside of a tight bend. Both ends stay.
Points unfolded(std::span<const Vec3> points);

}  // namespace crossway::layout::roads
