#pragma once

#include <optional>
#include <span>
#include <utility>

#include "site/site.hpp"

namespace crossway::layout {

using MovementPair = std::pair<TrackId, TrackId>;

/// Movements from one approach, or into one lane, do not count: they sort themselves out as they do on any road.
bool movements_cross(const Site& site, const Track& a, const Track& b);
/// Whether movements from different approaches end on one lane.
bool movements_join(const Site& site, const Track& a, const Track& b);
bool gives_way(const Site& site, TrackId movement, TrackId other);

/// How far along a movement it meets a crosswalk, if it does.
std::optional<double> meeting_point(const Track& movement, const Crosswalk& crosswalk);

/// Two of the movements whose paths cross while neither gives way to the other.
std::optional<MovementPair> unresolved_crossing(const Site& site, std::span<const TrackId> movements);

/// Two of the movements that both go straight on, and cross.
std::optional<MovementPair> straight_crossing(const Site& site, std::span<const TrackId> movements);

}  // namespace crossway::layout
