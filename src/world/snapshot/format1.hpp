#pragma once

#include "site/site.hpp"
#include "world/snapshot/document.hpp"

namespace crossway::snapshot {

/// Rewrites a document of format 1 as one of format 2. Its fingerprints become those of `site` where they are found to
/// be of that site, and are left out where that cannot be told. Throws an InputError where they are not.
void upgrade_from_format_1(Json& document, const Site& site, const Source& source);

}  // namespace crossway::snapshot
