#include "crowd/ground.hpp"

#include <cmath>
#include <ranges>
#include <utility>

namespace crossway::crowd {
namespace {

Vec2 middle_of(const Site& site) {
  if (site.waypoints.empty()) return {};
  const auto [west, east] = std::ranges::minmax(site.waypoints, {}, [](const Waypoint& at) { return at.position.x; });
  const auto [south, north] = std::ranges::minmax(site.waypoints, {}, [](const Waypoint& at) { return at.position.y; });
  return Vec2{west.position.x + east.position.x, south.position.y + north.position.y} * 0.5;
}

Kerbs kerbs_of(const Crossing& crossing, double length, bool backward) {
  const auto directed = [&](Span span) { return backward ? Span{length - span.to, length - span.from} : span; };
  const Span road = directed(crossing.road);
  const Span landings = directed(crossing.landings);
  // The waypoints are always within reach, as the walkways beyond are entered there.
  return {.back = static_cast<float>(std::min(landings.from + kRadius, 0.0)),
          .near = static_cast<float>(road.from - (Figure::kDiameter / 2)),
          .far = static_cast<float>(road.to + kRadius),
          .front = static_cast<float>(std::max(landings.to - kRadius, length))};
}

/// The crossings of a site from west to east, to find those near a walkway.
class Roads {
 public:
  void add(const Way& way) {
    ways_.push_back(&way);
    longest_ = std::max(longest_, way.length + way.reach);
  }
  void sort() { std::ranges::stable_sort(ways_, {}, east_of); }

  [[nodiscard]] std::vector<Block> in(const Way& way) const {
    const float range = longest_ + way.length + (2 * way.reach) + 1;
    std::vector<Block> blocks;
    for (auto each = std::ranges::lower_bound(ways_, way.origin.x - range, {}, east_of);
         each != ways_.end() && east_of(*each) < way.origin.x + range; ++each) {
      const Way& other = **each;
      const Block road = road_of(other);
      const float rise = way.height_at(way.local(road.centre).x) - other.height_at(other.length / 2);
      if (other.crossing != way.crossing && std::abs(rise) < kStorey && reaches_into(road, way)) blocks.push_back(road);
    }
    return blocks;
  }

 private:
  static float east_of(const Way* way) { return way->origin.x; }

