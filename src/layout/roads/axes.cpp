#include <algorithm>

#include "layout/roads/mapped_lines.hpp"
#include "layout/roads/passes.hpp"

namespace crossway::layout::roads {
namespace {

constexpr double kShortestMapped = 0.5;
constexpr double kShortestLoop = 30;
constexpr double kLoopSize = 16;
constexpr double kInnerKerbRadius = 1.5;

Path line_of(const Plan& plan, const Street& street) {
  const scenario::Road& road = street.road();
  Points points{road.start.value_or(plan.site().junctions[street.start.junction].position)};
  append(points, road.via);
  points.push_back(road.end.value_or(plan.site().junctions[street.end.junction].position));
  return Path(points);
}

[[noreturn]] void refuse(const scenario::Road& road) {
  throw InputError(road.source, "road " + in_quotes(road.id) + " and its lanes have length zero",
                   road.from == road.to
                       ? "end it at another junction, or give it points to curve through"
                       : "move junctions " + in_quotes(road.from) + " and " + in_quotes(road.to) + " apart");
}

bool is_too_short(const Street& street) {
  const bool is_loop = street.start.junction == street.end.junction;
  return !street.drawn && street.axis.length() < (is_loop ? kShortestLoop : kShortestMapped);
}

/// A street with no length to speak of runs on from one that has, and a loop goes round in a drop.
void make_up_axes(Plan& plan) {
  Table<JunctionId, std::optional<Vec2>> inwards(plan.nodes.size());
  for (const Street& street : plan.streets) {
    if (street.drawn || is_too_short(street)) continue;
    inwards[street.end.junction] = end_of(street.axis).heading;
    if (!inwards[street.start.junction]) inwards[street.start.junction] = -start_of(street.axis).heading;
  }
  for (Street& street : plan.streets) {
    if (!is_too_short(street)) continue;
    const Vec2 ahead = -inwards[street.end.junction].value_or(Vec2{-1, 0});
    const Pose start{.point = line_of(plan, street).at(0), .heading = inwards[street.start.junction].value_or(ahead)};
    if (street.start.junction == street.end.junction) {
      const double side = plan.far_sign() * kLoopSize / 2;
      street.axis = Path(
          rounded(Path(Points{start.point, start.moved(kLoopSize / 2, -side).point, start.moved(kLoopSize, 0).point,
                              start.moved(kLoopSize / 2, side).point, start.point})));
    } else {
      street.axis = Path(Points{start.moved(-kShortestMapped / 2).point, start.moved(kShortestMapped / 2).point});
    }
  }
}

}  // namespace

void trace_axes(Plan& plan) {
  for (Street& street : plan.streets) {
    if (street.drawn) continue;
    const Path line = line_of(plan, street);
    street.axis = Path(street.is_mapped ? rounded(line) : curve_through(line.points()));
    if (street.axis.length() == 0 && !street.is_mapped) refuse(street.road());
  }
  if (plan.from_map()) make_up_axes(plan);
}

void ease_bends(Plan& plan) {
  for (Street& street : plan.streets) {
    if (!street.is_mapped || street.drawn || street.in_ring) continue;
    street.axis = eased(street.axis, std::max(street.start.left.kerb, street.start.right.kerb) + kInnerKerbRadius);
  }
}

}  // namespace crossway::layout::roads
