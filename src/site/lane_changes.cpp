#include "site/lane_changes.hpp"

#include <algorithm>
#include <ranges>

#include "site/rider_files.hpp"

namespace crossway {
namespace {

// A vehicle comes to rest a little short of where it aims, and neighbouring lanes differ a little in length.
constexpr double kSpare = 1.5;

auto spans_of(const Site& site, TrackId lane, SizeId size) {
  const Track& track = site.tracks[lane];
  return site.clearance.change_spans[size][track.link] | std::views::transform([&track](Span share) {
           return Span{.from = share.from * track.length(), .to = share.to * track.length()};
         });
}

}  // namespace

double opens_at(const Site& site, TrackId lane, SizeId size) {
  const Track& track = site.tracks[lane];
  if (track.opens_at == 0 || !rides_in_files(site, size)) return track.opens_at;
  const auto runs_through = [&](TrackId other) { return site.tracks[other].opens_at == 0; };
  const std::vector<TrackId>& lanes = site.links[track.link].lanes;
  const bool between = std::ranges::any_of(lanes | std::views::take(track.index), runs_through) &&
                       std::ranges::any_of(lanes | std::views::drop(track.index), runs_through);
  return between ? 0 : track.opens_at;
}

double last_chance(const Site& site, TrackId lane, SizeId size, int changes, double until) {
  const double each = site.clearance.sizes[size].shortest_lane_change() + kSpare;
  for (const Span span : spans_of(site, lane, size) | std::views::reverse) {
    const double end = std::min(span.to, until);
    const int fit = static_cast<int>(std::max(0.0, end - span.from - kSpare) / each);
    if (changes <= fit) return end - (changes * each);
    changes -= fit;
  }
  return -1;
}

double change_span_end(const Site& site, TrackId lane, SizeId size, double position) {
  for (const Span span : spans_of(site, lane, size)) {
    if (position >= span.from && position < span.to) return span.to;
  }
  return position;
}

double shortcut_cost(double sideways, double length) {
  const double sharpness = sideways / std::max(1.0, length);
  return 3 + (10 * sharpness * sharpness);
}

double change_room(const Site& site, TrackId lane, SizeId size, Span part) {
  double metres = 0;
  for (const Span span : spans_of(site, lane, size)) {
    metres += std::max(0.0, std::min(span.to, part.to) - std::max(span.from, part.from));
  }
  return metres;
}

}  // namespace crossway
