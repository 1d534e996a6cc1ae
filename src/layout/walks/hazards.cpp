#include "layout/walks/hazards.hpp"
#include "site/crosswalks.hpp"

#include <algorithm>
#include <ranges>

namespace crossway::layout::walks {
namespace {

constexpr double kMargin = 0.08;  // On top of the sweep's own.
// A vehicle that changes lane swings this share of its length beyond the new lane's sweep.
constexpr double kSwing = 0.022;
constexpr double kHeadroom = 4.2;
constexpr double kOneLevel = 2;
// A pavement's chords may cut this far into a lane, and into a wall, so that one which just abuts them is left alone.
constexpr double kLaneTolerance = 0.25;
constexpr double kWallTolerance = 0.01;
constexpr double kRounding = 1e-6;
constexpr std::size_t kBundle = 8;

Box box_round(std::span<const Hazard> hazards) {
  const Frame frame{.origin = hazards[hazards.size() / 2].box.centre, .axis = hazards[hazards.size() / 2].box.axis};
  Span along;
  Span across;
  for (const Hazard& hazard : hazards) {
    along = hull(along, shadow_of(hazard.box, frame.origin, frame.axis));
    across = hull(across, shadow_of(hazard.box, frame.origin, left_of(frame.axis)));
  }
  return {.centre = frame.at((along.from + along.to) / 2, (across.from + across.to) / 2),
          .axis = frame.axis,
          .half_length = size_of(along) / 2,
          .half_width = size_of(across) / 2};
}

Span heights_of(const Segment& segment, double beyond) {
  return {.from = std::min(segment.from.z, segment.to.z) - beyond,
          .to = std::max(segment.from.z, segment.to.z) + beyond};
}

bool is_level_with(const Hazard& hazard, const Segment& segment) {
  return are_within(hazard.heights, heights_of(segment, 0), 0);
}

}  // namespace

double Hazard::gap_to(const Segment& segment, double limit) const {
  const double gap = gap_between(segment, box, limit);
  if (building == nullptr || gap >= limit) return gap;
  const double to_wall = gap_between(segment, building->outline);
  return to_wall > 0 ? to_wall + kWallTolerance : 0;
}

bool Hazard::covers(Vec3 point) const {
  const Segment spot{.from = point, .to = point};
  return is_level_with(*this, spot) && gap_to(spot, kWallTolerance) <= 0;
}

Hazards::Hazards(const Site& site, const std::vector<Sweep>& sweeps) {
  std::size_t most = site.buildings.size();
  for (const Sweep& sweep : sweeps) most += sweep.pieces->size();
  for (const Track& track : site.tracks) most += track.is_lane() ? track.path.points().size() : 0;
  hazards_.reserve(most);
  for (const Sweep& sweep : sweeps) add_sweep(site, sweep);
  for (const TrackId id : site.tracks.ids()) add_track(site, id);
  for (const Building& building : site.buildings) add_building(building);
  for (const auto bundle : hazards_ | std::views::chunk(kBundle)) bundles_.push_back(box_round(bundle));
  for (const Crosswalk* crosswalk : crosswalks_of(site)) {
    const Segment line{.from = crosswalk->from, .to = crosswalk->to};
    add_carriageway(line, {.centre = line.at(0.5).xy(),
                           .axis = left_of(line.direction()),
                           .half_length = crosswalk->width / 2,
                           .half_width = line.length() / 2});
  }
}

void Hazards::add(const Hazard& hazard) {
  hazard_grid_.add(hazards_.size(), hazard.box);
  hazards_.push_back(hazard);
}

void Hazards::add_sweep(const Site& site, const Sweep& sweep) {
  const Track& track = site.tracks[sweep.track];
  const bool may_change = track.is_lane() && site.links[track.link].lanes.size() > 1;
  const double swing = may_change ? kSwing * site.clearance.sizes[sweep.size].length : 0;
  for (const Piece& piece : *sweep.pieces) {
    if (piece.beyond) continue;
    Box box = piece.box;
    box.centre = box.centre + sweep.origin.xy();
    const double height = piece.height + sweep.origin.z;
    box.half_length += kMargin;
    box.half_width += kMargin + swing;
    add({.box = box,
         .heights = {.from = height - kHeadroom, .to = height + kHeadroom},
         .track = sweep.track,
         .sweep = &sweep,
         .piece = &piece});
  }
}

void Hazards::add_track(const Site& site, TrackId id) {
  const Track& track = site.tracks[id];
  // An unused U-turn may be drawn over a street corner.
  if (track.turn == Turn::Back) return;
  const std::vector<Vec3>& points = track.path.points();
  for (std::size_t i = 1; i < points.size(); ++i) {
    const Segment part{.from = points[i - 1], .to = points[i]};
    add_carriageway(part, box_along(part, track.width));
    if (!track.is_lane()) continue;
    add({.box = box_along(part, std::max(0.0, track.width - (2 * kLaneTolerance))),
         .heights = heights_of(part, kOneLevel),
         .track = id});
  }
}

void Hazards::add_building(const Building& building) {
  Vec3 low = building.outline.front();
  Vec3 high = low;
  for (const Vec3& point : building.outline) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)};
  }
  add({.box = {.centre = mix(low, high, 0.5).xy(),
               .half_length = (high.x - low.x) / 2,
               .half_width = (high.y - low.y) / 2},
       .heights = {.from = low.z - kHeadroom, .to = high.z + building.height},
       .building = &building});
}

