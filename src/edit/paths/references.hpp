#pragma once

// Keeps what refers to ways and their points true as those change.

#include <functional>
#include <map>
#include <string>

#include "edit/paths/way.hpp"

namespace crossway::edit::paths {

/// From old names to new ones, all at once. An empty one stands for a thing that is gone.
using Renames = std::map<std::string, std::string>;

/// In the walks, surges or spawners. One that is left with no place is deleted.
void rename_places(Document& document, std::string_view section, const Renames& renames);

/// Mends branches and, for footpaths, the places of walks and spawners. One that is left with no place is deleted.
void rename_points(Document& document, std::string_view kind, const Renames& renames);

/// After a change to a way, whose point `i` has become point `now(i)`. Gives the way as it is.
Way follow_points(Document& document, const Way& before, const std::function<std::size_t(std::size_t)>& now);

/// Deletes a way. What refers to its points then refers to `heir`, if there is one.
void delete_way(const Edit& edit, const Way& way, const std::string& heir = {});

/// Cars that would start beyond the end of a course that has become shorter find their own places instead.
void keep_cars_on_courses(const Edit& edit);

/// Erases an entry. Those after it that have no id keep the default one, of `section` and their index, that they had.
void erase_numbered(Document& document, std::string_view section, std::size_t index);

}  // namespace crossway::edit::paths
