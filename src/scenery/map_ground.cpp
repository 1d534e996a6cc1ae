#include "scenery/map_ground.hpp"

#include <algorithm>
#include <ranges>

#include "core/dressing.hpp"

namespace crossway::scenery {
namespace {

std::vector<shapes::Extent> extents_of(const MapSheet& sheet) {
  std::vector<shapes::Extent> extents;
  extents.reserve(sheet.cover.size());
  for (const LandCover& cover : sheet.cover) extents.push_back(shapes::extent_of(cover.outline));
  return extents;
}

}  // namespace

const MapSheet* sheet_of(const Site& site) { return site.dressing ? site.dressing->map.get() : nullptr; }

MapGround::MapGround(const MapSheet& sheet) : sheet_(&sheet), finder_(extents_of(sheet)) {
  regions_.reserve(sheet.cover.size());
  for (const LandCover& cover : sheet.cover) regions_.emplace_back(cover.outline, cover.holes);
}

std::optional<std::size_t> MapGround::top_at(Vec2 point) const {
  for (const std::size_t index : finder_.near({.low = point, .high = point}) | std::views::reverse) {
    if (regions_[index].contains(point)) return index;
  }
  return std::nullopt;
}

bool MapGround::is_water(Vec2 point) const {
  const std::optional<std::size_t> top = top_at(point);
  return top && sheet_->cover[*top].kind == LandCover::Kind::Water;
}

shapes::Region MapGround::showing(std::size_t index) const {
  const shapes::Region& whole = regions_[index];
  std::vector<shapes::Region> over;
  for (const std::size_t other : finder_.near(whole.extent())) {
    if (other > index && whole.meets(regions_[other])) over.push_back(regions_[other]);
  }
  return whole - shapes::Region::all_of(over);
}

}  // namespace crossway::scenery