void Hazards::add_carriageway(const Segment& segment, const Box& box) {
  carriageway_grid_.add(carriageway_.size(), box);
  carriageway_.push_back({.box = box, .heights = heights_of(segment, kOneLevel)});
}

std::vector<const Hazard*> Hazards::near(const Segment& segment, double reach) const {
  std::vector<const Hazard*> found;
  for (const std::uint32_t number : hazard_grid_.near(segment, reach)) {
    if (is_level_with(hazards_[number], segment)) found.push_back(&hazards_[number]);
  }
  return found;
}

double Hazards::room_for(const Segment& segment, double wanted) const {
  double gap = wanted / 2;
  const Box line = box_along(segment, 0);
  const bool is_point = segment.from.xy() == segment.to.xy();
  // Most are well clear, which this tells at little cost.
  const auto is_clear_of = [&](const Box& box) {
    const Vec2 between = line.centre - box.centre;
    const auto beyond = [&](Vec2 axis, double half) {
      return std::abs(dot(axis, between)) - half - (std::abs(dot(axis, line.axis)) * line.half_length);
    };
    return std::max(beyond(box.axis, box.half_length), beyond(left_of(box.axis), box.half_width)) > gap + kRounding;
  };
  const auto narrow_by = [&](const Hazard& hazard) {
    if (is_clear_of(hazard.box) || !is_level_with(hazard, segment)) return;
    if (is_point || -overlap_depth(line, hazard.box) < gap) gap = std::min(gap, hazard.gap_to(segment, gap));
  };
  const auto narrow_by_cell = [&](std::span<const Grid::Run> runs) {
    for (const Grid::Run run : runs) {
      for (std::size_t first = run.first; first < run.end && gap > 0;) {
        const std::size_t bundle = first / kBundle;
        const std::size_t end = std::min<std::size_t>(run.end, (bundle + 1) * kBundle);
        if (!is_clear_of(bundles_[bundle])) {
          std::ranges::for_each(std::span(hazards_).subspan(first, end - first), narrow_by);
        }
        first = end;
      }
    }
  };
  hazard_grid_.for_each_cell_near(segment, gap, std::cref(narrow_by_cell));
  return 2 * gap;
}

bool Hazards::is_walkable(const Segment& segment) const {
  return room_for(segment, kLeastWalkwayWidth) >= kLeastWalkwayWidth;
}

const Building* Hazards::building_near(Vec3 point, double reach) const {
  const Segment spot{.from = point, .to = point};
  for (const Hazard* hazard : near(spot, reach)) {
    if (hazard->building != nullptr && hazard->gap_to(spot, kForever) <= reach) return hazard->building;
  }
  return nullptr;
}

std::vector<const Hazard*> Hazards::buildings_met(const Segment& segment) const {
  std::vector<const Hazard*> met = near(segment, 0);
  std::erase_if(met,
                [&](const Hazard* hazard) { return hazard->building == nullptr || hazard->gap_to(segment, 1) >= 1; });
  return met;
}

std::vector<Vec2> Hazards::traffic_at(Vec3 point) const {
  const Segment spot{.from = point, .to = point};
  std::vector<Vec2> directions;
  for (const std::uint32_t number : carriageway_grid_.near(spot, 0)) {
    const Hazard& part = carriageway_[number];
    if (is_level_with(part, spot) && gap_between(point.xy(), part.box) <= 0) directions.push_back(part.box.axis);
  }
  return directions;
}

bool Hazards::meets_carriageway(const Segment& segment) const {
  return std::ranges::any_of(carriageway_grid_.near(segment, 0), [&](std::uint32_t number) {
    return is_level_with(carriageway_[number], segment) && gap_between(segment, carriageway_[number].box, 0) <= 0;
  });
}

}  // namespace crossway::layout::walks
