#pragma once

#include <optional>
#include <span>
#include <utility>

#include "site/site.hpp"

namespace crossway::layout {

using MovementPair = std::pair<TrackId, TrackId>;

/// Two of the movements whose paths cross while neither gives way to the other.
std::optional<MovementPair> unresolved_crossing(const Site& site, std::span<const TrackId> movements);

/// Two of the movements that both go straight on, and cross.
std::optional<MovementPair> straight_crossing(const Site& site, std::span<const TrackId> movements);

}  // namespace crossway::layout
