#include "import/sumo/footways.hpp"

#include <algorithm>

namespace crossway::sumo {
namespace {

constexpr double kVergeWidth = 1.5;
constexpr double kVergeMargin = 0.4;
/// What motor vehicles take of a lane that is drawn narrower.
constexpr double kLeastCarriageway = 3;
constexpr double kShortestFootway = 0.1;
constexpr double kLongestMitre = 2;

/// A lane between two junctions that touch may be drawn as a point.
Path path_of(const Lane& lane) {
  const Path path(lane.shape);
  return path.length() > 0 ? path : Path(std::vector{path.at(0), path.at(0) + Vec3{kShortestFootway, 0, 0}});
}

/// `by` is to the left. On the inside of a tight bend, points that would lead backwards are left out.
Path shifted(const Path& path, double by) {
  const std::vector<Vec3>& points = path.points();
  std::vector<Vec3> beside;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const std::size_t last = std::max<std::size_t>(i, 1);
    const std::size_t next = std::min(i + 1, points.size() - 1);
    const Vec2 in = unit((points[last] - points[last - 1]).xy());
    const Vec2 along = unit(in + unit((points[next] - points[next - 1]).xy()));
    const Vec3 point = points[i] + at_height(left_of(along) * (by / std::max(dot(along, in), 1 / kLongestMitre)), 0);
    if (beside.empty() || next == i || dot((point - beside.back()).xy(), in) > 0) beside.push_back(point);
  }
  return Path(beside);
}

Footway verge_of(const Network& network, const Edge& edge) {
  const Lane& outer = edge.lanes.front();
  const bool has_motors = (outer.allowed.bits & ~Permissions::bit(VehicleClass::Bike)) != 0;
  const double taken = has_motors ? std::max(outer.width, kLeastCarriageway) : outer.width;
  const double by = ((taken + kVergeWidth) / 2) + kVergeMargin;
  return {.form = Footway::Form::Verge,
          .path = shifted(path_of(outer), network.left_hand ? by : -by),
          .width = kVergeWidth};
}

}  // namespace

Footway footway_of(const Network& network, const Edge& edge) {
  using enum Footway::Form;
  if (edge.function == Edge::Function::Crossing) {
    return {.form = Crossing, .path = path_of(edge.lanes.front()), .width = edge.lanes.front().width};
  }
  if (edge.function != Edge::Function::Normal) return {};
  const auto own =
      std::ranges::find_if(edge.lanes, [](const Lane& lane) { return lane.lets_walk && !lane.allowed.any(); });
  if (own != edge.lanes.end()) {
    return {.form = edge.is_road ? Sidewalk : Footpath, .path = path_of(*own), .width = own->width};
  }
  return std::ranges::any_of(edge.lanes, &Lane::lets_walk) ? verge_of(network, edge) : Footway{};
}

}  // namespace crossway::sumo
