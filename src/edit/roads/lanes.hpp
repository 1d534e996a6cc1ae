#pragma once

// A road's lanes as lists of tables, however the file spells them: as a count, by default, or as the other direction's.

#include <string_view>

#include "edit/value.hpp"

namespace crossway::edit::roads {

/// From the kerb, without the cycle lanes that `cycle_lane_width` adds.
struct Lanes {
  Value::List forward;
  Value::List back;

  /// By the key "lanes" or "back_lanes".
  Value::List& side(std::string_view key) { return key == "lanes" ? forward : back; }
  bool operator==(const Lanes&) const = default;
};

/// An entry's own value, or else that of its defaults.
const Value& own_or_default(const Value& entry, const Value& defaults, std::string_view key);

Lanes lanes_of(const Value& road, const Value& defaults);
/// With as few keys as the defaults allow.
void put_lanes(Value& road, const Value& defaults, const Lanes& lanes);

bool is_bay(const Value& lane);
/// Neither a bay nor a footway.
bool runs_through(const Value& lane);
/// The lanes before they reach a junction: without bays and arrows.
Value::List upstream(Value::List lanes);
/// The same lanes for traffic that goes the other way.
Value::List coming_back(Value::List lanes);

}  // namespace crossway::edit::roads