  std::vector<const Way*> ways_;
  float longest_ = 0;
};

bool is_tighter(const Passage& passage, const Passage& than) {
  return passage.barriers.size() > than.barriers.size() || passage.narrows.size() > than.narrows.size();
}

}  // namespace

Block road_of(const Way& way) {
  const Kerbs& kerbs = way.kerbs;
  return {.centre = way.place({(kerbs.near + kerbs.far) / 2, 0}),
          .axis = way.along,
          .half_length = ((kerbs.far - kerbs.near) / 2) - kRadius + 0.002F,
          .half_width = way.reach + kRadius};
}

Box box_of(const Block& block) {
  return {{block.centre.x, block.centre.y}, {block.axis.x, block.axis.y}, block.half_length, block.half_width};
}

bool reaches_into(const Block& block, const Way& way) {
  const float from = way.crossing ? way.kerbs.back : -way.reach;
  const float to = way.crossing ? way.kerbs.front : way.length + way.reach;
  const Block ground{way.place({(from + to) / 2, 0}), way.along, (to - from) / 2, way.reach};
  return overlap_depth(box_of(ground), box_of(block)) > -kRadius;
}

Block::Edge Block::edge_near(Point point) const {
  const Point across = right_of(axis);
  const Point local{dot(point - centre, axis), dot(point - centre, across)};
  const Point beyond{std::abs(local.x) - half_length, std::abs(local.y) - half_width};
  const Point end = axis * std::copysign(1.0F, local.x);
  const Point flank = across * std::copysign(1.0F, local.y);
  if (beyond.x > 0 && beyond.y > 0) {
    return {unit((end * beyond.x) + (flank * beyond.y), end), norm(beyond) - rounding - kRadius};
  }
  return {beyond.x > beyond.y ? end : flank, std::max(beyond.x, beyond.y) - rounding - kRadius};
}

Ground::Ground(const Site& site) : hand_(site.driving_side == DrivingSide::Right ? 1 : -1) {
  if (site.walker_groups.empty()) return;
  centre_ = middle_of(site);
  for (const WalkwayId id : site.walkways.ids()) {
    for (const bool backward : {false, true}) ways_.push_back(make_way(site, {id, backward}));
  }
  Roads roads;
  for (const Crossing& crossing : site.crossings) roads.add((*this)[{crossing.walkway}]);
  roads.sort();
  for (const WalkwayId id : site.walkways.ids()) add_clutter(site, id, roads.in((*this)[{id}]));
}

Point Ground::from_site(Vec2 point) const { return compact(point - centre_); }

Way Ground::make_way(const Site& site, Leg leg) const {
  const Walkway& walkway = site.walkways[leg.walkway];
  const Vec3 from = site.waypoints[leg.backward ? walkway.to : walkway.from].position;
  const Vec3 to = site.waypoints[leg.backward ? walkway.from : walkway.to].position;
  const Point along = compact(leg.backward ? -walkway.direction : walkway.direction);
  return {
      .origin = from_site(from.xy()),
      .along = along,
      .side = beside(along),
      .length = static_cast<float>(walkway.length),
      .reach = static_cast<float>(walkway.width / 2) - kRadius,
      .z = static_cast<float>(from.z),
      .slope = static_cast<float>((to.z - from.z) / walkway.length),
      .crossing = walkway.crossing,
      .kerbs = walkway.crossing ? kerbs_of(site.crossings[walkway.crossing], walkway.length, leg.backward) : Kerbs{}};
}

void Ground::add_clutter(const Site& site, WalkwayId id, std::span<const Block> roads) {
  std::vector<Block> blocks;
  for (const ObstacleId each : site.walkways[id].obstacles) {
    const Box& box = site.obstacles[each].box;
    Block& block = blocks.emplace_back(Block{.centre = from_site(box.centre), .axis = compact(box.axis)});
    if (is_round(site.obstacles[each].kind)) {
      block.rounding = static_cast<float>(box.half_width);
    } else {
      block.half_length = static_cast<float>(box.half_length);
      block.half_width = static_cast<float>(box.half_width);
    }
  }
  const std::size_t solid = blocks.size();
  const Way& forward = (*this)[{id}];
  for (const Block& road : roads) {
    blocks.push_back(road);
    // No vehicle can touch anyone on a plain walkway, so a road's rectangle is not allowed to choke one.
    if (!forward.crossing &&
        is_tighter(find_passage(forward, blocks), find_passage(forward, std::span(blocks).first(solid)))) {
      blocks.pop_back();
    }
  }
  if (blocks.empty()) return;
  for (const bool backward : {false, true}) {
    Way& way = ways_[Leg{id, backward}.index()];
    Passage passage = find_passage(way, std::span(blocks).first(way.crossing ? solid : blocks.size()));
    std::vector<std::uint32_t> mouths;
    mouths.reserve(passage.narrows.size());
    for (const Passage::Stretch narrow : passage.narrows) mouths.push_back(mouth_of(narrows_, way, narrow));
    way.clutter = static_cast<std::uint32_t>(clutter_.size());
    clutter_.push_back({.blocks = blocks, .solid = solid, .passage = std::move(passage), .mouths = std::move(mouths)});
  }
}

std::uint32_t mouth_of(std::vector<Narrow>& narrows, const Way& way, Passage::Stretch stretch) {
  const Point from = way.place({stretch.from, 0});
  const Point to = way.place({stretch.to, 0});
  const float z = way.height_at(stretch.from);
  auto narrow = std::ranges::find_if(narrows, [&](const Narrow& each) {
    return std::abs(each.z - z) < kStorey && std::abs(dot(each.along, way.along)) > 0.3F &&
           std::ranges::any_of(each.ends,
                               [&](Point end) { return std::min(square(end - from), square(end - to)) < 1; });
  });
  if (narrow == narrows.end()) narrow = narrows.insert(narrow, {.along = way.along, .z = z});
  narrow->ends.insert(narrow->ends.end(), {from, to});
  return static_cast<std::uint32_t>(2 * (narrow - narrows.begin())) + (dot(narrow->along, way.along) < 0 ? 1 : 0);
}

bool Ground::admits(Leg leg, Point point) const {
  const Way& way = (*this)[leg];
  const Point local = way.local(point);
  const bool within = way.crossing ? way.has_on_landing(local) && local.x < way.kerbs.near : way.holds(local);
  return within &&
         (way.clutter == Way::kClear ||
          std::ranges::none_of(clutter(way).blocks | std::views::take(clutter(way).solid),
                               [&](const Block& block) { return block.edge_near(point).clearance < -0.002F; }));
}

}  // namespace crossway::crowd
