// A lane change is not baked, so it is allowed only where it can touch nothing but the vehicles of its two lanes.

#include <algorithm>

#include "layout/clearance/steps.hpp"

namespace crossway::layout {
namespace {

// The front corner swings this share of the body's length beyond the new lane's sweep before the rear has followed.
constexpr double kSwing = 0.022;

/// The parts of a lane on which that swing could touch a vehicle on a third lane.
std::vector<Span> swing_risks(const Site& site, const std::vector<Sweep>& sweeps, const SweepIndex& index,
                              std::size_t own) {
  const Sweep& sweep = sweeps[own];
  const Track& lane = site.tracks[sweep.track];
  std::vector<Span> risks;
  for (const std::size_t other : index.neighbours(own, 0)) {
    const Track& beside = site.tracks[sweeps[other].track];
    const bool same_link = beside.link == lane.link;

    if (!beside.is_lane() || sweeps[other].track == sweep.track) continue;
    if (same_link && site.links[lane.link].lanes.size() < 3) continue;
    const SweepIndex::Filter filter{.widen_a = kSwing * site.clearance.sizes[sweep.size].length};
    index.for_each_touch(own, other, filter, [&](Span mine, Span /*theirs*/) {
      if (risks.empty() || risks.back().from != mine.from) risks.push_back(mine);
    });
  }
  return risks;
}

/// The parts of a lane, as shares of its length, that a change may not use.
void list_barred(const Site& site, TrackId id, SizeId size, const std::vector<Span>& risks, std::vector<Span>& barred) {
  const Track& lane = site.tracks[id];
  const SizeClass& body = site.clearance.sizes[size];
  const auto& passages = site.clearance.passages[size];
  double unequal = 0;
  for (const TrackId other : site.links[lane.link].lanes) {
    unequal = std::max(unequal, std::abs(site.tracks[other].length() - lane.length()) / 2);
  }
  const auto bar = [&](double from, double to) {
    barred.push_back({.from = (from - unequal) / lane.length(), .to = (to + unequal) / lane.length()});
  };
  bar(-1, body.tail());
  bar(lane.length() - body.nose() - kStopLineGap + unequal, lane.length() + 1);
  for (const TrackId entry : lane.entries) {
    if (passages[entry].open) bar(-1, passages[entry].settled_at - site.tracks[entry].length() - unequal);
  }
  for (const Zone& zone : passages[id].zones) {
    if (!zone.two_abreast) bar(zone.start, zone.end);
  }
  for (const CrossingZone& zone : passages[id].crossings) bar(zone.start, zone.end);
  for (const Span span : risks) bar(span.from, span.to);
}

}  // namespace

void find_change_spans(Site& site, const std::vector<Sweep>& sweeps, const SweepIndex& index) {
  Clearance& clearance = site.clearance;
  clearance.change_spans = {};
  for (const SizeId size : clearance.sizes.ids()) {
    clearance.change_spans.add(Table<LinkId, std::vector<Span>>(site.links.size()));
    Table<TrackId, std::vector<Span>> risks(site.tracks.size());
    for (std::size_t i = 0; i < sweeps.size(); ++i) {
      const Track& track = site.tracks[sweeps[i].track];
      // On a straight there is room for the swing between any two vehicles that fit their lanes.
      const bool bends = track.is_lane() && track.path.points().size() > 2 && site.links[track.link].lanes.size() > 1;
      if (sweeps[i].size == size && bends) risks[sweeps[i].track] = swing_risks(site, sweeps, index, i);
    }
    for (const LinkId link : site.links.ids()) {
      if (site.links[link].lanes.size() < 2) continue;
      std::vector<Span> barred;
      for (const TrackId lane : site.links[link].lanes) list_barred(site, lane, size, risks[lane], barred);
      std::ranges::stable_sort(barred, {}, &Span::from);
      double free_from = 0;
      for (const Span span : barred) {
        if (span.from > free_from) clearance.change_spans[size][link].push_back({.from = free_from, .to = span.from});
        free_from = std::max(free_from, span.to);
      }
    }
  }
}

}  // namespace crossway::layout
