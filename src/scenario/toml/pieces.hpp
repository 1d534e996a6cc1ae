#pragma once

// An imported road may come in pieces, which a change to the whole road reaches.

#include <array>
#include <string_view>

namespace crossway::scenario {

/// A change with one of these cannot hold for a piece.
constexpr std::array<std::string_view, 5> kPlacingKeys{"from", "to", "via", "start", "end"};

constexpr std::string_view whole_road_of(std::string_view piece) { return piece.substr(0, piece.find('.')); }

}  // namespace crossway::scenario
