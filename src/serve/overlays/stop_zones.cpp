// Where road users may have to wait, and the detectors that see them come.

#include <algorithm>
#include <optional>

#include "serve/overlays/drawings.hpp"
#include "site/crosswalks.hpp"
#include "site/detectors.hpp"

namespace crossway::serve {
namespace {

constexpr double kZoneLength = 7;
constexpr double kGateHeight = 1.2;
/// Of a lane's width, so that the marks of neighbours stay apart.
constexpr double kZoneShare = 0.92;
constexpr double kDetectorShare = 0.65;
/// A detector of no length is a line, which could not be seen.
constexpr double kShortestDetector = 1;
/// As far as traffic looks upstream, in tracks.
constexpr int kDeepest = 12;

class GroupInks {
 public:
  explicit GroupInks(const Site& site) {
    std::size_t count = 0;
    for (const SignalPlan& plan : site.signals) {
      first_.add(count);
      count += plan.stages.empty() ? 0 : plan.stages.front().aspects.size();
    }
  }

  [[nodiscard]] Ink of(SignalId signal, int group) const {
    return numbered(first_[signal] + static_cast<std::size_t>(group));
  }

 private:
  Table<SignalId, std::size_t> first_;
};

std::optional<Ink> ink_of(const Track& movement, const GroupInks& groups) {
  if (movement.signal) return groups.of(movement.signal, movement.signal_group);
  if (movement.must_stop) return Ink::StopSign;
  if (!movement.yields_to.empty()) return Ink::GiveWay;
  return std::nullopt;
}

/// Each once, from the exit furthest to the right.
std::vector<std::optional<Ink>> inks_across(const Site& site, const Track& lane, const GroupInks& groups) {
  const Vec2 ahead = lane.path.direction_at(lane.length());
  std::vector<TrackId> exits = lane.exits;
  std::ranges::stable_sort(exits, {}, [&](TrackId exit) {
    const Path& path = site.tracks[exit].path;
    return cross(ahead, unit((path.at(path.length()) - path.at(0)).xy()));
  });
  std::vector<std::optional<Ink>> inks;
  for (const TrackId exit : exits) {
    const std::optional<Ink> ink = ink_of(site.tracks[exit], groups);
    if (!std::ranges::contains(inks, ink)) inks.push_back(ink);
  }
  return inks;
}

void add_lane_end(const Site& site, const Track& lane, const GroupInks& groups, Drawing& drawing) {
  const std::vector<std::optional<Ink>> inks = inks_across(site, lane, groups);
  const Path zone = lane.path.slice(std::max(0.0, lane.length() - kZoneLength), lane.length());
  const Vec3 line = lane.path.at(lane.length());
  const Vec3 across = at_height(left_of(lane.path.direction_at(lane.length())), 0);
  const auto offset = [&](std::size_t i) {
    return kZoneShare * lane.width * ((static_cast<double>(i) / static_cast<double>(inks.size())) - 0.5);
  };
  for (std::size_t i = 0; i < inks.size(); ++i) {
    if (!inks[i]) continue;
    drawing.add_band(zone, offset(i), offset(i + 1), *inks[i]);
    const Vec3 right = line + (across * offset(i));
    const Vec3 left = line + (across * offset(i + 1));
    const Vec3 up{.z = kGateHeight};
    drawing.add_quad(right, left, left + up, right + up, *inks[i]);
    drawing.add_line(std::array{right, right + up, left + up, left}, Drawing::kThin, *inks[i]);
  }
}

/// `span` is measured back from the end of the track. What does not fit on it goes on every way that leads there.
void add_upstream(const Site& site, TrackId id, Span span, Ink ink, Drawing& drawing, int depth = 0) {
  const Track& track = site.tracks[id];
  const double length = track.length();
  if (span.from < length) {
    const double half = kDetectorShare * track.width / 2;
    drawing.add_band(track.path.slice(std::max(0.0, length - span.to), length - span.from), -half, half, ink);
  }
  if (span.to <= length || depth > kDeepest) return;
  const Span rest{.from = std::max(0.0, span.from - length), .to = span.to - length};
  if (track.from) add_upstream(site, track.from, rest, ink, drawing, depth + 1);
  for (const TrackId entry : track.entries) add_upstream(site, entry, rest, ink, drawing, depth + 1);
}

}  // namespace

Drawing draw_stop_zones(const Site& site) {
  Drawing drawing;
  const GroupInks groups(site);
  for (const Track& track : site.tracks) {
    if (track.is_lane()) add_lane_end(site, track, groups, drawing);
  }
  for (const Crosswalk* crosswalk : crosswalks_of(site)) {
    if (!crosswalk->signal) continue;
    drawing.add_band(straight_path(crosswalk->from, crosswalk->to), -crosswalk->width / 2, crosswalk->width / 2,
                     groups.of(crosswalk->signal, crosswalk->signal_group));
  }
  for (const BusStop& stop : site.bus_stops) {
    const Track& lane = site.tracks[stop.lane];
    const double half = kZoneShare * lane.width / 2;
    drawing.add_band(lane.path.slice(stop.from, stop.to), -half, half, Ink::BusStop);
  }
  return drawing;
}

std::optional<Detector> detector_on(const Site& site, TrackId id) {
  const Track& lane = site.tracks[id];
  const auto exit = std::ranges::find_if(lane.exits, [&](TrackId each) { return bool{site.tracks[each].signal}; });
  if (exit == lane.exits.end()) return std::nullopt;
  const SignalId signal = site.tracks[*exit].signal;
  return Detector{.lane = id, .signal = signal, .span = detector_span(site.signals[signal], lane)};
}

std::vector<Detector> detectors_of(const Site& site) {
  std::vector<Detector> detectors;
  for (const TrackId id : site.tracks.ids()) {
    if (const std::optional<Detector> detector = detector_on(site, id)) detectors.push_back(*detector);
  }
  return detectors;
}

Drawing draw_detectors(const Site& site) {
  Drawing drawing;
  std::size_t number = 0;
  for (const auto& [lane, signal, span] : detectors_of(site)) {
    add_upstream(site, lane, {span.from, std::max(span.to, span.from + kShortestDetector)}, numbered(number++),
                 drawing);
  }
  return drawing;
}

}  // namespace crossway::serve
