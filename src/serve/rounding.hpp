#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>

#include "scenery/bytes.hpp"

namespace crossway::serve {

/// Appends the nearest value that the type can hold.
template <class Whole>
void append_rounded(std::string& bytes, double value) {
  using Bounds = std::numeric_limits<Whole>;
  append_bytes(bytes, static_cast<Whole>(std::lround(std::clamp<double>(value, Bounds::min(), Bounds::max()))));
}

}  // namespace crossway::serve
