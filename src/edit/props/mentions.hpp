#pragma once

#include <string>
#include <string_view>

#include "edit/document.hpp"

namespace crossway::edit::props {

/// Has the springs or walks that name an entry use its `new_id`. If that is empty they do without it, or are dropped.
void mend_mentions(Document& document, std::string_view section, const std::string& id, const std::string& new_id);

}  // namespace crossway::edit::props
