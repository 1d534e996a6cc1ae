#pragma once

#include <optional>
#include <string>

#include "import/counts/entries.hpp"
#include "import/counts/heading.hpp"

namespace crossway::counts {

/// What one cell counts, from its column, its row's labels and the section that it is in, and how many.
/// Nothing for one that does not matter. Refuses a number whose meaning is not clear.
std::optional<Entry> entry_at(const Cell& cell, const Column& column, const Meaning& labels,
                              const std::string& label_title, const Meaning& section);

}  // namespace crossway::counts
