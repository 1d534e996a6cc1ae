#pragma once

// Flaws of a design that do not hinder a run, and so are looked for only by `crossway check` and the editor.

#include <string>

#include "site/site.hpp"

namespace crossway::layout {

/// Those that follow the site's own warnings. A long list of one kind is cut short, with a count of the rest.
Warnings review(const Site& site);

Warnings find_unreachable_exits(const Site& site);
Warnings find_roads_with_no_way_on(const Site& site);
Warnings find_tight_bends(const Site& site);
Warnings find_dead_end_branches(const Site& site);

/// "[x, y]". The editor takes the first of these in a message for its place.
std::string describe_place(Vec2 place);

}  // namespace crossway::layout
