#pragma once

// The edges of solids as the solver holds them, for showing.

#include <vector>

#include "site/physical.hpp"
#include "site/site.hpp"

namespace crossway::physics {

struct Edge {
  Vec3 from;
  Vec3 to;
};

/// Of all that is fixed, but for the ground. None for a site without rigid bodies.
std::vector<Edge> fixed_edges(const Site& site);
/// In the body's own axes.
std::vector<Edge> edges_of(const Prop& prop);
std::vector<Edge> edges_of(const CarModel& model);

}  // namespace crossway::physics
