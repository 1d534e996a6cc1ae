#include "scenery/thinning.hpp"

#include <algorithm>
#include <cmath>

namespace crossway::scenery {
namespace {

constexpr double kAside = 0.04;
/// Less than paint is thick.
constexpr double kUp = 0.005;
/// A vertex is looked for among this many of the latest.
constexpr std::size_t kRecent = 6;

/// Above 1 for a point that the line between two others cannot stand for.
double straying(Vec3 point, Vec3 from, Vec3 to) {
  const Vec2 along = (to - from).xy();
  const double share = std::clamp(dot((point - from).xy(), along) / std::max(dot(along, along), 1e-12), 0.0, 1.0);
  const Vec3 gap = point - mix(from, to, share);
  return std::max(norm(gap.xy()) / kAside, std::abs(gap.z) / kUp);
}

/// By Douglas and Peucker.
std::vector<Vec3> thinned(const std::vector<Vec3>& points) {
  if (points.size() < 3) return points;
  std::vector<Vec3> kept{points.front()};
  std::vector<std::size_t> ends{points.size() - 1};
  for (std::size_t start = 0; !ends.empty();) {
    std::size_t worst = ends.back();
    double most = 1;
    for (std::size_t i = start + 1; i < ends.back(); ++i) {
      const double strays = straying(points[i], points[start], points[ends.back()]);
      if (strays <= most) continue;
      most = strays;
      worst = i;
    }
    if (worst != ends.back()) {
      ends.push_back(worst);
      continue;
    }
    start = worst;
    kept.push_back(points[start]);
    ends.pop_back();
  }
  return kept;
}

}  // namespace

Site thinned(const Site& site) {
  Site copy = site;
  for (Track& track : copy.tracks) track.path = Path(thinned(track.path.points()));
  for (std::vector<Pavement>* strips : {&copy.pavements, &copy.footpaths}) {
    for (Pavement& strip : *strips) strip.path = Path(thinned(strip.path.points()));
  }
  for (Junction& junction : copy.junctions) junction.outline = thinned(junction.outline);
  return copy;
}

Welded welded(const Mesh& mesh) {
  const auto byte = [](double share) { return static_cast<std::int8_t>(std::lround(127 * share)); };
  const std::size_t count = mesh.positions().size();
  Welded made;
  made.positions.reserve(count);
  made.normals.reserve(count);
  made.tints.reserve(mesh.tints().size());
  std::vector<std::uint32_t> places(count);
  for (std::size_t i = 0; i < count; ++i) {
    const Vec3 position = mesh.positions()[i];
    const std::array normal{byte(mesh.normals()[i].x), byte(mesh.normals()[i].y), byte(mesh.normals()[i].z), byte(0)};
    const auto is_alike = [&](std::size_t other) {
      return made.positions[other] == position && made.normals[other] == normal &&
             (made.tints.empty() || made.tints[other] == mesh.tints()[i]);
    };
    std::size_t place = made.positions.size() - std::min(made.positions.size(), kRecent);
    while (place < made.positions.size() && !is_alike(place)) ++place;
    places[i] = static_cast<std::uint32_t>(place);
    if (place < made.positions.size()) continue;
    made.positions.push_back(position);
    made.normals.push_back(normal);
    if (!mesh.tints().empty()) made.tints.push_back(mesh.tints()[i]);
  }
  made.indices.resize(mesh.indices().size());
  std::ranges::transform(mesh.indices(), made.indices.begin(), [&](std::uint32_t index) { return places[index]; });
  return made;
}

}  // namespace crossway::scenery
