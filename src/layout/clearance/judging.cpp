// What each zone means for the rules of the road.

#include <algorithm>
#include <utility>

#include "layout/clearance/steps.hpp"
#include "signals/controller.hpp"

namespace crossway::layout {
namespace {

constexpr double kLeastAdvance = 1;

LinkId link_before(const Site& site, const Track& track) {
  return track.from ? site.tracks[track.from].link : track.link;
}
LinkId link_after(const Site& site, const Track& track) { return track.to ? site.tracks[track.to].link : track.link; }

/// Spans must come in the order of their starts.
void cover(std::vector<Span>& spans, Span span) {
  if (spans.empty() || span.from > spans.back().to) spans.push_back(span);
  spans.back().to = std::max(spans.back().to, span.to);
}

void classify(const Site& site, const Track& mine, Zone& zone) {
  const Track& theirs = site.tracks[zone.other];
  const bool diverges = mine.from && mine.from == theirs.from;
  const bool abreast =
      link_before(site, mine) == link_before(site, theirs) && link_after(site, mine) == link_after(site, theirs);
  zone.merges = mine.to && mine.to == theirs.to;
  // A vehicle that has yet to enter can wait where it blocks nobody.
  // So can one that has yet to join a roundabout, for the sake of those on it.
  const auto is_on_ring = [&](const Track& track) {
    return link_before(site, track) && site.links[link_before(site, track)].in_roundabout;
  };
  const bool others_wait = theirs.role == Track::Role::Entry || (is_on_ring(mine) && !is_on_ring(theirs));
  zone.keep_clear = !diverges && !abreast && !zone.merges && !others_wait;
  zone.two_abreast =
      mine.is_lane() && abreast && theirs.is_lane() && &mine != &theirs && site.links[mine.link].lanes.size() == 2;
  zone.gives_way = std::ranges::contains(mine.yields_to, zone.other);
}

/// Whether those in a waiting area would stand in the way of anyone who may move meanwhile.
bool is_busy_while_advanced(const Site& site, const Track& mine, const Zone& zone) {
  const Track& theirs = site.tracks[zone.other];
  if (theirs.signal != mine.signal) return zone.keep_clear;
  return (zone.keep_clear || zone.merges) &&
         std::ranges::any_of(site.signals[mine.signal].stages, [&](const Stage& stage) {
           return stage.aspects[mine.signal_group] == Aspect::Advance && !says_stop(stage.aspects[theirs.signal_group]);
         });
}

/// Whether a turn that waits in this zone would hold up traffic that can come while it waits.
bool is_busy_while_waiting(const Site& site, const Track& mine, const Zone& zone) {
  const Track& theirs = site.tracks[zone.other];
  if (!theirs.from || link_before(site, theirs) == link_before(site, mine)) return zone.gives_way;
  if (mine.signal && mine.signal == theirs.signal) {
    return std::ranges::any_of(site.signals[mine.signal].stages, [&](const Stage& stage) {
      const Aspect own = stage.aspects[mine.signal_group];
      return !says_stop(own) && own != Aspect::Green && !says_stop(stage.aspects[theirs.signal_group]);
    });
  }
  const auto approach = [&](const Track& movement) {
    const Path& lane = site.tracks[movement.from].path;
    return lane.direction_at(lane.length());
  };
  return zone.gives_way || dot(approach(mine), approach(theirs)) < -0.7;
}

double end_of_waiting_area(const Site& site, const Track& movement, const Passage& passage) {
  // Where nothing crosses, the area ends before the turn is made.
  constexpr double kFurthestShare = 0.6;
  double end = kFurthestShare * movement.length();
  for (const Zone& zone : passage.zones) {
    if (is_busy_while_advanced(site, movement, zone)) end = std::min<double>(end, zone.start);
  }
  return end >= kLeastAdvance ? end : 0;
}

double waiting_point(const Site& site, const Track& movement, const Passage& passage) {
  if (movement.waiting_area > 0 && movement.signal && passage.open) return end_of_waiting_area(site, movement, passage);
  const Turn across = site.driving_side == DrivingSide::Right ? Turn::Left : Turn::Right;
  if (movement.turn != across || movement.yields_to.empty()) return 0;
  for (const Zone& zone : passage.zones) {
    if (is_busy_while_waiting(site, movement, zone)) return zone.start >= kLeastAdvance ? zone.start : 0;
  }
  return 0;
}

}  // namespace

void judge_zones(Site& site) {
  for (const SizeId size : site.clearance.sizes.ids()) {
    for (const TrackId id : site.tracks.ids()) {
      Passage& passage = site.clearance.passages[size][id];
      std::ranges::stable_sort(passage.zones, {}, &Zone::start);
      for (Zone& zone : passage.zones) {
        classify(site, site.tracks[id], zone);
        // One that cannot pass stays right behind, so that the other can still move over in front of it.
        const double behind =
            site.clearance.sizes[zone.other_size].tail() + site.clearance.sizes[size].nose() + (3 * kLeastGap);
        if (zone.two_abreast) zone.lead = std::min(zone.lead, static_cast<float>(-behind));
        if (zone.keep_clear) cover(passage.keep_clear, {.from = zone.start, .to = zone.end});
      }
      passage.waiting_point = waiting_point(site, site.tracks[id], passage);
    }
  }
}

void keep_crossings_clear(Site& site) {
  for (auto& passages : site.clearance.passages) {
    for (const TrackId id : site.tracks.ids()) {
      Passage& passage = passages[id];
      if (passage.crossings.empty() || site.tracks[id].is_lane()) continue;
      std::vector<Span> spans = std::exchange(passage.keep_clear, {});
      for (const CrossingZone& zone : passage.crossings) spans.push_back({.from = zone.start, .to = zone.end});
      std::ranges::stable_sort(spans, {}, &Span::from);
      for (const Span span : spans) cover(passage.keep_clear, span);
      // A turn may wait on a crosswalk only where a signal holds the walkers meanwhile.
      const auto is_underfoot = [&](const CrossingZone& zone) {
        return zone.start < passage.waiting_point && passage.waiting_point <= zone.end &&
               !site.crossings[zone.crossing].signal;
      };
      if (site.tracks[id].waiting_area == 0 && std::ranges::any_of(passage.crossings, is_underfoot))
        passage.waiting_point = 0;
    }
  }
}

}  // namespace crossway::layout
