#include <algorithm>

#include "shapes/geos.hpp"
#include "shapes/region.hpp"

namespace crossway::shapes {
namespace {

constexpr std::size_t kBranches = 10;

}  // namespace

Extent extent_of(std::span<const Vec2> points, double margin) {
  const auto [west, east] = std::ranges::minmax(points, {}, &Vec2::x);
  const auto [south, north] = std::ranges::minmax(points, {}, &Vec2::y);
  return {.low = {west.x - margin, south.y - margin}, .high = {east.x + margin, north.y + margin}};
}

Finder::Finder(std::span<const Extent> extents)
    : indices_(std::make_shared<std::vector<std::size_t>>(extents.size())),
      tree_(GEOSSTRtree_create_r(context(), kBranches),
            [](GEOSSTRtree* tree) { GEOSSTRtree_destroy_r(context(), tree); }) {
  for (std::size_t i = 0; i < extents.size(); ++i) {
    (*indices_)[i] = i;
    if (const Geometry box = rectangle_of(extents[i]))
      GEOSSTRtree_insert_r(context(), tree_.get(), box.get(), &(*indices_)[i]);
  }
}

std::vector<std::size_t> Finder::near(const Extent& extent) const {
  std::vector<std::size_t> found;
  const auto keep = [](void* index, void* list) {
    static_cast<std::vector<std::size_t>*>(list)->push_back(*static_cast<const std::size_t*>(index));
  };
  if (const Geometry box = rectangle_of(extent)) GEOSSTRtree_query_r(context(), tree_.get(), box.get(), keep, &found);
  std::ranges::sort(found);
  return found;
}

}  // namespace crossway::shapes
