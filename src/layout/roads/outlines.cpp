// Where arms overlap or movements swing wide, the line round a junction's kerbs crosses itself or leaves out some of
// the carriageway.

#include <algorithm>

#include "layout/roads/passes.hpp"
#include "layout/walks/geometry.hpp"
#include "shapes/region.hpp"

namespace crossway::layout::roads {
namespace {

constexpr double kTolerance = 0.02;
constexpr double kShortestMovement = 2;

shapes::Ring in_plan(std::span<const Vec3> points) {
  shapes::Ring ring(points.size());
  std::ranges::transform(points, ring.begin(), &Vec3::xy);
  return ring;
}

bool strays(const Path& movement, std::span<const Vec3> outline) {
  return movement.length() > kShortestMovement && std::ranges::any_of(std::array{0.25, 0.5, 0.75}, [&](double share) {
           return !walks::is_inside(movement.at(share * movement.length()).xy(), outline);
         });
}

void mend(const Site& site, Junction& junction) {
  const shapes::Ring ring = in_plan(Path(junction.outline).points());
  const auto is_outside = [&](TrackId id) { return strays(site.tracks[id].path, junction.outline); };
  if (shapes::is_simple(ring) && std::ranges::none_of(junction.movements, is_outside)) return;
  std::vector<shapes::Region> parts{shapes::Region(ring)};
  parts.reserve(junction.movements.size() + 1);
  for (const TrackId id : junction.movements) {
    parts.push_back(shapes::Region::along(in_plan(site.tracks[id].path.points()), site.tracks[id].width));
  }
  const std::vector<shapes::Polygon> pieces = shapes::Region::all_of(parts).simplified(kTolerance).polygons();
  if (pieces.empty()) return;
  const auto largest =
      std::ranges::max_element(pieces, {}, [](const auto& piece) { return shapes::signed_area(piece.outline); });
  Points outline;
  outline.reserve(largest->outline.size());
  for (const Vec2 point : largest->outline)
    outline.push_back(at_height(point, walks::nearest_on_outline(point, junction.outline).z));
  junction.outline = std::move(outline);
}

}  // namespace

void mend_outlines(Plan& plan) {
  for (const JunctionId id : plan.nodes.ids()) {
    Junction& junction = plan.site().junctions[id];
    const Node& node = plan.nodes[id];
    if (node.is_irregular && node.described->outline.empty() && junction.outline.size() > 2)
      mend(plan.site(), junction);
  }
}

}  // namespace crossway::layout::roads
