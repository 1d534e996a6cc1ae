// A lane change is not baked, so it is allowed only where it can touch nothing but the vehicles of its two lanes.

#include <algorithm>

#include "layout/clearance/steps.hpp"

namespace crossway::layout {
namespace {

/// Whether a body here already uses so much of its lane that the swing of a lane change could leave it.
bool swings_wide(const Piece& piece, const Track& lane, const SizeClass& size) {
  if (piece.straight) return false;
  const double middle = (piece.span.from + piece.span.to) / 2;
  const Vec2 rear = lane.path.at(middle).xy() - piece.box.axis * size.wheelbase();
  const double back = middle - size.wheelbase();
  const double off_line = std::abs(cross(lane.path.direction_at(back), rear - lane.path.at(back).xy()));
  return off_line > 0.2 + std::max(0.0, ((lane.width - size.width) / 2) - 0.35);
}

/// The parts of a lane, as shares of its length, that a change may not use.
void list_barred(const Site& site, TrackId id, SizeId size, const Sweep* sweep, std::vector<Span>& barred) {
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
  for (const Zone& zone : passages[id].zones) bar(zone.start, zone.end);
  if (sweep == nullptr) return;
  for (const Piece& piece : sweep->pieces) {
    if (swings_wide(piece, lane, body)) bar(piece.span.from, piece.span.to);
  }
}

}  // namespace

void find_change_spans(Site& site, const std::vector<Sweep>& sweeps) {
  Clearance& clearance = site.clearance;
  clearance.change_spans = {};
  for (const SizeId size : clearance.sizes.ids()) {
    clearance.change_spans.add(Table<LinkId, std::vector<Span>>(site.links.size()));
    Table<TrackId, const Sweep*> sweep_of(site.tracks.size(), nullptr);
    for (const Sweep& sweep : sweeps) {
      if (sweep.size == size) sweep_of[sweep.track] = &sweep;
    }
    for (const LinkId link : site.links.ids()) {
      if (site.links[link].lanes.size() < 2) continue;
      std::vector<Span> barred;
      for (const TrackId lane : site.links[link].lanes) list_barred(site, lane, size, sweep_of[lane], barred);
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
