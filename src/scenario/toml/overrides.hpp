#pragma once

#include <array>
#include <string>
#include <string_view>

#include "scenario/toml/node.hpp"

namespace crossway::scenario {

/// The sections of a file that are lists.
constexpr std::array<std::string_view, 24> kListSections{
    "junction",  "road",     "signal",   "flow",    "vehicle", "turning", "bus_stop", "footpath",
    "crosswalk", "obstacle", "building", "spawner", "walk",    "surge",   "patch",    "prop",
    "scatter",   "spring",   "course",   "car",     "sculpt",  "counts",  "timing",   "signal_log"};

/// Applies "KEY=VALUE" to a document. KEY is a path with dots; an entry of a list goes by its id, its index, or "*".
/// Whatever is made or changed has the option as its source, so that the reader's errors name it.
void apply_override(Node& document, const std::string& assignment);

}  // namespace crossway::scenario
