#include <algorithm>
#include <map>

#include "layout/walks/steps.hpp"

namespace crossway::layout::walks {
namespace {

/// Touches that are further apart than this are separate passes.
constexpr double kOnePass = 3;
// A body that waits at the very start of one sweep is still within the zones at the end of the one before.
constexpr double kOverrun = 0.02;

struct Touch {
  Span positions;
  Span band;
};

std::optional<Touch> touch_of(const Hazard& hazard, const Frame& frame, double width, Span road) {
  const Span strip{.from = -width / 2, .to = width / 2};
  const auto band = frame.along(corners_of(hazard.box), strip);
  if (!band || !are_within(*band, road, 0)) return std::nullopt;
  Touch touch{.positions = hazard.piece->span,
              .band = {.from = std::max(band->from, road.from), .to = std::min(band->to, road.to)}};
  if (!hazard.piece->straight) return touch;
  // The body slides along the box: it arrives with its front, and leaves with its rear.
  const Box& box = hazard.box;
  const Segment middle{.from = at_height(frame.at(touch.band.from, 0), 0),
                       .to = at_height(frame.at(touch.band.to, 0), 0)};
  const Box ground{
      .centre = middle.at(0.5).xy(), .axis = frame.axis, .half_length = middle.length() / 2, .half_width = width / 2};
  const Frame lane{.origin = box.centre - (box.axis * box.half_length), .axis = box.axis};
  if (const auto over = lane.along(corners_of(ground), {.from = -box.half_width, .to = box.half_width})) {
    const Span span = touch.positions;
    const double body = (2 * box.half_length) - size_of(span);
    touch.positions = {.from = std::clamp(span.from + over->from - body, span.from, span.to),
                       .to = std::clamp(span.from + over->to, span.from, span.to)};
  }
  return touch;
}

void add_zones(Passage& passage, CrossingId crossing, std::vector<Touch> touches) {
  std::ranges::stable_sort(touches, {}, [](const Touch& touch) { return touch.positions.from; });
  std::vector<Touch> passes;
  for (const Touch& touch : touches) {
    if (passes.empty() || !are_within(passes.back().positions, touch.positions, kOnePass)) passes.push_back(touch);
    passes.back() = {.positions = hull(passes.back().positions, touch.positions),
                     .band = hull(passes.back().band, touch.band)};
  }
  for (const Touch& pass : passes) {
    passage.crossings.push_back({.start = static_cast<float>(pass.positions.from),
                                 .end = static_cast<float>(pass.positions.to + kOverrun),
                                 .crossing = crossing,
                                 .band = pass.band});
  }
  std::ranges::stable_sort(passage.crossings, {}, &CrossingZone::start);
}

void warn_of_stops(Work& work, const Flow& flow) {
  const Site& site = work.site();
  for (const Journey& journey : flow.journeys) {
    const SizeId size = site.clearance.size_of[journey.type];
    for (const Stop& stop : flow.stops) {
      const double axle = stop.position - site.clearance.sizes[size].nose();
      for (const CrossingZone& zone : site.clearance.passages[size][stop.lane].crossings) {
        if (axle <= zone.start || axle >= zone.end) continue;
        work.note("crossings on which vehicles halt at a stop are shut until they leave",
                  site.crossings[zone.crossing].name);
      }
    }
  }
}

}  // namespace

void find_crossing_zones(Work& work) {
  Site& site = work.site();
  for (const CrossingId id : site.crossings.ids()) {
    const Crossing& crossing = site.crossings[id];
    const Walkway& walkway = site.walkways[crossing.walkway];
    const Segment line{.from = site.waypoints[walkway.from].position, .to = site.waypoints[walkway.to].position};
    const Frame frame{.origin = line.from.xy(), .axis = walkway.direction};
    std::map<std::pair<SizeId, TrackId>, std::vector<Touch>> touches;
    for (const Hazard* hazard : work.hazards.near(line, walkway.width / 2)) {
      if (hazard->sweep == nullptr) continue;
      if (const auto touch = touch_of(*hazard, frame, walkway.width, crossing.road)) {
        touches[{hazard->sweep->size, hazard->track}].push_back(*touch);
      }
    }
    for (auto& [key, found] : touches) add_zones(site.clearance.passages[key.first][key.second], id, std::move(found));
  }
  for (const Flow& flow : site.flows) warn_of_stops(work, flow);
}

}  // namespace crossway::layout::walks
