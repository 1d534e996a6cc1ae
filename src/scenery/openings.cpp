#include <algorithm>
#include <ranges>
#include <utility>

#include "scenery/clipping.hpp"
#include "scenery/tunnels.hpp"
#include "shapes/region.hpp"

namespace crossway::scenery {
namespace {

using Face = std::vector<Vec2>;

/// A larger face is halved before it is cut, so that its pieces are not long slivers.
constexpr double kLargestFace = 24;
constexpr double kLeastArea = 1e-4;

bool is_empty(const Face& face) { return face.size() < 3 || shapes::signed_area(face) < kLeastArea; }

bool meets(Face face, const Opening& opening) {
  for (std::size_t i = 0; i < opening.size() && !face.empty(); ++i) {
    face = left_part(face, opening[i], opening[(i + 1) % opening.size()] - opening[i]);
  }
  return !is_empty(face);
}

void add_remains(Face face, std::vector<const Opening*> openings, double height, Mesh& mesh) {
  if (is_empty(face)) return;
  const auto [low, high] = shapes::extent_of(face);
  const Vec2 size = high - low;
  const bool is_large = std::max(size.x, size.y) > kLargestFace;
  std::erase_if(openings, [&](const Opening* opening) {
    const shapes::Extent box = shapes::extent_of(*opening);
    if (box.high.x < low.x || box.high.y < low.y || box.low.x > high.x || box.low.y > high.y) return true;
    return !is_large && !meets(face, *opening);
  });
  if (openings.empty()) {
    mesh.face(face | std::views::transform([&](Vec2 corner) { return at_height(corner, height); }) |
              std::ranges::to<std::vector>());
    return;
  }
  if (is_large) {
    const Vec2 along = size.x > size.y ? Vec2{0, 1} : Vec2{1, 0};
    for (const Vec2 way : {along, -along})
      add_remains(left_part(face, (low + high) * 0.5, way), openings, height, mesh);
    return;
  }
  const Opening& opening = *openings.back();
  openings.pop_back();
  for (std::size_t i = 0; i < opening.size(); ++i) {
    const Vec2 along = opening[(i + 1) % opening.size()] - opening[i];
    add_remains(left_part(face, opening[i], -along), openings, height, mesh);
    face = left_part(face, opening[i], along);
  }
}

}  // namespace

void cut_open(Mesh& mesh, const std::vector<Opening>& openings) {
  std::vector<shapes::Extent> extents(openings.size());
  std::ranges::transform(openings, extents.begin(), [](const Opening& each) { return shapes::extent_of(each); });
  const shapes::Finder finder(extents);
  const Mesh whole = std::exchange(mesh, {});
  for (const auto triangle : whole.indices() | std::views::chunk(3)) {
    const Face face = triangle | std::views::transform([&](std::uint32_t i) { return whole.positions()[i].xy(); }) |
                      std::ranges::to<Face>();
    const auto near = finder.near(shapes::extent_of(face)) |
                      std::views::transform([&](std::size_t i) { return &openings[i]; }) |
                      std::ranges::to<std::vector>();
    if (!whole.tints().empty()) mesh.tint(whole.tints()[triangle.front()]);
    add_remains(face, near, whole.positions()[triangle.front()].z, mesh);
  }
}

}  // namespace crossway::scenery
