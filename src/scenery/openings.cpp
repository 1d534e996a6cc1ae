#include <algorithm>
#include <ranges>
#include <utility>

#include "scenery/tunnels.hpp"
#include "shapes/region.hpp"

namespace crossway::scenery {
namespace {

using Face = std::vector<Vec2>;

/// A larger face is halved before it is cut, so that its pieces are not long slivers.
constexpr double kLargestFace = 24;
constexpr double kLeastArea = 1e-4;

/// The part of a convex face that is to the left of a line.
Face left_part(const Face& face, Vec2 from, Vec2 along) {
  Face part;
  for (std::size_t i = 0; i < face.size(); ++i) {
    const Vec2 next = face[(i + 1) % face.size()];
    const double here = cross(along, face[i] - from);
    const double there = cross(along, next - from);
    if (here >= 0) part.push_back(face[i]);
    if (here * there < 0) part.push_back(face[i] + ((next - face[i]) * (here / (here - there))));
  }
  return part;
}

bool is_empty(const Face& face) { return face.size() < 3 || shapes::signed_area(face) < kLeastArea; }

bool meets(Face face, const Opening& opening) {
  for (std::size_t i = 0; i < opening.size() && !face.empty(); ++i) {
    face = left_part(face, opening[i], opening[(i + 1) % opening.size()] - opening[i]);
  }
  return !is_empty(face);
}

void add_remains(Face face, std::vector<const Opening*> openings, double height, Mesh& mesh) {
  if (is_empty(face)) return;
  std::erase_if(openings, [&](const Opening* opening) { return !meets(face, *opening); });
  if (openings.empty()) {
    mesh.face(face | std::views::transform([&](Vec2 corner) { return at_height(corner, height); }) |
              std::ranges::to<std::vector>());
    return;
  }
  const auto [low, high] = shapes::extent_of(face);
  if (const Vec2 size = high - low; std::max(size.x, size.y) > kLargestFace) {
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
