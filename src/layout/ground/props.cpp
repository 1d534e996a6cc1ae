#include <algorithm>
#include <cmath>

#include "layout/ground/steps.hpp"
#include "scenario/names.hpp"

namespace crossway::layout::ground {
namespace {

constexpr double kThinnestFence = 0.12;
constexpr double kShortestPanel = 0.5;
constexpr double kFenceFooting = 0.2;
constexpr double kSmallestSide = 0.02;

/// Of the plane through the ground under the middles of its sides.
Vec3 normal_under(const Terrain& terrain, const scenario::Prop& prop) {
  const auto across = [&](Vec2 half) {
    return at_height(half * 2, terrain.height_at(prop.position + half) - terrain.height_at(prop.position - half));
  };
  return direction_of(
      cross(across(prop.heading * (prop.size.x / 2)), across(left_of(prop.heading) * (prop.size.y / 2))));
}

/// The least and the most by which the ground is above a prop's base. Of a ramp, only the low edge counts.
Span ground_above_base(const Terrain& terrain, const Prop& prop) {
  constexpr int kProbes = 4;
  const int last = prop.kind == PropKind::Ramp && !prop.is_loose() ? -kProbes : kProbes;
  Span above{.from = kForever, .to = -kForever};
  for (int x = -kProbes; x <= last; ++x) {
    for (int y = -kProbes; y <= kProbes; ++y) {
      const Vec3 point =
          prop.position + prop.rotation.turn(Vec3{prop.size.x * x, prop.size.y * y, 0} * (0.5 / kProbes));
      const double height = terrain.height_at(point.xy()) - point.z;
      above = {.from = std::min(above.from, height), .to = std::max(above.to, height)};
    }
  }
  return above;
}

/// The feet of a fence's posts.
std::vector<Vec3> posts_of(const scenario::Prop& fence, const Terrain& terrain) {
  const Path line(fence.points);
  const std::vector<Vec3>& corners = line.points();
  std::vector<Vec3> posts{corners.front()};
  for (std::size_t i = 1; i < corners.size(); ++i) {
    const double length = distance(corners[i - 1].xy(), corners[i].xy());
    const int panels = static_cast<int>(std::ceil(length / std::max(fence.size.x, kShortestPanel)));
    for (int k = 1; k <= panels; ++k) posts.push_back(mix(corners[i - 1], corners[i], 1.0 * k / panels));
  }
  for (Vec3& post : posts) post.z = terrain.height_at(post.xy());
  return posts;
}

void add_fence(Work& work, const scenario::Prop& fence) {
  const std::vector<Vec3> posts = posts_of(fence, work.made.terrain);
  const double thickness = std::max(fence.size.y, kThinnestFence);
  const auto up_of = [&](std::size_t panel) {
    const Vec3 along = direction_of(posts[panel + 1] - posts[panel]);
    return cross(along, at_height(left_of(unit(along.xy())), 0));
  };
  const std::size_t panels = posts.size() - 1;
  for (std::size_t i = 0; i < panels; ++i) {
    const Vec3 along = posts[i + 1] - posts[i];
    const Vec3 up = up_of(i);
    // Panels lean with the ground. Each is longer by as much as its top parts from a neighbour's.
    const double parting =
        std::max(length_of(up - up_of((i + panels - 1) % panels)), length_of(up - up_of((i + 1) % panels)));
    const Vec3 size{length_of(along) + thickness + (parting * fence.size.z), thickness, fence.size.z + kFenceFooting};
    work.made.props.add({.name = fence.id + "." + std::to_string(i),
                         .kind = PropKind::Fence,
                         .position = mix(posts[i], posts[i + 1], 0.5) - (up * kFenceFooting),
                         .rotation = Rotation::standing(unit(along.xy()), up),
                         .size = size,
                         .hulls = hulls_of(PropKind::Fence, size, false, 0)});
  }
}

}  // namespace

Prop stand_prop(const scenario::Prop& given, const Terrain& terrain) {
  Prop prop{.name = given.id,
            .kind = given.kind,
            .position = at_height(given.position, terrain.height_at(given.position)),
            .size = {std::max(given.size.x, kSmallestSide), std::max(given.size.y, kSmallestSide),
                     std::max(given.size.z, kSmallestSide)},
            .mass = given.mass};
  const bool is_walled = !prop.is_loose() && (prop.kind == PropKind::Building || prop.kind == PropKind::Block);
  const bool is_upright = is_walled || prop.kind == PropKind::Tree;
  prop.rotation =
      is_upright ? Rotation::facing(given.heading) : Rotation::standing(given.heading, normal_under(terrain, given));
  const Span ground = ground_above_base(terrain, prop);
  if (prop.is_loose()) {
    prop.position.z += ground.to;
  } else if (prop.kind != PropKind::Tree && given.lift == 0) {
    // No daylight shows under it, and a wall keeps its height above the ground at its middle.
    prop.position.z += ground.from;
    if (is_walled) prop.size.z -= ground.from;
  }
  prop.position.z += given.lift;
  prop.hulls = hulls_of(prop.kind, prop.size, prop.is_loose(), given.seed);
  return prop;
}

void place_props(Work& work) {
  for (const scenario::Prop& given : work.given->props) {
    const std::string what = "prop " + in_quotes(given.id);
    for (const Vec3 point : given.points) work.require_on_terrain(point.xy(), what, given.source);
    work.require_on_terrain(given.position, what, given.source);
    if (given.kind == PropKind::Fence) {
      add_fence(work, given);
    } else {
      work.made.props.add(stand_prop(given, work.made.terrain));
    }
  }
}

}  // namespace crossway::layout::ground
