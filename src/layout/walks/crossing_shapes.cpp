// A crossing's rectangle starts as its paint. It is then trimmed at the sides, to keep out vehicles that stand or pass
// beside it, and its `road` is stretched over all the traffic that is left.

#include <algorithm>
#include <cmath>
#include <map>

#include "layout/walks/steps.hpp"

namespace crossway::layout::walks {
namespace {

constexpr double kFurthestShift = 0.75;
constexpr double kEasyWidth = 2;
constexpr double kTightWidth = 1.5;
constexpr double kRounding = 1e-6;
constexpr double kTrimGap = 0.01;
constexpr double kBeyondKerb = 3;
/// The least free ground on which a crossing can end.
constexpr double kLeastLanding = 1.1;
// A metre less of width must save this much of the length of `road`.
constexpr double kWorthOfWidth = 4;
constexpr double kMostGrowth = 30;
constexpr double kRunOn = 30;
constexpr double kStandingMargin = 0.2;

bool crosses(const Path& path, const Segment& line, double until) {
  const std::vector<Vec3>& points = path.points();
  for (std::size_t i = 1; i < points.size() && path.stations()[i - 1] < until; ++i) {
    if (crossing_share({.from = points[i - 1], .to = points[i]}, line)) return true;
  }
  return false;
}

bool leads_over(const Site& site, const Track& track, const Segment& line) {
  return crosses(track.path, line, kForever) || (track.to && crosses(site.tracks[track.to].path, line, kRunOn));
}

/// The ground of a vehicle whose bumper is at the stop line, if this piece is where its movement's sweep starts.
std::optional<Box> at_stop_line(const Site& site, const Hazard& hazard) {
  if (hazard.piece == nullptr || !site.tracks[hazard.track].from) return std::nullopt;
  const Span span = hazard.piece->span;
  if (span.from > hazard.sweep->pieces->front().span.from) return std::nullopt;
  Box box = hazard.box;
  const double driven = hazard.piece->straight ? size_of(span) - kPieceLength : 0;
  box.centre = box.centre - (box.axis * (driven / 2));
  box.half_length -= driven / 2;
  return box;
}

/// The ground of the vehicles that halt at stops near a line.
std::vector<Box> at_stops(const Site& site, const Segment& line) {
  std::vector<Box> boxes;
  for (const Flow& flow : site.flows) {
    for (const Stop& stop : flow.stops) {
      const Path& lane = site.tracks[stop.lane].path;
      const Vec3 bumper = lane.at(stop.position);
      if (line.distance_to(bumper.xy()) > kRunOn || std::abs(bumper.z - line.from.z) > 2 * kOneFloor) continue;
      for (const Journey& journey : flow.journeys) {
        const SizeClass& size = site.clearance.sizes[site.clearance.size_of[journey.type]];
        const double axle = stop.position - size.nose();
        Box& box = boxes.emplace_back(size.box(lane.at(axle).xy(), settled_facing(lane, axle, size)));
        box.half_length += kPieceLength + kStandingMargin;
        box.half_width += kStandingMargin;
      }
    }
  }
  return boxes;
}

class Shaper {
 public:
  Shaper(const Work& work, const Crosswalk& place)
      : site_(&work.site()),
        line_{.from = place.from, .to = place.to},
        frame_{.origin = place.from.xy(), .axis = line_.direction()},
        width_(std::max(place.width, kLeastWalkwayWidth)),
        near_(work.hazards.near(stretched(kMostGrowth + kBeyondKerb), (width_ / 2) + kFurthestShift)) {}

  /// Where traffic would draw the whole strip out far beyond the kerb, a part of it may do better.
  [[nodiscard]] std::optional<CrossingShape> shape() const {
    const Span whole = trimmed();
    std::vector<Span> strips{whole};
    for (const double width : {kEasyWidth, kLeastWalkwayWidth}) {
      for (const double share : {0.5, 0.0, 1.0}) {
        const double from = whole.from + (share * (size_of(whole) - width));
        if (width < size_of(whole)) strips.push_back({.from = from, .to = from + width});
      }
    }
    std::optional<CrossingShape> best;
    double least = kForever;
    for (const Span strip : strips) {
      const CrossingShape shape = over(strip);
      const double growth = std::max(-shape.road.from, shape.road.to - line_.length());
      const double landing = std::min(shape.road.from - shape.free.from, shape.free.to - shape.road.to);
      const double cost = growth - (kWorthOfWidth * std::min(shape.width, 2 * kEasyWidth));
      if (landing < kLeastLanding || growth > kMostGrowth || cost >= least) continue;
      best = shape;
      least = cost;
      if (growth < kBeyondKerb) break;
    }
    return best;
  }

