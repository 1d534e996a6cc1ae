#pragma once

#include <vector>

#include "site/change_spans.hpp"
#include "site/site.hpp"

namespace crossway {

/// Where a size may first be on a lane. Riders may cross the hatching of a bay that lies between two other lanes.
double opens_at(const Site& site, TrackId lane, SizeId size);

ChangeSpans change_spans_of(const Site& site, TrackId lane, SizeId size);

// These ask the lane's ChangeSpans.
double last_chance(const Site& site, TrackId lane, SizeId size, int changes, double until = kForever);
double change_span_end(const Site& site, TrackId lane, SizeId size, double position);
double change_room(const Site& site, TrackId lane, SizeId size, Span part = {.from = 0, .to = kForever});

/// See `cost_of_changing`. `usable` says, by index, which lanes may be crossed.
template <class Usable>
double change_cost(const Site& site, const std::vector<TrackId>& lanes, int from, int to, SizeId size, Span part,
                   Usable usable) {
  return cost_of_changing(
      from, to, part, [&](int lane) { return change_spans_of(site, lanes[lane], size); },
      [&](int lane) { return usable(lane) ? opens_at(site, lanes[lane], size) : kForever; });
}

/// What it costs to end a movement of this length one lane or more from where it leads.
double shortcut_cost(double sideways, double length);

}  // namespace crossway
