#pragma once

// Where across its leg a walker wants to be.

#include <algorithm>

#include "crowd/aim.hpp"

namespace crossway::crowd {

/// Offsets across a leg.
struct Band {
  float low = 0;
  float high = 0;

  [[nodiscard]] float width() const { return high - low; }
  [[nodiscard]] float nearest(float y) const { return std::max(low, std::min(y, high)); }
  [[nodiscard]] float at(float share) const { return low + (width() * share); }
};

/// A walker's view of its leg.
struct Plan {
  Point local;
  Band usable;              ///< By both directions.
  float middle = 0;         ///< Where the two directions part, if they are equal in numbers.
  Band own;                 ///< Its direction's part.
  Band bounds;              ///< For stepping round others.
  bool with_queue = false;  ///< It cannot get past a queue for a crossing.
  bool overtakes = false;   ///< The other direction's side is clear, and it may use that.
  float sight = 0;          ///< How far along the leg it heeds obstacles.
  float line = 0;           ///< The offset that it makes for.
  float within = 0;         ///< The distance in which to get there.
};

// width.cpp
/// Narrows the usable width towards the mouth of the next leg.
void funnel(const Scene& scene, const Walker& walker, const Way& way, Plan& plan);
/// Divides it between the two directions and any queues.
void share_width(const Scene& scene, Walker& walker, const Way& way, Aim::Mode mode, Plan& plan);
void choose_line(const Walker& walker, Plan& plan);

// gaps.cpp
void narrow_to_gaps(const Passage& passage, const Way& way, Plan& plan);
/// Returns false if the walker is in a dead end, and must back out.
bool line_up_with_gap(const Passage& passage, const Way& way, Plan& plan);

}  // namespace crossway::crowd
