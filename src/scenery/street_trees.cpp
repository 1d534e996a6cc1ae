#include <algorithm>
#include <array>
#include <cmath>

#include "core/random.hpp"
#include "scenery/passes.hpp"
#include "scenery/room.hpp"
#include "scenery/trees.hpp"

namespace crossway::scenery {
namespace {

constexpr int kMostTrees = 3000;
constexpr std::size_t kMostBeds = 3000;
constexpr double kSpacing = 15;
constexpr double kCrown = 2.6;
constexpr Vec3 kBlossom{5.5, 1.45, 6};
/// From the trunk to the back of the pavement.
constexpr double kVerge = 1.5;
/// In a narrower bed, a tree's crown would brush the buses.
constexpr double kLeastBedForTree = 1.25;

/// The crown may hang over a pavement, but not over a lane, a wall, a lamp or another tree.
bool has_room(Vec3 foot, const Room& room, const Streetscape& streets) {
  constexpr std::array<Vec2, 8> kCompass{
      {{1, 0}, {0.7, 0.7}, {0, 1}, {-0.7, 0.7}, {-1, 0}, {-0.7, -0.7}, {0, -1}, {0.7, -0.7}}};
  return room.is_free(foot, 0.8) && !room.hides_signal(foot) && std::ranges::none_of(kCompass, [&](Vec2 way) {
           const Vec3 point = moved(foot, way * (kCrown - 1));
           return room.is_taken(point, 1) || streets.carriageway.covers(point, 1);
         });
}

std::optional<Vec3> foot_near(const Roadside& roadside, double s, const Room& room, const Streetscape& streets) {
  for (const double shift : {0.0, 2.5, -2.5, 4.0, -4.0}) {
    const Vec3 edge = roadside.edge_at(s + shift);
    const Vec2 outwards = roadside.outwards_at(s + shift);
    const std::optional<double> depth = room.depth_of_street(edge, outwards, 0);
    if (!depth) continue;
    const Vec3 foot = moved(edge, outwards * std::max(*depth + kVerge, kCrown + 0.3));
    if (has_room(foot, room, streets)) return foot;
  }
  return std::nullopt;
}

void plant_bed(const Bed& bed, const Room& room, Scenery& scenery) {
  if (room.is_taken(bed.foot, 0.5)) return;
  if (bed.radius < kLeastBedForTree || room.hides_signal(bed.foot)) {
    const double width = std::min(1.7, (2 * bed.radius) - 0.2);
    plant(scenery, Plant::Bush, bed.foot, std::min(0.9, 0.8 * width), width);
  } else {
    const double height = std::min(4.5 + bed.radius, 11.0);
    Placement& tree = plant(scenery, bed.radius < 2 ? Plant::Tall : Plant::Broadleaf, bed.foot, height,
                            std::min(2 * bed.radius, 0.8 * height));
    if (bed.blossoms) tree.tint = kBlossom;
  }
}

void plant_gardens(const Streetscape& streets, Room& room, Scenery& scenery) {
  Random random(2);
  for (const Vec3 foot : streets.gardens) {
    if (!has_room(foot, room, streets)) continue;
    const double kind = random.uniform();
    const double size = random.between(0.8, 1);
    const bool is_tall = kind < 0.25;
    Placement& tree = plant(scenery, is_tall ? Plant::Tall : Plant::Broadleaf, room.on_ground(foot),
                            (is_tall ? 10 : 6.5) * size, (is_tall ? 1.5 : 2) * kCrown * size);
    if (kind > 0.8) tree.tint = kBlossom;
    room.take({.centre = foot.xy(), .half_length = kCrown, .half_width = kCrown});
  }
}

}  // namespace

void add_street_trees(const Site& site, const Streetscape& streets, Room& room, Scenery& scenery) {
  std::vector<Bed> beds = streets.beds;
  std::ranges::stable_sort(beds, {}, [&](const Bed& bed) { return distance(bed.foot.xy(), scenery.focus.xy()); });
  beds.resize(std::min(beds.size(), kMostBeds));
  for (const Bed& bed : beds) plant_bed(bed, room, scenery);
  // A map says where its trees are.
  if (const MapSheet* sheet = sheet_of(site)) {
    add_map_trees(*sheet, room, scenery);
    return;
  }

  int planted = 0;
  for (const Roadside& roadside : roadsides_of(site, scenery.focus)) {
    const double length = roadside.path->length();
    const auto count = static_cast<int>(std::round(length / kSpacing));
    for (int i = 0; i < count && planted < kMostTrees; ++i) {
      const std::optional<Vec3> foot = foot_near(roadside, length * (i + 0.5) / count, room, streets);
      if (!foot) continue;
      const double size = Random(1, ++planted).between(0.85, 1);
      plant(scenery, Plant::Broadleaf, room.on_ground(*foot), 7 * size, 2 * kCrown * size);
      room.take({.centre = foot->xy(), .half_length = kCrown, .half_width = kCrown});
    }
  }
  plant_gardens(streets, room, scenery);
}

}  // namespace crossway::scenery
