#pragma once

// Where an entry is: at a `position` with an `angle_deg`, or along its `points` or its `outline`.

#include <string_view>
#include <vector>

#include "edit/props/entries.hpp"

namespace crossway::edit::props {

/// None for one that has a position.
std::vector<Vec2> points_of(const Value& keys);
Vec2 middle_of(const Value& keys);
/// Radians. For points, the direction from the first to the second.
double angle_of(const Value& keys);

Vec2 towards(double radians);
double radians_of(double degrees);
/// From -180 to 180, to a tenth.
double degrees_of(double radians);
/// Those degrees, or nothing for 0.
Value angle_key(double radians);
/// A point that keeps any height that `old` has.
Value put_at(const Value& old, Vec2 point);

/// Where "move", "duplicate", or the "set" of "x" or "y", takes something that is at `now`. None for other edits.
std::optional<Vec2> destination_of(const Edit& edit, Vec2 now);
/// Likewise for "turn", and the "set" of "angle_deg".
std::optional<double> direction_of(const Edit& edit);
/// Of "scale".
double factor_of(const Edit& edit);
/// That of "set", and empty for other edits.
std::string key_of(const Edit& edit);

/// Moves, turns and sets it, scales its points, and moves, inserts and deletes one of them. Refuses other edits.
void change_figure(const Edit& edit, Entry& entry);

/// A line on the ground through the points.
Line line_through(const Model& model, const Ref& ref, std::vector<Vec2> points, bool closed);
/// With a handle on each, and the line through them.
void outline_corners(const Model& model, const Ref& ref, const std::vector<Vec2>& corners, bool closed,
                     Outline& outline);

}  // namespace crossway::edit::props
