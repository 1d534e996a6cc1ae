#pragma once

// Sizing a junction whose arms need not aim at one point.

#include "layout/roads/corners.hpp"

namespace crossway::layout::roads {

/// The station up to which an arm lies on another's carriageway, or on the way that its traffic takes across.
double overlap_end(const Node& node, const Arm& arm, const Arm& other);
/// The room along each of a flat corner's arms in which its kerb can move sideways, at `taper` metres for each.
double kerb_taper(const Corner& corner, double taper);
/// Gives traffic that goes straight on the room to move sideways.
void make_room_to_swerve(const Node& node);
/// Brings the stop lines and crosswalks of arms that lie side by side level with each other.
void level_neighbours(const Node& node);

}  // namespace crossway::layout::roads
