#pragma once

#include <array>
#include <vector>

#include "site/site.hpp"

namespace crossway::layout {

/// Two roads that share no junction, and the points in plan at which their lanes cross.
struct Overpass {
  /// Each road is a link and the opposite direction beside it, if any: these rise and fall together.
  std::array<std::vector<LinkId>, 2> roads;
  std::vector<Vec2> points;
};

/// One for each place at which two roads cross, whatever their heights.
std::vector<Overpass> find_overpasses(const Site& site);

}  // namespace crossway::layout
