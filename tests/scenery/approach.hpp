#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <optional>

#include "scenery/scenery.hpp"

namespace crossway::scenery {

using Triangle = std::array<Vec3, 3>;

inline std::vector<Triangle> triangles_of(const Mesh& mesh) {
  std::vector<Triangle> triangles;
  const auto corner = [&](std::size_t i) { return mesh.positions()[mesh.indices()[i]]; };
  for (std::size_t i = 0; i < mesh.indices().size(); i += 3)
    triangles.push_back({corner(i), corner(i + 1), corner(i + 2)});
  return triangles;
}

/// The area that faces up, less the area that faces down.
inline double area_of(const Mesh& mesh) {
  double area = 0;
  for (const auto& [a, b, c] : triangles_of(mesh)) area += cross((b - a).xy(), (c - a).xy()) / 2;
  return area;
}

/// The height of the highest surface that faces up at a point.
inline std::optional<double> top_at(const Mesh& mesh, Vec2 point) {
  std::optional<double> top;
  for (const auto& [a, b, c] : triangles_of(mesh)) {
    const auto weight = [&](Vec3 from, Vec3 to) { return cross((to - from).xy(), point - from.xy()); };
    const std::array weights{weight(b, c), weight(c, a), weight(a, b)};
    const double sum = weights[0] + weights[1] + weights[2];
    // An upright face has no area from above, but for rounding.
    if (sum <= 1e-9 || std::ranges::min(weights) < -1e-9) continue;
    top = std::max(top.value_or(-kForever), ((weights[0] * a.z) + (weights[1] * b.z) + (weights[2] * c.z)) / sum);
  }
  return top;
}

/// Two lanes run east along y = 0 and y = 3.5, to x = 100. One goes straight on, the other turns left.
class Approach : public ::testing::Test {
 protected:
  Approach() {
    const LinkId link = add_link({{{0, 0}, {100, 0}}, {{0, 3.5}, {100, 3.5}}});
    outer = site.links[link].lanes[0];
    inner = site.links[link].lanes[1];
    straight = connect(outer, add_link({{{120, 0}, {200, 0}}}), Turn::Straight);
    left = connect(inner, add_link({{{110, 15}, {110, 100}}}), Turn::Left);
  }

  LinkId add_link(const std::vector<std::vector<Vec3>>& shapes) {
    const LinkId link = site.links.add({});
    for (const auto& shape : shapes)
      site.links[link].lanes.push_back(site.tracks.add({.path = Path(shape), .link = link}));
    return link;
  }

  TrackId connect(TrackId from, LinkId link, Turn turn) {
    const TrackId to = site.links[link].lanes.front();
    const Path path(std::array{site.tracks[from].path.points().back(), site.tracks[to].path.points().front()});
    const TrackId movement =
        site.tracks.add({.role = Track::Role::Movement, .path = path, .from = from, .to = to, .turn = turn});
    site.tracks[from].exits.push_back(movement);
    return movement;
  }

  void signalise(const std::vector<TrackId>& movements, const std::vector<Stage>& stages) {
    const SignalId signal = site.signals.add({.stages = stages});
    int group = 0;
    for (const TrackId movement : movements) {
      site.tracks[movement].signal = signal;
      site.tracks[movement].signal_group = group++;
    }
  }

  [[nodiscard]] std::optional<double> top(Material material, Vec2 point) const {
    return top_at(build_scenery(site).meshes[material], point);
  }

  /// The share of the line from `from` to `to` that is painted white.
  [[nodiscard]] double painted(Vec2 from, Vec2 to) const {
    constexpr int kSamples = 800;
    const Scenery scenery = build_scenery(site);
    double hits = 0;
    for (int i = 0; i < kSamples; ++i) {
      if (top_at(scenery.meshes[Material::WhitePaint], from + (to - from) * ((i + 0.5) / kSamples))) ++hits;
    }
    return hits / kSamples;
  }

  Site site;
  TrackId outer;
  TrackId inner;
  TrackId straight;
  TrackId left;
};

}  // namespace crossway::scenery
