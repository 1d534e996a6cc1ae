#pragma once

// The words that scenarios and messages use for things.

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "core/text.hpp"

namespace crossway::scenario {

/// In the order of `Turn`.
constexpr std::array<std::string_view, 4> kTurnNames{"straight", "left", "right", "u_turn"};

/// "file:line", or the file alone.
std::string describe_source(const Source& source);

/// The fix for a name that is not among `known`: the nearest, or else what there is.
std::string suggest(std::string_view name, std::span<const std::string> known, std::string_view if_none_known);

/// The entry of a map that a user named. Throws an InputError that suggests the nearest, if there is none.
template <class Map>
const auto& look_up(const Map& map, const std::string& name, std::string_view what, const Source& source) {
  if (const auto found = map.find(name); found != map.end()) return found->second;
  std::vector<std::string> known;
  known.reserve(map.size());
  for (const auto& entry : map) known.push_back(entry.first);
  std::ranges::sort(known);
  throw InputError(source, "there is no " + std::string(what) + " " + in_quotes(name), suggest(name, known, "add it"));
}

}  // namespace crossway::scenario
