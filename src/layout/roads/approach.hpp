#pragma once

// Lane assignment: which lanes of a link lead to which lanes beyond the junction at its end.

#include <vector>

#include "layout/roads/plan.hpp"

namespace crossway::layout::roads {

/// A link that traffic can go on to.
struct Exit {
  LinkId link;
  double angle = 0;  ///< Positive to the far side.
  Turn turn = Turn::Straight;
};

struct Approach {
  LinkId link;
  std::vector<Exit> exits;  ///< From the near side to the far side.
  /// The class that its ordinary lanes are for. The other lanes, for buses or bicycles, are fitted in around those.
  VehicleClass main_class = VehicleClass::Car;
  std::vector<TrackId> ordinary_lanes;
};

struct Connection {
  TrackId from;
  TrackId to;
  Turn turn = Turn::Straight;
};

/// Every exit at the end of a link, U-turns included.
Approach survey_approach(const Plan& plan, LinkId link);
/// How many arms on from a link's own, going round by the near side, the one lies by which `exit` leaves.
std::size_t arms_between(const Plan& plan, LinkId link, LinkId exit);
bool is_banned(const Plan& plan, LinkId link, LinkId exit);
/// The lanes of a link that a class can enter at its start, from the kerb.
std::vector<TrackId> open_lanes(const Site& site, LinkId link, VehicleClass vehicle_class);
/// The turns that each ordinary lane makes: its arrows, or what suits the junction.
std::vector<std::vector<Turn>> choose_turns(const Plan& plan, const Approach& approach);
std::vector<Connection> assign_lanes(const Plan& plan, LinkId link);
/// A map's arrows are often those of a junction further on. These are the ways into an exit that they left with none.
std::vector<Connection> ways_into(const Plan& plan, LinkId exit);

}  // namespace crossway::layout::roads
