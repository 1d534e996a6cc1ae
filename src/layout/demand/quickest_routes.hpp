#pragma once

#include <compare>
#include <span>
#include <vector>

#include "core/workers.hpp"
#include "layout/demand/link_graph.hpp"

namespace crossway::layout {

struct Ends {
  LinkId from;
  LinkId to;
  auto operator<=>(const Ends&) const = default;
};

/// For each trip, the very route that `quickest_route` gives. Trips from one link should stand together.
std::vector<std::vector<LinkId>> quickest_routes(const LinkGraph& graph, std::span<const Ends> trips,
                                                 const Workers& workers);

}  // namespace crossway::layout
