#include "scenery/room.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "scenery/clearings.hpp"
#include "scenery/passes.hpp"
#include "scenery/ribbon.hpp"
#include "site/physical.hpp"

namespace crossway::scenery {
namespace {

/// A street that is further from the ground is on a bridge.
constexpr double kLargestStep = 0.6;
constexpr double kCourseWidth = 14;
constexpr double kSightLength = 45;
constexpr double kSightWidth = 5;
constexpr double kClearRoundHead = 7;

Vec3 flat(Vec3 point) { return at_height(point.xy(), 0); }

Path flat(const Path& path) {
  std::vector<Vec3> points = path.points();
  for (Vec3& point : points) point.z = 0;
  return Path(points);
}

}  // namespace

std::vector<Vec3> corners_of(const Box& box, double height) {
  const Vec2 along = box.axis * box.half_length;
  const Vec2 across = left_of(box.axis) * box.half_width;
  const Vec3 centre = at_height(box.centre, height);
  return {moved(centre, -along - across), moved(centre, along - across), moved(centre, along + across),
          moved(centre, across - along)};
}

Room::Room(const Site& site, const Streetscape& streets, Scenery& scenery)
    : site_(&site), streets_(&streets), scenery_(&scenery) {
  if (const MapSheet* sheet = sheet_of(site)) map_.emplace(*sheet);
  for (const Building& building : site.buildings) taken_.add(flat(Path(building.outline)).points());
  for (const Box& plot : scenery.plots) avoid(plot);
  for (const Obstacle& obstacle : site.obstacles) {
    const double crown = obstacle.kind == ObstacleKind::Tree ? obstacle.height / 3 : 0;
    const auto& [centre, axis, half_length, half_width] = obstacle.box;
    avoid({centre, axis, half_length + crown, half_width + crown});
  }
  for (const std::vector<SignalHead>* heads : {&scenery.heads, &scenery.walk_heads}) {
    for (const SignalHead& head : *heads) {
      const Vec3 foot = flat(head.position);
      avoid({foot.xy(), head.facing, 0.6, 0.6});
      sight_lines_.add(Path(std::array{foot, moved(foot, head.facing)}), 2 * kClearRoundHead);
      sight_lines_.add(Path(std::array{foot, moved(foot, head.facing * kSightLength)}),
                       heads == &scenery.heads ? kSightWidth : 0);
    }
  }
  if (!site.physical) return;
  for (const Course& course : site.physical->courses) kept_clear_.add(flat(course.path), kCourseWidth);
  for (const Car& car : site.physical->cars) avoid({car.position, {1, 0}, kCourseWidth / 2, kCourseWidth / 2});
  for (const Physical* each : {site.physical.get(), &felled_in(site)}) {
    for (const Prop& prop : each->props)
      avoid({prop.position.xy(), unit(prop.rotation.ahead().xy()), prop.size.x / 2, prop.size.y / 2});
  }
}

void Room::avoid(const Box& box) {
  Mesh mesh;
  mesh.floor(corners_of(box, 0));
  taken_.add(mesh);
}

void Room::take(const Box& box) {
  avoid(box);
  scenery_->plots.push_back(box);
}

bool Room::is_street(Vec3 point, double margin) const {
  return streets_->raised.covers(point, margin) || streets_->footways.covers(point, margin) ||
         streets_->is_road(point, std::min(margin + (2 * kShoulder), Strips::kWidestMargin));
}

bool Room::is_taken(Vec3 point, double margin) const {
  return taken_.covers(flat(point), margin) || kept_clear_.covers(flat(point), margin);
}

Vec3 Room::on_ground(Vec3 point) const {
  const bool is_level = !site_->physical || site_->physical->terrain.is_plain();
  return at_height(point.xy(),
                   is_level ? scenery_->bounds.low.z + kGroundHeight : site_->physical->terrain.height_at(point.xy()));
}

bool Room::is_free(Vec3 point, double margin) const {
  const double ground = on_ground(point).z;
  const double water = site_->physical ? site_->physical->terrain.water_level.value_or(-kForever) : -kForever;
  return std::abs(point.z - ground) < kLargestStep && ground > water && !is_taken(point, margin) &&
         !is_street(point, margin) && !streets_->carriageway.passes_over(point) &&
         !(map_ && (map_->is_water(point.xy()) || streets_->carriageway.passes_under(point)));
}

bool Room::is_free(const Box& box, double height) const {
  // Discs of the widest margin that are this far apart leave nothing between them.
  constexpr double kSpacing = 1.4;
  const auto columns = 1 + static_cast<int>(2 * box.half_length / kSpacing);
  const auto rows = 1 + static_cast<int>(2 * box.half_width / kSpacing);
  const std::vector<Vec3> corners = corners_of(box, height);
  for (int column = 0; column <= columns; ++column) {
    const double along = static_cast<double>(column) / columns;
    for (int row = 0; row <= rows; ++row) {
      const Vec3 point =
          mix(mix(corners[0], corners[1], along), mix(corners[3], corners[2], along), static_cast<double>(row) / rows);
      if (!is_free(point, Strips::kWidestMargin)) return false;
    }
  }
  return true;
}

bool Room::hides_signal(Vec3 foot) const { return sight_lines_.covers(flat(foot)); }

std::optional<double> Room::depth_of_street(Vec3 start, Vec2 outwards, double margin) const {
  constexpr double kStride = 0.25;
  constexpr int kStrides = 32;
  for (int i = 1; i <= kStrides; ++i) {
    if (!is_street(moved(start, outwards * (i * kStride)), margin)) return i * kStride;
  }
  return std::nullopt;
}

Vec3 Roadside::edge_at(double s) const { return beside(*path, s, side * reach); }

std::vector<Roadside> roadsides_of(const Site& site, Vec3 focus) {
  std::vector<std::pair<double, Roadside>> found;
  const auto add = [&](const Path& path, double side, double width, bool is_footpath) {
    if (path.length() == 0) return;
    found.emplace_back(distance(path.at(path.project(focus.xy())).xy(), focus.xy()),
                       Roadside{.path = &path, .side = side, .reach = width / 2, .is_footpath = is_footpath});
  };
  for (const Link& link : site.links) {
    if (link.lanes.empty()) continue;
    const Track& lane = site.tracks[link.lanes.front()];
    add(lane.path, kerb_side(site), lane.width, false);
    const Track& inner = site.tracks[link.lanes.back()];
    if (!link.opposite && !link.in_roundabout) add(inner.path, -kerb_side(site), inner.width, false);
  }
  for (const auto& [path, width] : site.footpaths) {
    for (const double side : {-1, 1}) add(path, side, width, true);
  }
  std::ranges::stable_sort(found, {}, &std::pair<double, Roadside>::first);
  std::vector<Roadside> roadsides;
  roadsides.reserve(found.size());
  for (const auto& entry : found) roadsides.push_back(entry.second);
  return roadsides;
}

}  // namespace crossway::scenery
