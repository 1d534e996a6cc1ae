#include <algorithm>
#include <cmath>
#include <format>
#include <utility>

#include "layout/roads/corners.hpp"
#include "layout/roads/movement_paths.hpp"
#include "layout/roads/passes.hpp"

namespace crossway::layout::roads {
namespace {

constexpr double kLeastCornerTangent = 0.2;
constexpr double kLeastBulge = 0.5;
constexpr double kNoseRadius = 2.5;

bool has_turning_circle(const Plan& plan, JunctionId junction) {
  return plan.nodes[junction].arms.size() == 1 && !plan.site().junctions[junction].movements.empty();
}

/// Goes round a dead end's turning circle, from the left of its arm to the right.
Points round_turning_circle(const Arm& arm, double beyond_kerb) {
  const double left = arm.left.offset(beyond_kerb);
  const double right = arm.right.offset(beyond_kerb);
  Loop loop = turning_circle(arm, left - right);
  loop.swing_radius = std::max(loop.swing_radius, 0.0);
  return turn_round(arm.at(arm.mouth, left).reversed(), arm.at(arm.mouth, right), loop);
}

/// The end of a median: a half circle, or two quarters where it is wide.
Points round_nose(const Pose& from, const Pose& to) {
  const Vec2 across = left_of(unit(to.heading - from.heading));
  const double radius = std::min(kNoseRadius, dot(to.point.xy() - from.point.xy(), across) / 2);
  if (radius < kLeastCornerTangent) return {from.point, to.point};
  // Of two arms that are staggered, the one that is further out runs on.
  const double stagger = cross(to.point.xy() - from.point.xy(), across);
  const Pose start = from.moved(std::max(0.0, -stagger));
  const Pose end = to.moved(-std::max(0.0, stagger));
  Points points{from.point};
  append(points, join(start, {.point = start.moved(radius, -radius).point, .heading = across}));
  append(points, join({.point = end.moved(-radius, -radius).point, .heading = across}, end));
  points.push_back(to.point);
  return points;
}

/// A kerb, or the line `beyond_kerb` behind it, round a corner. A flat one bows out where a U-turn needs the room.
Points round_corner(const Site& site, const Corner& corner, const Pose& from, const Pose& to, double beyond_kerb) {
  if (corner.is_nose()) return round_nose(from, to);
  const Path plain(join(from, to));
  Pose apex;
  double bulge = 0;
  for (const TrackId id : site.junctions[corner.first->junction].movements) {
    const Track& movement = site.tracks[id];
    if (movement.turn != Turn::Back || !corner.is_flat()) continue;
    for (const Vec3& point : movement.path.points()) {
      const double station = plain.project(point.xy());
      const Pose kerb = beside(plain, station, 0);
      const double overhang = cross(point.xy() - kerb.point.xy(), kerb.heading) + (movement.width / 2) + beyond_kerb;
      if (overhang <= bulge || std::min(station, plain.length() - station) < overhang) continue;
      bulge = overhang;
      apex = kerb.moved(0, -overhang);
    }
  }
  if (bulge < kLeastBulge) return plain.points();
  Points points = join(from, apex);
  append(points, join(apex, to));
  return points;
}

/// From the mouth of a corner's first arm to that of its second.
Points kerb_line(const Site& site, const Corner& corner) {
  const Arm& first = *corner.first;
  const Arm& second = *corner.second;
  Points points = first.line(first.mouth, first.left.corner, first.left.offset());
  append(points, round_corner(site, corner, first.at(first.left.corner, first.left.offset()).reversed(),
                              second.at(second.right.corner, second.right.offset()), 0));
  append(points, second.line(second.right.corner, second.mouth, second.right.offset()));
  return simplified(points);
}

Points outline_of(const Plan& plan, JunctionId junction) {
  const Node& node = plan.nodes[junction];
  if (has_turning_circle(plan, junction)) return round_turning_circle(*node.arms.front(), 0);
  if (std::ranges::none_of(node.arms, [](const Arm* arm) { return arm->mouth > 0.01; })) return {};
  Points outline;
  for (std::size_t i = 0; i < node.arms.size(); ++i) append(outline, kerb_line(plan.site(), corner_after(node, i)));
  return outline;
}

/// Tells apart the names of what is at either end of a map's loop.
const char* loop_suffix(const Arm& arm) {
  return arm.street->is_mapped && arm.is_end() && arm.street->start.junction == arm.junction ? ".end" : "";
}

Crosswalk crosswalk_on(const Arm& arm, const scenario::Junction& junction) {
  const double width = junction.crosswalk_width;
  const double station = arm.clear + (width / 2);
  return {.from = arm.at(station, arm.right.offset()).point,
          .to = arm.at(station, arm.left.offset()).point,
          .width = width,
          .name = junction.id + "." + arm.street->road().id + loop_suffix(arm)};
}

/// The crosswalks that the scenario places itself are the junction's first.
void name_crosswalks(Junction& junction, const scenario::Junction& described) {
  for (std::size_t i = 0; i < std::min(junction.crosswalks.size(), described.crosswalks.size()); ++i) {
    const scenario::Crosswalk& given = described.crosswalks[i];
    junction.crosswalks[i].name = given.id.empty() ? std::format("{}.crosswalk{}", described.id, i) : given.id;
    junction.crosswalks[i].priority = given.priority;
  }
}

double walking_line(const Flank& flank) { return flank.offset(flank.pavement / 2); }

void add_pavement(Plan& plan, std::span<const Vec3> points, double width, Draft::PavementOrigin origin) {
  Path path(points);
  if (width <= 0 || path.length() <= 0) return;
  plan.site().pavements.push_back({.path = std::move(path), .width = width});
  plan.draft->pavement_origins.push_back(std::move(origin));
}

/// Where the lines that people walk along would meet, if the corner were sharp.
Corner::Meeting walking_lines_meet(const Corner& corner) {
  const Flank& first = corner.first->left;
  const Flank& second = corner.second->right;
  if (!corner.is_irregular) return corner.meeting(walking_line(first), walking_line(second));
  const double run = std::max(first.pavement, second.pavement) / (2 * std::tan(corner.angle() / 2));
  return {.first = first.parting + run, .second = second.parting + run};
}

void add_corner_pavement(Plan& plan, const Corner& corner) {
  Arm& first = *corner.first;
  Arm& second = *corner.second;
  first.left.walk_from = first.left.corner;
  second.right.walk_from = second.right.corner;
  const double width = std::min(first.left.pavement, second.right.pavement);
  if (width <= 0) return;
  if (!corner.is_flat() && !corner.is_nose()) {
    // Pavements that are wider than their corner is round meet before it.
    const Corner::Meeting meeting = walking_lines_meet(corner);
    const auto start_by = [](const Arm& arm, Flank& flank, double station) {
      flank.walk_from = std::max(flank.corner, std::min(station + kLeastCornerTangent, arm.street->axis.length() / 2));
    };
    start_by(first, first.left, meeting.first);
    start_by(second, second.right, meeting.second);
  }
  add_pavement(plan,
               round_corner(plan.site(), corner, first.at(first.left.walk_from, walking_line(first.left)).reversed(),
                            second.at(second.right.walk_from, walking_line(second.right)), width / 2),
               width,
               {.name = std::format("{}.corner.{}", plan.site().junctions[first.junction].name,
                                    first.street->road().id + loop_suffix(first))});
}

void add_side_pavement(Plan& plan, const Street& street, const Flank& at_start, const Flank& at_end) {
  const double until = street.axis.length() - at_end.walk_from;
  if (until <= at_start.walk_from) return;
  const Way& way = at_start.sign * plan.far_sign() < 0 ? street.forward : street.back;
  add_pavement(plan, street.start.line(at_start.walk_from, until, walking_line(at_start)), at_start.pavement,
               {.name = street.road().id + (at_start.sign > 0 ? ".left" : ".right"),
                .way = way.name,
                .road = street.in_ring ? nullptr : way.road});
}

}  // namespace

void draw_kerbs(Plan& plan) {
  for (const JunctionId id : plan.nodes.ids()) {
    Junction& junction = plan.site().junctions[id];
    if (junction.outline.empty()) junction.outline = outline_of(plan, id);
    const scenario::Junction& described = *plan.nodes[id].described;
    name_crosswalks(junction, described);
    for (const Arm* arm : plan.nodes[id].arms) {
      if (arm->has_crosswalk) junction.crosswalks.push_back(crosswalk_on(*arm, described));
    }
  }
}

void draw_pavements(Plan& plan) {
  for (const JunctionId id : plan.nodes.ids()) {
    const Node& node = plan.nodes[id];
    if (has_turning_circle(plan, id)) {
      const double width = node.arms.front()->left.pavement;
      add_pavement(plan, round_turning_circle(*node.arms.front(), width / 2), width,
                   {.name = plan.site().junctions[id].name + ".circle"});
    }
    if (node.arms.size() < 2) continue;
    for (std::size_t i = 0; i < node.arms.size(); ++i) add_corner_pavement(plan, corner_after(node, i));
  }
  for (const Street& street : plan.streets) {
    add_side_pavement(plan, street, street.start.left, street.end.right);
    add_side_pavement(plan, street, street.start.right, street.end.left);
  }
}

}  // namespace crossway::layout::roads
