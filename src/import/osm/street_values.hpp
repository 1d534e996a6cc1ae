#pragma once

// The values of a street's tags, in the many ways that they are written.

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/vocabulary.hpp"
#include "import/osm/map.hpp"

namespace crossway::osm {

inline bool is_set(std::string_view value) { return !value.empty() && value != "no"; }
bool is_among(std::string_view value, std::initializer_list<std::string_view> words);
/// The value of the first of the keys that is there.
std::string_view first_of(const Tags& tags, std::initializer_list<std::string_view> keys);
/// The values between the bars of a `:lanes` tag, the empty ones too.
std::vector<std::string_view> lane_values(std::string_view text);

// Each takes the first of several values, as in "2;3", and gives nothing for what makes no sense.
std::optional<int> read_lane_count(std::string_view text);
/// In metres.
std::optional<double> read_width(std::string_view text);
/// In metres a second.
std::optional<double> read_speed(std::string_view text);

/// 1 where a way is one-way in its direction, -1 where against it, and 0 where it is two-way.
int one_way_of(const Tags& tags);

struct Access {
  Permissions allowed;
  bool is_private = false;
};

/// Each class takes the most particular tag that covers it, and else what is `usual`.
Access read_access(const Tags& tags, Permissions usual);

constexpr Permissions kBikes{Permissions::bit(VehicleClass::Bike)};
constexpr Permissions kBuses{Permissions::bit(VehicleClass::Bus) | Permissions::bit(VehicleClass::Emergency)};

}  // namespace crossway::osm
