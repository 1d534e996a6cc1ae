#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "edit/document.hpp"

namespace crossway::edit::props {

/// Has the springs or walks that name an entry use its `new_id`. Without one they do without it, or are dropped.
void mend_mentions(Document& document, std::string_view section, const std::string& id,
                   const std::optional<std::string>& new_id);

}  // namespace crossway::edit::props
