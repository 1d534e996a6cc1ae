#pragma once

// A junction as count sheets, timing sheets and event logs speak of it: by the compass. For use after `build_roads`.

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "layout/draft.hpp"
#include "scenario/count_sheet.hpp"

namespace crossway::layout {

/// One way on from an approach.
struct LegExit {
  Turn turn = Turn::Straight;
  std::vector<LinkId> links;       ///< After the approach. One, but for those of a roundabout's ring before it.
  std::vector<TrackId> movements;  ///< From the approach to the first of `links`.
};

struct Leg {
  scenario::Bound bound = scenario::Bound::North;  ///< As in the names of its movements in the outputs.
  LinkId link;                                     ///< The approach.
  Vec2 direction;                                  ///< Of travel, at the stop line.
  std::vector<LegExit> exits;                      ///< Of two with one turn, the gentler comes first.

  /// The one that the outputs name by this turn. None if there is no such turn.
  [[nodiscard]] const LegExit* exit(Turn turn) const;
};

struct Legs {
  JunctionId junction;
  std::vector<JunctionId> parts;  ///< It alone, or all the junctions round a roundabout.
  std::vector<Leg> approaches;

  /// The approach of that name, or else the nearest within 40 degrees, so two bounds may find the same one.
  /// None if there is neither.
  [[nodiscard]] const Leg* approach(scenario::Bound bound) const;
};

Legs legs_of(const Site& site, JunctionId junction);

/// What a file asks of its junction.
struct JunctionWanted {
  std::string name;  ///< An id or a name. Empty for the only junction that fits.
  Source source;     ///< Where the file was named.
  std::string file;
  std::vector<scenario::Bound> bounds;  ///< The approaches that the file has traffic on, if it says.
};
/// Without a name: the only one with all the approaches, or the only one of those with a signal.
/// Otherwise it throws an InputError that lists the candidates.
Legs choose_junction(const Draft& draft, const JunctionWanted& wanted);

/// Those over the arm that such traffic comes in on, or would if the arm were not one-way: for North, the south arm.
/// They are indices into the crosswalks of `legs.junction`.
std::vector<std::size_t> crosswalks_over(const Site& site, const Legs& legs, scenario::Bound bound);

/// Of traffic that is so bound.
Vec2 direction_of(scenario::Bound bound);
/// "NB", or with a turn "NBL".
std::string compass_name(scenario::Bound bound, std::optional<Turn> turn = std::nullopt);
/// "NBL, NBT, SBT": all that the junction has, for messages.
std::string list_turns(const Legs& legs);

}  // namespace crossway::layout
