#pragma once

// The fields that several sheets share.

#include <string>
#include <vector>

#include "core/span.hpp"
#include "edit/props/entries.hpp"

namespace crossway::edit::props {

/// It can be reset if the entry has that key.
Field number_field(const Entry& entry, std::string key, std::string label, double value, std::string unit, Span range);
Field whole_field(const Entry& entry, std::string key, std::string label, double value, Span range);
Field name_field(const Model& model, const Entry& entry);
/// "x", "y" and, if there is an angle, "angle_deg".
Group place_group(Vec2 at, std::optional<double> angle);
/// Of the entry, or of the point of it that its ref names.
Group place_group(const Entry& entry);
/// "length", "width" and "height".
Group size_group(const Entry& entry, Vec3 size, Span sides, Span heights);
/// The size after "scale", or the "set" of "length" or "width". None for other edits.
std::optional<Vec3> size_after(const Edit& edit, Vec3 size);

/// With a capital.
std::string title_of(std::string_view name);

}  // namespace crossway::edit::props
