#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "scenario/scenario.hpp"
#include "site/site.hpp"

namespace crossway::layout {

/// A site in the making, and what later passes need to know of how it came from its scenario.
struct Draft {
  const Scenario* scenario = nullptr;
  Site site;

  struct LinkOrigin {
    const scenario::Road* road = nullptr;  ///< None for a link that layout made, such as part of a roundabout.
    std::vector<TrackId> lanes;            ///< By the scenario's lane numbers. None for a footway.
  };
  Table<LinkId, LinkOrigin> link_origins;
  std::unordered_map<std::string, LinkId> links_by_name;
  std::unordered_map<std::string, JunctionId> junctions_by_name;

  /// A movement that names its signal and group itself.
  struct SignalledMovement {
    TrackId track;
    const scenario::Movement* movement = nullptr;
  };
  std::vector<SignalledMovement> signalled_movements;

  struct PavementOrigin {
    std::string name;
    std::string way;                       ///< The direction of a road on whose kerb side it is. None for a corner.
    const scenario::Road* road = nullptr;  ///< None for a corner.
    bool is_lane = false;                  ///< It is a footway among the road's lanes, and runs in their direction.
  };
  std::vector<PavementOrigin> pavement_origins;  ///< One for each of the site's pavements.

  /// Throws an InputError that names the road and suggests the nearest, if there is no such link.
  [[nodiscard]] LinkId link_named(const std::string& name, const Source& source) const;
};

// The passes, in order.

/// Junctions, links, lanes, movements, right of way, crosswalks and pavements.
void build_roads(Draft& draft);
/// Lifts one of two roads that cross with no junction and no heights.
void separate_levels(Draft& draft);
/// Signal plans, and each movement's signal and group.
void plan_signals(Draft& draft);
/// Gives the lanes that lead to a signal their road's saturation flow.
void set_saturation_flows(Draft& draft);
/// Vehicle types, bus stops, flows with their routes, and turning shares.
void plan_demand(Draft& draft);
/// Plans again, now for their demand, the signals whose phases or times were left to layout.
void time_signals(Draft& draft);
/// Lengthens the links that vehicles start on at the edge of the site, and shifts every position on them to match.
void extend_boundaries(Site& site);

}  // namespace crossway::layout
