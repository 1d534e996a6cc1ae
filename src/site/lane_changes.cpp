#include "site/lane_changes.hpp"

#include <algorithm>
#include <ranges>

#include "site/rider_files.hpp"

namespace crossway {

double opens_at(const Site& site, TrackId lane, SizeId size) {
  const Track& track = site.tracks[lane];
  if (track.opens_at == 0 || !rides_in_files(site, size)) return track.opens_at;
  const auto runs_through = [&](TrackId other) { return site.tracks[other].opens_at == 0; };
  const std::vector<TrackId>& lanes = site.links[track.link].lanes;
  const bool between = std::ranges::any_of(lanes | std::views::take(track.index), runs_through) &&
                       std::ranges::any_of(lanes | std::views::drop(track.index), runs_through);
  return between ? 0 : track.opens_at;
}

ChangeSpans change_spans_of(const Site& site, TrackId lane, SizeId size) {
  const Track& track = site.tracks[lane];
  return {.shares = site.clearance.change_spans[size][track.link],
          .length = track.length(),
          .shortest_change = site.clearance.sizes[size].shortest_lane_change()};
}

double last_chance(const Site& site, TrackId lane, SizeId size, int changes, double until) {
  return change_spans_of(site, lane, size).last_chance(changes, until);
}

double change_span_end(const Site& site, TrackId lane, SizeId size, double position) {
  return change_spans_of(site, lane, size).end_around(position);
}

double shortcut_cost(double sideways, double length) {
  const double sharpness = sideways / std::max(1.0, length);
  return 3 + (10 * sharpness * sharpness);
}

double change_room(const Site& site, TrackId lane, SizeId size, Span part) {
  return change_spans_of(site, lane, size).room_in(part);
}

}  // namespace crossway
