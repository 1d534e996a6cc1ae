#pragma once

// Explicit geometry, as imported networks have it. It is kept where an edit leaves it true, and dropped where not.

#include "edit/roads/network.hpp"

namespace crossway::edit::roads {

Vec3 point_in(const Value& value);
/// Without a height of zero.
Value point_value(Vec3 point);

/// Leaves a junction's outline, movements and crosswalks to layout.
void outdate(Network& network, Node& node);
/// Leaves to layout only who gives way, and takes the lights off the movements.
void drop_right_of_way(Value& junction);

/// The one-way street beside this one that runs the other way between the same junctions, if there is one.
Street* twin_of(const Street& street);
/// Refuses to change the direction of a street whose twin it would then lie on.
void require_no_twin(const Street& street);
/// Replaces the lane shapes of a street, and of its twin, with a centre line.
void drop_shapes(Network& network, Street& street);
/// Carries the explicit geometry in and round a junction along with it.
void shift_shapes(Network& network, Node& node, Vec3 by);
/// Keeps the part of each lane that lies before a junction at `at`, or else after it.
void cut_shapes(Network& network, Street& street, Vec2 at, bool keeps_start);

}  // namespace crossway::edit::roads
