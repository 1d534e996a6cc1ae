// A movement keeps to its lane across the crosswalk, curves within the junction's box, and is in its new lane before
// the next crosswalk. So long vehicles have straightened out by the time they pass a stop line.

#include "layout/roads/movement_paths.hpp"

#include <algorithm>
#include <cmath>

#include "layout/roads/corners.hpp"
#include "layout/roads/drivable.hpp"

namespace crossway::layout::roads {
namespace {

constexpr double kDeadEndRadius = 8;
constexpr double kDeadEndKerbRadius = 6;
constexpr double kSlackToCut = 0.8;    // The share of the room between its lane and the kerb that a turn may use.
constexpr double kLoopPastKerb = 3.5;  // A U-turn goes round this far into the road that crosses, where there is room.
constexpr double kNoseLoopRadius = 4.5;
constexpr double kLeastLead = 0.3;

/// One end of a movement, looking out of the junction.
struct Leg {
  const Arm* arm = nullptr;
  double offset = 0;
  double half_width = 0;
  Pose mouth;
  bool follows_arm = false;  ///< The lane has no shape of its own.

  [[nodiscard]] double slack(const Flank& flank) const { return flank.kerb - (flank.sign * offset) - half_width; }
};

Leg leg_of(const Plan& plan, TrackId lane, bool arriving) {
  const Way& way = plan.way_of(lane);
  const Track& track = plan.site().tracks[lane];
  return {.arm = arriving ? &way.arrival() : &way.departure(),
          .offset = way.offsets[plan.lane_numbers[lane]] * (arriving ? -1 : 1),
          .half_width = track.width / 2,
          .mouth = arriving ? end_of(track.path).reversed() : start_of(track.path),
          .follows_arm = plan.described(lane).shape.empty()};
}

/// The stretch of a movement that follows a lane, outwards from where its curve ends.
struct Lead {
  Pose inner;
  Points points;
};

Lead lead_of(const Leg& leg, double station) {
  if (!leg.follows_arm || station > leg.arm->mouth - kLeastLead)
    return {.inner = leg.mouth, .points = {leg.mouth.point}};
  Lead lead{.inner = leg.arm->at(station, leg.offset), .points = leg.arm->line(station, leg.arm->mouth, leg.offset)};
  lead.points.back() = leg.mouth.point;
  return lead;
}

/// The least room that the movements between the same two links as `connection` have beside a kerb.
double least_slack(const Plan& plan, const Connection& connection, std::span<const Connection> siblings,
                   const Flank& from_flank, const Flank& to_flank) {
  double least = kForever;
  for (const Connection& sibling : siblings) {
    if (&plan.way_of(sibling.from) != &plan.way_of(connection.from) ||
        &plan.way_of(sibling.to) != &plan.way_of(connection.to))
      continue;
    least = std::min(
        {least, leg_of(plan, sibling.from, true).slack(from_flank), leg_of(plan, sibling.to, false).slack(to_flank)});
  }
  return least;
}

/// The stations on its two arms between which a movement curves. Round a corner it must not cut the kerb.
std::pair<double, double> curve_stations(const Plan& plan, const Connection& connection,
                                         std::span<const Connection> siblings) {
  const Arm* from = leg_of(plan, connection.from, true).arm;
  const Arm* to = leg_of(plan, connection.to, false).arm;
  const Node& node = plan.nodes[from->junction];
  const bool is_far_turn = connection.turn == plan.far_turn();
  auto stations = is_far_turn ? std::pair(from->turn_from, to->turn_from) : std::pair(from->clear, to->clear);
  for (std::size_t i = 0; from != to && i < node.arms.size(); ++i) {
    const Corner corner = corner_after(node, i);
    const bool anticlockwise = corner.first == from && corner.second == to;
    if (corner.is_nose() || (!anticlockwise && (corner.first != to || corner.second != from))) continue;
    const Flank& from_flank = anticlockwise ? from->left : from->right;
    const Flank& to_flank = anticlockwise ? to->right : to->left;
    const double run = corner.run_to_cut(kSlackToCut * least_slack(plan, connection, siblings, from_flank, to_flank));
    stations.first = std::min(stations.first, from_flank.corner + run);
    stations.second = std::min(stations.second, to_flank.corner + run);
  }
  return stations;
}

Loop loop_for(const Plan& plan, const Connection& connection, const Leg& from, const Leg& to) {
  if (plan.nodes[from.arm->junction].arms.size() == 1)
    return turning_circle(*from.arm, std::abs(from.offset - to.offset));
  // Swinging out first would cross the movements of the lanes beside it.
  const bool has_neighbours = plan.site().tracks[connection.from].index > 0;
  const Arm& arm = *to.arm;
  const double exit_side = plan.far_sign() > 0 ? arm.right.parting : arm.left.parting;
  const double parting = has_neighbours ? exit_side : std::min(arm.left.parting, arm.right.parting);
  // Round a nose, the loop need only clear it.
  if (from.arm != to.arm && plan.nodes[arm.junction].is_irregular) {
    return {.radius = kNoseLoopRadius, .share_before = has_neighbours ? 0 : 0.5};
  }
  return {.share_before = has_neighbours ? 0 : 0.5,
          .least_depth = from.follows_arm ? arm.clear - std::max(0.0, parting - kLoopPastKerb) : 0};
}

}  // namespace

Loop turning_circle(const Arm& arm, double gap) {
  const auto innermost = [](const Way& way) {
    std::size_t count = way.lanes.size();
    while (count > 1 && way.lanes[count - 1].bay_length) --count;
    return way.offsets[count - 1];
  };
  const double least_gap = std::abs(innermost(arm.way_in()) + innermost(arm.way_out()));
  return {.radius = kDeadEndRadius + ((gap - least_gap) / 2),
          .swing_radius = kDeadEndKerbRadius + ((arm.left.kerb + arm.right.kerb - gap) / 2)};
}

Path movement_path(const Plan& plan, const Connection& connection, std::span<const Connection> siblings) {
  const Leg from = leg_of(plan, connection.from, true);
  const Leg to = leg_of(plan, connection.to, false);
  const auto [from_station, to_station] = curve_stations(plan, connection, siblings);
  const Lead in = lead_of(from, from_station);
  const Lead out = lead_of(to, to_station);
  const bool goes_round = connection.turn == Turn::Back && dot(in.inner.heading, out.inner.heading) > 0.9;
  Points points(in.points.rbegin(), in.points.rend());
  append(points, goes_round ? turn_round(in.inner.reversed(), out.inner, loop_for(plan, connection, from, to))
                            : join(in.inner.reversed(), out.inner));
  append(points, out.points);
  if (plan.nodes[from.arm->junction].is_irregular && !is_drivable(from.mouth.reversed(), points, to.mouth)) {
    points = awkward_join(from.mouth.reversed(), to.mouth);
  }
  return Path(simplified(points));
}

}  // namespace crossway::layout::roads
