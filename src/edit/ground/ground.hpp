#pragma once

#include "edit/subject.hpp"

namespace crossway::edit {

/// Follows any edit. The first course, prop or car gets grass to stand on, a road or path that is drawn on a terrain is
/// laid on it, and a terrain grows to hold what is put beyond its edge.
void keep_grounded(const Edit& edit);

namespace ground {

/// Makes a flat one of grass, if the scenario has none.
void need_terrain(Document& document);
/// Likewise, and lets it grow and carry the site.
void work_terrain(const Edit& edit);
/// One stroke of a brush.
void add_stroke(const Edit& edit);

Sheet terrain_sheet(const Model& model);
void set_terrain_field(const Edit& edit);

}  // namespace ground
}  // namespace crossway::edit
