// The ground on which the bodies of two streams can touch, from the zones that layout baked.

#include <algorithm>
#include <cmath>
#include <map>

#include "serve/overlays/drawings.hpp"

namespace crossway::serve {
namespace {

constexpr double kCarLength = 4.5;
constexpr double kShortest = 1;

/// Each size has zones of its own. Those shown are of the size most like a car that uses the track.
SizeId size_shown_on(const Site& site, TrackId track) {
  const Clearance& clearance = site.clearance;
  const auto oddness = [&](SizeId size) { return std::abs(clearance.sizes[size].length - kCarLength); };
  SizeId best;
  for (const SizeId size : clearance.passages.ids()) {
    if (clearance.passages[size][track].open && (!best || oddness(size) < oddness(best))) best = size;
  }
  return best;
}

Ink ink_of(const Site& site, const Track& track, const Zone& zone) {
  const Track& other = site.tracks[zone.other];
  if (zone.merges) return Ink::Merging;
  if (track.is_lane() || other.is_lane() || !track.from || !other.from) return Ink::Alongside;
  return site.tracks[track.from].link == site.tracks[other.from].link ? Ink::Alongside : Ink::Crossing;
}

/// A zone is in positions of the front axle. On the ground it runs from the nose going in to the tail coming out.
Span ground_under(double start, double end, const SizeClass& size) {
  const Span ground{.from = start + size.nose(), .to = end - size.tail()};
  const double lacking = std::max(0.0, kShortest - (ground.to - ground.from));
  return {.from = ground.from - (lacking / 2), .to = ground.to + (lacking / 2)};
}

std::vector<Span> joined(std::vector<Span> spans) {
  std::ranges::sort(spans, {}, &Span::from);
  std::vector<Span> result;
  for (const Span span : spans) {
    if (result.empty() || span.from > result.back().to) result.push_back(span);
    result.back().to = std::max(result.back().to, span.to);
  }
  return result;
}

/// A movement's zones may reach onto the lane after it.
void add_span(const Site& site, const Track& track, Span span, double width, Ink ink, Drawing& drawing) {
  const auto add_on = [&](const Path& path, double start) {
    const double from = std::max(0.0, span.from - start);
    const double to = std::min(path.length(), span.to - start);
    if (from < to) drawing.add_band(path.slice(from, to), -width / 2, width / 2, ink);
  };
  add_on(track.path, 0);
  if (track.to) add_on(site.tracks[track.to].path, track.length());
}

}  // namespace

Drawing draw_conflicts(const Site& site) {
  Table<TrackId, SizeId> shown;
  for (const TrackId id : site.tracks.ids()) shown.add(size_shown_on(site, id));
  const auto is_shown = [&](TrackId id) { return shown[id] && site.tracks[id].role != Track::Role::Entry; };

  Drawing drawing;
  for (const TrackId id : site.tracks.ids()) {
    if (!is_shown(id)) continue;
    const Track& track = site.tracks[id];
    const SizeClass& size = site.clearance.sizes[shown[id]];
    const Passage& passage = site.clearance.passages[shown[id]][id];
    std::map<Ink, std::vector<Span>> spans;
    for (const Zone& zone : passage.zones) {
      if (!is_shown(zone.other) || zone.other_size != shown[zone.other]) continue;
      spans[ink_of(site, track, zone)].push_back(ground_under(zone.start, zone.end, size));
    }
    for (const CrossingZone& zone : passage.crossings) {
      spans[Ink::Crosswalk].push_back(ground_under(zone.start, zone.end, size));
    }
    for (const auto& [ink, all] : spans) {
      for (const Span span : joined(all)) add_span(site, track, span, size.width, ink, drawing);
    }
  }
  return drawing;
}

}  // namespace crossway::serve
