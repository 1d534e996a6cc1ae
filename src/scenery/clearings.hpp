#pragma once

#include "scenery/scenery.hpp"
#include "site/physical.hpp"

namespace crossway::scenery {

/// The props that were erased. Passes make way for them as for any other, so that erasing moves nothing else.
const Physical& felled_in(const Site& site);

/// Takes the scenery's own plants and stones out of the site's clearings. Trees that are props stay.
void clear_plants(const Site& site, Scenery& scenery);

}  // namespace crossway::scenery
