#pragma once

#include <string>
#include <string_view>

#include "edit/document.hpp"

namespace crossway::edit {

/// A sentence on what an edit to a thing of that kind took from things of other kinds. Empty if it took nothing.
std::string consequences(const Document& before, const Document& after, std::string_view kind);

}  // namespace crossway::edit
