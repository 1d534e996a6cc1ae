#pragma once

#include <cstdint>
#include <limits>
#include <nlohmann/json.hpp>
#include <string>
#include <type_traits>
#include <utility>

#include "world/snapshot/misfit.hpp"

namespace crossway::snapshot {

/// An integer or an enum. The library would cast whatever number is there.
template <class Whole>
Whole whole_in(const nlohmann::json& json, const char* name) {
  if constexpr (std::is_enum_v<Whole>) {
    return static_cast<Whole>(whole_in<std::underlying_type_t<Whole>>(json, name));
  } else if constexpr (std::is_same_v<Whole, bool>) {
    return json.get<bool>();
  } else {
    const bool fits = json.is_number_unsigned()
                          ? std::in_range<Whole>(json.get<std::uint64_t>())
                          : json.is_number_integer() && std::in_range<Whole>(json.get<std::int64_t>());
    if (!fits) throw Misfit('"' + std::string(name) + "\" has a value that it cannot take");
    return json.get<Whole>();
  }
}

}  // namespace crossway::snapshot
