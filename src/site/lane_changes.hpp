#pragma once

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "site/site.hpp"

namespace crossway {

/// Where a size may first be on a lane. Riders may cross the hatching of a bay that lies between two other lanes.
double opens_at(const Site& site, TrackId lane, SizeId size);

/// The last position on `lane` from which `changes` lane changes can all end before `until`. Negative if there is none.
double last_chance(const Site& site, TrackId lane, SizeId size, int changes, double until = kForever);

/// The end of the stretch around `position` in which lanes may be changed; `position` itself if it is in none.
double change_span_end(const Site& site, TrackId lane, SizeId size, double position);

/// How many metres of `lane`, within `part`, allow lane changes.
double change_room(const Site& site, TrackId lane, SizeId size, Span part = {.from = 0, .to = kForever});

/// What it costs, in about seconds, to get from one lane of a link to another within `part`. The less room, the more;
/// infinite if it cannot be done. `usable` says, by index, which lanes may be crossed.
template <class Usable>
double change_cost(const Site& site, const std::vector<TrackId>& lanes, int from, int to, SizeId size, Span part,
                   Usable usable) {
  if (from == to) return 0;
  const int way = to > from ? 1 : -1;
  for (int lane = from; lane != to; lane += way) {
    const TrackId next = lanes[lane + way];
    const double chance = last_chance(site, lanes[lane], size, std::abs(to - lane), part.to);
    if (chance < std::max(part.from, opens_at(site, next, size)) || !usable(lane + way)) return kForever;
  }
  const int changes = std::abs(to - from);
  const double tightness =
      2 * changes * site.clearance.sizes[size].shortest_lane_change() / change_room(site, lanes[from], size, part);
  return changes * (1 + tightness + (3 * tightness * tightness));
}

/// What it costs to end a movement of this length one lane or more from where it leads.
double shortcut_cost(double sideways, double length);

}  // namespace crossway
