#pragma once

// Joins count sheets, and the volumes of timing sheets, to their junctions.

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "layout/field/legs.hpp"

namespace crossway::layout {

/// One series of a sheet, in the run's time.
struct CountedStream {
  scenario::Counted what;
  std::vector<Period> periods;  ///< None if it has no traffic in the run.
  Source source;
  std::string cell;
};

struct CountedJunction {
  Legs legs;
  std::vector<std::string> files;
  std::vector<CountedStream> streams;
};

/// Chooses each sheet's junction, and gives `scenario`, which is the draft's, the people who were counted on foot.
/// It comes before the signals are planned, since those heed whether anybody walks.
std::vector<CountedJunction> match_counts(Draft& draft, Scenario& scenario);

/// Puts the counted vehicles in place of the site's own trips through those junctions. It comes after `plan_demand`.
void add_counted_flows(Draft& draft, std::span<const CountedJunction> junctions);

/// A place on either side of an arm, between which the way on foot is over its crosswalk. Nothing if it has none.
std::optional<std::pair<Vec3, Vec3>> either_side(const Site& site, const Legs& legs, scenario::Bound bound);

}  // namespace crossway::layout
