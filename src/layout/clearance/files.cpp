#include "layout/clearance/files.hpp"

#include <algorithm>
#include <cmath>

#include "layout/clearance/lean.hpp"

namespace crossway::layout {
namespace {

constexpr double kWidestRider = 1;
constexpr double kLongestRider = 3;
constexpr double kEdgeGap = 0.15;
constexpr double kFileGap = 0.28;
// In a bend a front wheel swings towards the next file. The rest of the gap is for the reach to change in.
constexpr double kMostSwing = 0.23;
constexpr double kSwingOfLean = 0.52;
constexpr double kBeforeSwing = 0.5;
constexpr double kSteepestReach = 0.08;
// On the outside of a bend a rider covers more ground than the track's line does, by at most this share.
constexpr double kMostStretch = 0.25;
// A street corner of 7 m radius is taken at 15 km/h. Lesser kinks in a lane are only how it was drawn.
constexpr double kSpeedAtUnitLean = 2;
constexpr double kFastestTurning = 1.3;
constexpr double kSlowestInCorner = 1;
constexpr double kMappedKink = 0.4;
constexpr double kPassingGap = 0.5;
// Nobody passes just before a junction, where the one passed may turn or be turned across.
constexpr double kNoPassingAtEnd = 15;

/// Riders keep to the kerb. In a further lane, on their way to a turn, they stay in its middle.
double room_in(const RiderFiles& files, const Track& lane) {
  const double room = std::max(0.0, ((lane.width - files.width) / 2) - kEdgeGap);
  return lane.index > 0 && lane.allowed.allows(VehicleClass::Car) ? std::min(room, files.pitch / 2) : room;
}

std::vector<float> widest_reach(const Site& site, const RiderFiles& files, const Track& track,
                                const std::vector<double>& leans, double least_wheelbase) {
  const double last = room_in(files, track.to ? site.tracks[track.to] : track);
  const double first = track.from ? room_in(files, site.tracks[track.from]) : last;
  std::vector<float> reach;
  for (std::size_t i = 0; i < leans.size(); ++i) {
    const double room = std::lerp(first, last, static_cast<double>(i) / static_cast<double>(leans.size() - 1));
    reach.push_back(static_cast<float>(std::min(room, kMostStretch * least_wheelbase / std::max(leans[i], 1e-6))));
  }
  return reach;
}

void ease(std::vector<float>& reach, double length) {
  const auto rise = static_cast<float>(kSteepestReach * length / static_cast<double>(reach.size() - 1));
  for (std::size_t i = 1; i < reach.size(); ++i) reach[i] = std::min(reach[i], reach[i - 1] + rise);
  for (std::size_t i = reach.size() - 1; i > 0; --i) reach[i - 1] = std::min(reach[i - 1], reach[i] + rise);
}

/// Lowers the reach until it changes gently along every path.
void smooth_reach(const Site& site, RiderFiles& files) {
  for (bool changed = true; changed;) {
    changed = false;
    const auto join = [&](float& end, float& start) {
      changed = changed || end != start;
      end = start = std::min(end, start);
    };
    for (const TrackId id : site.tracks.ids()) {
      if (!files.tracks[id].reach.empty()) ease(files.tracks[id].reach, site.tracks[id].length());
    }
    for (const TrackId id : site.tracks.ids()) {
      const Track& track = site.tracks[id];
      std::vector<float>& reach = files.tracks[id].reach;
      if (reach.empty()) continue;
      if (track.from) join(files.tracks[track.from].reach.back(), reach.front());
      if (track.to) join(reach.back(), files.tracks[track.to].reach.front());
    }
  }
}

void find_pinches(const Track& track, const std::vector<double>& leans, const RiderFiles& files, TrackFiles& own) {
  for (int file = 0; std::vector<Span>& pinches : own.pinches) {
    ++file;
    pinches = spans_where(track, [&](std::size_t i) {
      return files.count(own.reach[i]) <= file || leans[i] * kSwingOfLean * files.length > kMostSwing;
    });
    for (Span& span : pinches) span = {.from = span.from - kBeforeSwing, .to = span.to + files.length};
  }
}

std::vector<Bend> find_corners(const Track& track, const std::vector<double>& leans, const RiderFiles& files) {
  const double step = track.length() / static_cast<double>(leans.size() - 1);
  std::vector<Bend> corners;
  for (std::size_t i = 0; i < leans.size(); ++i) {
    const double lean = std::max(leans[i], 1e-6);
    const double speed =
        std::max(kSlowestInCorner, std::min(kSpeedAtUnitLean / std::sqrt(lean), kFastestTurning / lean));
    if (speed >= files.top_speed || (track.is_lane() && leans[i] < kMappedKink)) continue;
    const Span span{.from = (static_cast<double>(i) - 1) * step, .to = (static_cast<double>(i) + 1) * step};
    if (corners.empty() || corners.back().span.to < span.from || std::abs(speed - corners.back().speed) > 0.2 * speed)
      corners.push_back({.span = span, .speed = speed});
    corners.back().span.to = span.to;
    corners.back().speed = std::min(corners.back().speed, speed);
  }
  return corners;
}

bool is_ridden(const Site& site, const RiderFiles& files, TrackId track) {
  return std::ranges::any_of(site.clearance.sizes.ids(), [&](SizeId size) {
    return files.sizes[size.index] && site.clearance.passages[size][track].open;
  });
}

std::vector<Span> passing_places_on(const Site& site, const RiderFiles& files, TrackId id, SizeId size) {
  const Track& lane = site.tracks[id];
  const SizeClass& body = site.clearance.sizes[size];
  const std::vector<float>& reach = files.tracks[id].reach;
  const double needed = ((files.width + body.width) / 2) + kPassingGap;
  if (std::ranges::max(reach) + 1e-6 < needed) return {};
  double first = 0;
  for (const TrackId entry : lane.entries) {
    first = std::max(first, site.clearance.passages[size][entry].settled_at - site.tracks[entry].length());
  }
  const std::vector<double> leans = lean_along(site, id, body.wheelbase());
  std::vector<Span> places =
      spans_where(lane, [&](std::size_t i) { return reach[i] + 1e-6 >= needed + (leans[i] * body.tail()); });
  const double both = body.length + files.length;
  for (Span& place : places) {
    place = {.from = std::max(place.from, first) + both,
             .to = std::min(place.to, lane.length() - kNoPassingAtEnd) - both};
  }
  std::erase_if(places, [&](Span place) { return place.to - place.from < 2 * both; });
  return places;
}

/// The least and the greatest reach, on every way that leads to a part that starts before the track does.
Span reach_over(const Site& site, const RiderFiles& files, TrackId id, Span part, int depth = 0) {
  constexpr int kMostTracksUnderBody = 8;
  const Track& track = site.tracks[id];
  const double last = reach_at(site, files, id, part.to);
  Span range{.from = last, .to = last};
  const auto add = [&](Span more) {
    range = {.from = std::min(range.from, more.from), .to = std::max(range.to, more.to)};
  };
  constexpr double kStep = 0.5;
  for (int i = 0; std::max(0.0, part.from) + (i * kStep) < part.to; ++i) {
    const double reach = reach_at(site, files, id, std::max(0.0, part.from) + (i * kStep));
    add({.from = reach, .to = reach});
  }
  if (part.from >= 0 || depth > kMostTracksUnderBody) return range;
  const auto add_before = [&](TrackId before) {
    if (!before || files.tracks[before].reach.empty()) return;
    const double end = site.tracks[before].length();
    add(reach_over(site, files, before, {.from = end + part.from, .to = end}, depth + 1));
  };
  add_before(track.from);
  std::ranges::for_each(track.entries, add_before);
  return range;
}

}  // namespace

bool fits_a_file(const VehicleType& type) {
  return is_rider(type.kind) && type.width <= kWidestRider && type.length <= kLongestRider;
}

std::shared_ptr<RiderFiles> lay_files(const Site& site) {
  RiderFiles files{.sizes = std::vector<bool>(site.clearance.sizes.size())};
  double least_wheelbase = kForever;
  for (const TypeId id : site.types.ids()) {
    const SizeId size = site.clearance.size_of[id];
    if (!size || !fits_a_file(site.types[id])) continue;
    files.sizes[size.index] = true;
    files.width = std::max(files.width, site.types[id].width);
    files.length = std::max(files.length, site.types[id].length);
    files.top_speed = std::max(files.top_speed, site.types[id].max_speed);
    least_wheelbase = std::min(least_wheelbase, site.clearance.sizes[size].wheelbase());
  }
  if (files.length == 0) return nullptr;
  files.pitch = files.width + kFileGap;
  files.tracks.resize(site.tracks.size());

  Table<TrackId, std::vector<double>> leans(site.tracks.size());
  for (const TrackId id : site.tracks.ids()) {
    if (!is_ridden(site, files, id)) continue;
    leans[id] = lean_along(site, id, SizeClass{.length = files.length}.wheelbase());
    files.tracks[id].reach = widest_reach(site, files, site.tracks[id], leans[id], least_wheelbase);
  }
  smooth_reach(site, files);
  for (const TrackId id : site.tracks.ids()) {
    if (leans[id].empty()) continue;
    find_pinches(site.tracks[id], leans[id], files, files.tracks[id]);
    files.tracks[id].corners = find_corners(site.tracks[id], leans[id], files);
  }
  return std::make_shared<RiderFiles>(std::move(files));
}

void find_passing_places(const Site& site, RiderFiles& files) {
  for (const SizeId size : site.clearance.sizes.ids()) {
    files.passing_places.add(Table<TrackId, std::vector<Span>>(site.tracks.size()));
    for (const TrackId id : site.tracks.ids()) {
      if (!files.sizes[size.index] && site.tracks[id].is_lane() && !files.tracks[id].reach.empty())
        files.passing_places[size][id] = passing_places_on(site, files, id, size);
    }
  }
}

Span offsets_over(const Site& site, const RiderFiles& files, TrackId track, Span part) {
  // The rear of a body is as far over as its front was one length before.
  const Span reach = reach_over(site, files, track, {.from = part.from - files.length, .to = part.to});
  return {.from = -reach.to, .to = std::min(reach.to, ((kMostFiles - 1) * files.pitch) - reach.from)};
}

}  // namespace crossway::layout
