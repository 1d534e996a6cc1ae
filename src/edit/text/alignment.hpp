#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "edit/value.hpp"

namespace crossway::edit {

/// The indices of the items that two lists share, in order: those that are equal, or have the same `id`.
std::vector<std::pair<std::size_t, std::size_t>> align(const Value::List& from, const Value::List& to);

}  // namespace crossway::edit
