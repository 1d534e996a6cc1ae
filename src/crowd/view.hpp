#pragma once

#include <cstdint>
#include <span>

#include "crowd/aim.hpp"

namespace crossway::crowd {

/// The cosine within which two go the same way.
constexpr float kSameWay = 0.6F;
/// A walker stops deferring to those who have been held up this many seconds less.
constexpr float kOverdue = 8;

/// What a walker makes of those round it.
struct View {
  std::span<const std::uint32_t> around;  ///< Until the next view is taken.
  Point direction;                        ///< The one in which it expects to get furthest.
  float gap = 0;                          ///< To the first person in that direction.
  int touching = 0;
  Point crush;               ///< Away from those who are too close for comfort.
  bool crush_ahead = false;  ///< Someone just ahead is crushed.
};

/// Makes the lists of contacts ready to be filled.
void begin_views(Scene& scene);
/// Also lists the walker's contacts, so it must be called for everyone in order.
View take_view(Scene& scene, std::uint32_t index, const Aim& aim);

/// Lists a walker's contacts likewise, and says whether nobody is in the strip that it walks along.
bool glance(Scene& scene, std::uint32_t index);

}  // namespace crossway::crowd
