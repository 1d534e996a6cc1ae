#pragma once

// Opening a snapshot that another version of Crossway wrote, and so laid out in its own way.

#include "world/snapshot/document.hpp"
#include "world/state.hpp"

namespace crossway::snapshot {

/// Brings a document to today's format. Throws an InputError if it is plainly of another site.
void upgrade(Json& document, const Site& site, const Source& source);

/// Fills a new state from an upgraded document. Throws an InputError if anything in it does not fit the site.
void migrate(const Json& document, WorldState& state, const Source& source);

}  // namespace crossway::snapshot