 private:
  [[nodiscard]] Segment stretched(double metres) const {
    const Vec3 step = at_height(frame_.axis * metres, 0);
    return {.from = line_.from - step, .to = line_.to + step};
  }

  [[nodiscard]] std::optional<Span> across(const Box& box) const {
    const Span stretch{.from = -kBeyondKerb, .to = line_.length() + kBeyondKerb};
    if (!are_within(shadow_of(box, frame_.origin, frame_.axis), stretch, kRounding)) return std::nullopt;
    return frame_.across(corners_of(box), stretch);
  }

  /// Takes `blocked` off one side of the strip, if enough is left.
  void trim(Span& strip, std::optional<Span> blocked, double least) const {
    if (!blocked || !are_within(strip, *blocked, kTrimGap)) return;
    const Span left{.from = blocked->to + kTrimGap, .to = strip.to};
    const Span right{.from = strip.from, .to = blocked->from - kTrimGap};
    const Span larger = size_of(left) > size_of(right) ? left : right;
    if (size_of(larger) >= std::min(width_, least)) strip = larger;
  }

  /// How far to the left the traffic of each track and size reaches that does not go over the crossing.
  [[nodiscard]] std::map<std::pair<TrackId, SizeId>, Span> passers_by() const {
    std::map<std::pair<TrackId, SizeId>, Span> reaches;
    for (const Hazard* hazard : near_) {
      const auto reach = hazard->track ? across(hazard->box) : std::nullopt;
      if (!reach) continue;
      const SizeId size = hazard->sweep != nullptr ? hazard->sweep->size : SizeId{};
      Span& known = reaches.try_emplace({hazard->track, size}, *reach).first->second;
      known = hull(known, *reach);
    }
    std::erase_if(reaches,
                  [&](const auto& entry) { return leads_over(*site_, site_->tracks[entry.first.first], line_); });
    return reaches;
  }

  [[nodiscard]] Span trimmed() const {
    const double half = width_ / 2;
    Span strip{.from = -half - kFurthestShift, .to = half + kFurthestShift};
    for (const Hazard* hazard : near_) {
      if (const auto box = at_stop_line(*site_, *hazard)) trim(strip, across(*box), kTightWidth);
    }
    for (const Box& box : at_stops(*site_, line_)) trim(strip, across(box), kTightWidth);
    for (const auto& [passer, reach] : passers_by()) trim(strip, reach, kEasyWidth);
    // It leaves its paint only to keep an easy width.
    const double kept = std::min({width_, kEasyWidth, size_of(strip)});
    return {.from = std::max(strip.from, std::min(-half, strip.to - kept)),
            .to = std::min(strip.to, std::max(half, strip.from + kept))};
  }

  [[nodiscard]] CrossingShape over(Span strip) const {
    std::vector<Span> traffic;
    std::vector<Span> walls;
    for (const Hazard* hazard : near_) {
      if (hazard->building == nullptr) {
        if (!are_within(shadow_of(hazard->box, frame_.origin, left_of(frame_.axis)), strip, kRounding)) continue;
        if (const auto reach = frame_.along(corners_of(hazard->box), strip)) traffic.push_back(*reach);
        continue;
      }
      for (std::size_t i = 0; i < hazard->building->outline.size(); ++i) {
        const auto [from, to] = side_of(hazard->building->outline, i);
        if (const auto reach = frame_.along(std::array{from, to}, strip)) walls.push_back(*reach);
      }
    }
    Span road{.from = 0, .to = line_.length()};
    for (double before = -1; size_of(road) > before;) {
      before = size_of(road);
      for (const Span reach : traffic) road = are_within(road, reach, kLeastLanding) ? hull(road, reach) : road;
    }
    std::erase_if(traffic, [&](Span reach) { return are_within(road, reach, kLeastLanding); });
    walls.append_range(traffic);
    Span free{.from = -kMostGrowth - kBeyondKerb, .to = line_.length() + kMostGrowth + kBeyondKerb};
    for (const Span reach : walls) {
      if (reach.from < road.to) free.from = std::max(free.from, reach.to);
      if (reach.to > road.from) free.to = std::min(free.to, reach.from);
    }
    return {.frame = {.origin = frame_.at(0, (strip.from + strip.to) / 2), .axis = frame_.axis},
            .width = size_of(strip),
            .road = road,
            .free = free};
  }

  const Site* site_;
  Segment line_;
  Frame frame_;
  double width_;
  std::vector<const Hazard*> near_;
};

}  // namespace

std::optional<CrossingShape> shape_crossing(const Work& work, const Crosswalk& place) {
  return Shaper(work, place).shape();
}

}  // namespace crossway::layout::walks
