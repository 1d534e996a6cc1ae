#pragma once

#include "site/site.hpp"

namespace crossway {

/// The last position on `lane` from which `changes` lane changes can all end before `until`. Negative if there is none.
double last_chance(const Site& site, TrackId lane, SizeId size, int changes, double until = kForever);

/// The end of the stretch around `position` in which lanes may be changed; `position` itself if it is in none.
double change_span_end(const Site& site, TrackId lane, SizeId size, double position);

/// How many metres of `lane`, within `part`, allow lane changes.
double change_room(const Site& site, TrackId lane, SizeId size, Span part = {.from = 0, .to = kForever});

}  // namespace crossway
