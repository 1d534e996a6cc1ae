#pragma once

#include <functional>
#include <vector>

#include "layout/draft.hpp"

namespace crossway::layout {

/// A way on from a link, as far as the next road of the scenario.
struct Way {
  std::vector<LinkId> links;  ///< More than one where it leads round a roundabout that layout made.
  Turn turn = Turn::Straight;
  double share = 0;
};

/// Every way on from a link, with the share that it has by default. `is_made` tells the links that layout made.
std::vector<Way> usual_ways(const Site& site, LinkId start, const std::function<bool(LinkId)>& is_made);

/// The ways on from each link that have a share, as the scenario gives it or by default. A link's shares add up to 1.
Table<LinkId, std::vector<Way>> share_ways(const Draft& draft);

}  // namespace crossway::layout
