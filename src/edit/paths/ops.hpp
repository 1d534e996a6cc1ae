#pragma once

#include <optional>
#include <vector>

#include "edit/paths/way.hpp"

namespace crossway::edit::paths {

/// The snapping distance of a request.
double reach_of(const Edit& edit);

// Drawing.

/// The op "add", for either kind of way.
Ref add_way(const Edit& edit);
/// A way through `points`, as a branch from one spot and joined to another, if there are those. Either may be new.
Ref draw_way(const Edit& edit, std::vector<Vec2> points, std::optional<Spot> from, std::optional<Spot> to);
/// Closes a loop, or adds a branch.
void link_points(Document& document, const Ref& from, const Ref& to);

// Points.

/// So that it comes to be point `part`.
void insert_point(Document& document, const Way& way, std::size_t part, Vec2 at);
/// Any op but "add", on a way or on one of its points.
std::optional<Ref> change_way(const Edit& edit);
std::optional<Ref> change_point(const Edit& edit, const Way& way);

/// Marks a crosswalk where the edit has led a footpath over a road, and moves or removes those that it had marked.
void mark_crossings(const Edit& edit);

// People.

/// Gives a footpath a few wanderers, unless some already start anywhere.
void bring_to_life(Document& document, const std::string& footpath);
/// Deletes the spawners that have nowhere left to start.
void drop_idle_spawners(const Edit& edit);
std::optional<Ref> change_spawner(const Edit& edit);
/// Or a surge.
std::optional<Ref> change_walk(const Edit& edit);

// What the page is shown.

void outline_paths(const Model& model, Outline& outline);
Sheet way_sheet(const Model& model, const Ref& ref);
Sheet spawner_sheet(const Model& model, const Ref& ref);
Sheet walk_sheet(const Model& model, const Ref& ref);
/// The spawners, walks and surges, which the site's sheet leads to.
Group people_links(const Model& model);

}  // namespace crossway::edit::paths
