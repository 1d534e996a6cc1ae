#include <algorithm>
#include <cmath>

#include "layout/roads/corners.hpp"
#include "layout/roads/irregular.hpp"
#include "layout/roads/passes.hpp"

namespace crossway::layout::roads {
namespace {

constexpr double kLongestTangent = 1.6;  // In corner radii: a sharp corner gets a smaller radius, not a longer mouth.
constexpr double kNoseTangent = 1;
constexpr double kTaperInJunction = 3;  // Metres along each arm for a metre of change in width.
constexpr double kTaperOnRoad = 6;
constexpr double kTransition = 10;  // Along each of two arms, for a bend or a change of lanes.
constexpr double kLeastTransition = 2;
constexpr double kTransitionPerDegree = 1;
constexpr double kWidestTurn = 150 * kDegree;
constexpr double kOpposite = -0.9;  // The cosine of the angle between two arms.
constexpr double kLoopRoom = 12;
constexpr double kPassingRoom = 2.4;  // From a junction's middle to each of two opposing turns.
constexpr double kMostForPassing = 8;

void at_least(double& value, double least) { value = std::max(value, least); }

bool can_turn(const Corner& corner) {
  return (corner.first->way_in().carries_vehicles() && corner.second->way_out().carries_vehicles()) ||
         (corner.second->way_in().carries_vehicles() && corner.first->way_out().carries_vehicles());
}

bool is_two_way(const Arm& arm) { return arm.way_in().carries_vehicles() && arm.way_out().carries_vehicles(); }

/// Keeps two arms out of each other's carriageway, and returns the stations at which their kerbs part.
Corner::Meeting separate(const Node& node, const Corner& corner) {
  Arm& first = *corner.first;
  Arm& second = *corner.second;
  Corner::Meeting meeting{.angle = corner.angle()};
  if (node.is_irregular) {
    meeting.first = overlap_end(node, first, second);
    meeting.second = overlap_end(node, second, first);
  } else if (!corner.is_flat()) {
    meeting = corner.meeting(first.left.offset(), second.right.offset());
  } else if (meeting.angle < 180 * kDegree) {
    meeting.first = meeting.second = std::max(first.left.kerb, second.right.kerb) / std::tan(meeting.angle / 2);
  }
  at_least(first.least, meeting.first);
  at_least(second.least, meeting.second);
  return meeting;
}

void round_corner(const Node& node, const Corner& corner) {
  const Corner::Meeting meeting = separate(node, corner);
  const double radius = node.described->corner_radius;
  double tangent = radius * std::clamp(1 / std::tan(meeting.angle / 2), 0.0, kLongestTangent);
  if (corner.is_flat()) {
    const double taper = node.arms.size() == 2 ? kTaperOnRoad : kTaperInJunction;
    if (node.is_irregular) {
      at_least(tangent, kerb_taper(corner, taper) - std::min(meeting.first, meeting.second));
    } else {
      tangent += taper * std::abs(corner.first->left.kerb - corner.second->right.kerb);
    }
  } else if (!can_turn(corner) || (corner.is_nose() && !(is_two_way(*corner.first) && is_two_way(*corner.second)))) {
    tangent = kNoseTangent;
  }
  corner.first->left.parting = meeting.first;
  corner.second->right.parting = meeting.second;
  corner.first->left.corner = std::max(0.0, meeting.first + tangent);
  corner.second->right.corner = std::max(0.0, meeting.second + tangent);
  at_least(corner.first->clear, corner.first->left.corner);
  at_least(corner.second->clear, corner.second->right.corner);
}

/// Where a bus or cycle lane starts or ends, traffic moves sideways.
bool same_use(Permissions a, Permissions b) {
  const auto is_general = [](Permissions lane) {
    return lane.allows(VehicleClass::Car) || lane.allows(VehicleClass::Private);
  };
  return a == b || (is_general(a) && is_general(b));
}

/// Two arms that run straight on with the same lanes need no room at all.
void ease_transition(const Node& node) {
  Arm& first = *node.arms[0];
  Arm& second = *node.arms[1];
  const auto runs_on = [&](const Way& in, const Way& out) {
    const auto allowed = &scenario::Lane::allowed;
    return in.offsets == out.offsets &&
           (!node.is_irregular || std::ranges::equal(in.lanes, out.lanes, same_use, allowed, allowed));
  };
  const bool same_lanes = runs_on(first.way_in(), second.way_out()) && runs_on(second.way_in(), first.way_out());
  const double degrees = std::abs((corner_after(node, 0).angle() / kDegree) - 180);
  for (Arm* arm : node.arms) {
    at_least(arm->clear, same_lanes ? std::min(kTransition, degrees * kTransitionPerDegree) : kTransition);
    if (!same_lanes && arm->street->is_mapped) at_least(arm->least, kLeastTransition);
  }
}

/// How far to the near side of their axes the lanes lie that the outermost turn to the far side leaves and joins.
double far_turn_offset(const Plan& plan, const Way& in, const Way& out) {
  const auto turns = [&](const scenario::Lane& lane) { return std::ranges::contains(lane.turns, plan.far_turn()); };
  const auto count = static_cast<std::size_t>(std::max<std::ptrdiff_t>(1, std::ranges::count_if(in.lanes, turns)));
  const auto offset = [&](const Way& way) {
    std::size_t open = way.lanes.size();
    while (&way == &out && open > 1 && way.lanes[open - 1].bay_length) --open;
    return -plan.far_sign() * way.offsets[open - std::min(count, open)];
  };
  return (offset(in) + offset(out)) / 2;
}

bool has_opposite(const Node& node, const Arm& arm) {
  return std::ranges::any_of(node.arms,
                             [&](const Arm* other) { return std::cos(other->bearing - arm.bearing) < kOpposite; });
}

bool has_opposing_turn(const Node& node, const Arm& from, const Arm& to) {
  const auto faces = [&](const Arm& arm, const Way& (Arm::*way)() const) {
    return std::ranges::any_of(node.arms, [&](const Arm* other) {
      return (other->*way)().carries_vehicles() && dot(other->heading(), arm.heading()) < kOpposite;
    });
  };
  return faces(from, &Arm::way_in) && faces(to, &Arm::way_out);
}

/// A loop must stay short of the lanes of every other arm.
void make_room_for_u_turns(const Node& node) {
  const auto has_arrow = [](const Arm* arm) {
    return std::ranges::any_of(
        arm->way_in().lanes, [](const scenario::Lane& lane) { return std::ranges::contains(lane.turns, Turn::Back); });
  };
  if (node.in_ring || (!node.described->u_turns && std::ranges::none_of(node.arms, has_arrow))) return;
  if (node.is_irregular && std::ranges::none_of(node.arms, [](const Arm* arm) { return is_two_way(*arm); })) return;
  for (Arm* arm : node.arms) at_least(arm->clear, kLoopRoom);
}

/// The earlier a turn to the far side starts, the further it passes from the middle, and from the opposing turn.
void make_passing_room(const Plan& plan, const Corner& corner) {
  Arm& from = plan.far_sign() > 0 ? *corner.second : *corner.first;
  Arm& to = plan.far_sign() > 0 ? *corner.first : *corner.second;
  if (!from.way_in().carries_vehicles() || !to.way_out().carries_vehicles()) return;
  const Node& node = plan.nodes[from.junction];
  if (corner.angle() > kWidestTurn || !has_opposite(node, from) || !has_opposite(node, to)) return;
  if (node.is_irregular && (corner.is_nose() || !has_opposing_turn(node, from, to))) return;
  const double aside = plan.far_sign() * (from.origin.y - to.origin.y) / 2;
  const double needed = kPassingRoom + far_turn_offset(plan, from.way_in(), to.way_out()) + aside;
  for (Arm* arm : {&from, &to}) {
    const double run = corner.run_to_cut(needed) - arm->origin.x;
    at_least(arm->turn_from, node.is_irregular ? std::min(run, arm->clear + kMostForPassing) : run);
  }
}

/// Between just two arms one crosswalk is enough, with a stop line on either side.
void reserve_crosswalks(const Node& node) {
  const scenario::Junction& described = *node.described;
  const auto is_listed = [&](const Arm* arm) {
    const auto& names = described.crosswalk_roads;
    return !names || std::ranges::contains(*names, arm->street->forward.name) ||
           std::ranges::contains(*names, arm->street->back.name);
  };
  const auto first = std::ranges::find_if(node.arms, is_listed);
  if (described.crosswalk_width <= 0 || first == node.arms.end()) return;
  for (Arm* arm : node.arms) {
    if (arm->street->in_ring || (node.arms.size() > 2 && !is_listed(arm))) continue;
    arm->has_crosswalk = node.arms.size() > 2 || arm == *first;
    arm->setback = described.stop_line_setback + (arm->has_crosswalk ? described.crosswalk_width : 0);
  }
}

void size_junction(const Plan& plan, const Node& node) {
  for (std::size_t i = 0; i < node.arms.size(); ++i) {
    for (Arm* other : node.arms) {
      const Corner corner{.first = node.arms[i], .second = other, .is_irregular = node.is_irregular};
      if (other == corner.first) continue;
      if (other == &node.next_arm(i)) {
        round_corner(node, corner);
      } else if (node.is_irregular) {
        at_least(corner.first->least, overlap_end(node, *corner.first, *other));
      } else {
        separate(node, corner);
      }
    }
  }
  if (node.arms.size() == 2) ease_transition(node);
  make_room_for_u_turns(node);
  if (node.is_irregular) make_room_to_swerve(node);
  for (Arm* arm : node.arms) at_least(arm->clear, arm->least);
  for (Arm* first : node.arms) {
    for (Arm* second : node.arms) {
      if (first != second && node.arms.size() > 3) make_passing_room(plan, {first, second, node.is_irregular});
    }
  }
  level_neighbours(node);
  reserve_crosswalks(node);
}

}  // namespace

void size_junctions(Plan& plan) {
  for (const Node& node : plan.nodes) {
    if (node.arms.size() > 1) size_junction(plan, node);
  }
}

}  // namespace crossway::layout::roads
