#pragma once

#include <format>
#include <string_view>
#include <vector>

#include "import/osm/street_values.hpp"
#include "scenario/roads.hpp"

namespace crossway::osm {

constexpr double kCycleLaneWidth = 1.5;

/// The tags of one direction of a way.
struct Direction {
  const Tags* tags = nullptr;
  std::string_view name;    ///< "forward" or "backward".
  std::string_view kerb;    ///< The side of the way that its kerb is on.
  bool is_only = false;     ///< So tags without a direction are its own.
  bool is_against = false;  ///< It is the wrong way of a one-way street.
  bool keeps_left = false;
  Permissions allowed;  ///< On the way as a whole.

  std::string_view operator[](std::string_view key) const {
    const std::string_view own = (*tags)[std::format("{}:{}", key, name)];
    return own.empty() && is_only ? (*tags)[key] : own;
  }
  [[nodiscard]] std::string_view first_of(std::initializer_list<std::string_view> keys) const {
    for (const std::string_view key : keys) {
      if (const std::string_view value = (*this)[key]; !value.empty()) return value;
    }
    return {};
  }
  /// Of a thing that lies beside it, such as `cycleway`.
  [[nodiscard]] std::string_view beside(std::string_view key) const {
    return osm::first_of(*tags, {std::format("{}:{}", key, kerb), std::format("{}:both", key), key});
  }
  [[nodiscard]] std::string_view far_side() const { return kerb == "left" ? "right" : "left"; }
};

// Each works on the lanes of one direction, from its kerb.

/// Arrows, speed limits and users, from the tags that have a value for each lane.
void read_lane_lists(const Direction& direction, std::vector<scenario::Lane>& lanes);
/// They are among the lanes that are counted, and leave one for the rest.
void add_bus_lanes(const Direction& direction, std::vector<scenario::Lane>& lanes);
void add_cycle_lane(const Direction& direction, std::vector<scenario::Lane>& lanes);

}  // namespace crossway::osm
