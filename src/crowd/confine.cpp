// The part of the hard constraint that keeps a walker on its ground, and out of obstacles, roads, vehicles' bands and
// rigid-body cars.

#include <algorithm>

#include "crowd/scene.hpp"

namespace crossway::crowd {
namespace {

/// Kept from the road and from vehicles' bands, on top of a walker's radius.
constexpr float kToeRoom = 0.03F;

/// The part of a crossing's length that is open to a walker who is at `x`.
Passage::Stretch open_stretch(const Scene& scene, const Walker& walker, const Way& way, float x) {
  const Kerbs& kerbs = way.kerbs;
  if (walker.progress == Progress::Before) return {kerbs.back, std::max(x, kerbs.near - kToeRoom)};
  if (walker.progress == Progress::Past) return {std::min(x, kerbs.far + kToeRoom), kerbs.front};
  Passage::Stretch open{kerbs.back, kerbs.front};
  const bool may_go_back = walker.heed == Heed::Dodges || walker.heed == Heed::Retreats;
  if (walker.progress == Progress::OnRoad && !may_go_back)
    open.from = walker.stalled > 3 ? std::min(x, kerbs.near + kToeRoom) : x;
  for (const Span band : (*scene.crossings)[way.crossing].taken) {
    const auto from = static_cast<float>(walker.leg.backward ? way.length - band.to : band.from);
    const auto to = static_cast<float>(walker.leg.backward ? way.length - band.from : band.to);
    if (2 * x < from + to) {
      open.to = std::min(open.to, std::max(x, from - kRadius - kToeRoom));
    } else {
      open.from = std::max(open.from, std::min(x, to + kRadius + kToeRoom));
    }
  }
  return open;
}

Point within_shape(const Scene& scene, const Walker& walker, const Way& way, Point target) {
  const Point local = way.local(target);
  if (way.crossing) {
    const Passage::Stretch open = open_stretch(scene, walker, way, way.local(walker.at).x);
    const Point nearest{std::max(open.from, std::min(local.x, open.to)), std::clamp(local.y, -way.reach, way.reach)};
    return nearest == local ? target : way.place(nearest);
  }
  if (way.holds(local)) return target;
  const Point spine{std::clamp(local.x, 0.0F, way.length), 0};
  return way.place(spine + (unit(local - spine, {}) * way.reach));
}

/// The roads of other crossings are walls to all but those who are on their way over their own.
std::span<const Block> blocks_for(const Scene& scene, const Walker& walker, const Way& way) {
  const Clutter& clutter = scene.ground.clutter(way);
  const bool crossing = way.crossing && walker.progress != Progress::Before;
  return std::span(clutter.blocks).first(crossing ? clutter.solid : clutter.blocks.size());
}

bool is_near(const Block& block, Point point) {
  return square(point - block.centre) < square(block.half_length + block.half_width + block.rounding + kApart);
}

bool goes_into(const Block& block, Point from, Point to) {
  if (!is_near(block, to)) return false;
  const float clearance = block.edge_near(to).clearance;
  return clearance < -0.001F && clearance < block.edge_near(from).clearance;
}

Point within_ground(const Scene& scene, const Walker& walker, Point target) {
  const Way& way = scene.way_under(walker);
  if (way.clutter == Way::kClear) return within_shape(scene, walker, way, target);
  const std::span<const Block> blocks = blocks_for(scene, walker, way);
  for (const float share : {1.0F, 0.75F, 0.4F}) {
    Point end = within_shape(scene, walker, way, share == 1 ? target : walker.at + ((target - walker.at) * share));
    const auto is_entered = [&](const Block& block) { return goes_into(block, walker.at, end); };
    const auto block = std::ranges::find_if(blocks, is_entered);
    if (block == blocks.end()) return end;
    const Block::Edge edge = block->edge_near(end);
    const float depth = std::min(0.0F, block->edge_near(walker.at).clearance) - edge.clearance;
    end = within_shape(scene, walker, way, end + (edge.outward * (depth + kGraze)));
    // Sliding round a corner can make a move longer than it may be.
    if (square(end - walker.at) <= square(target - walker.at) && std::ranges::none_of(blocks, is_entered)) return end;
  }
  return walker.at;
}

}  // namespace

Point confine(const Scene& scene, const Walker& walker, Point target) {
  Point end = within_ground(scene, walker, target);
  const Car* car = scene.cars.empty() ? nullptr : car_entered(scene.cars, walker, end);
  if (car == nullptr) return end;
  const Block::Edge edge = car->body.edge_near(end);
  const float depth = std::min(0.0F, car->body.edge_near(walker.at).clearance) - edge.clearance;
  end = within_ground(scene, walker, end + (edge.outward * (depth + kGraze)));
  const bool slides =
      square(end - walker.at) <= square(target - walker.at) && car_entered(scene.cars, walker, end) == nullptr;
  return slides ? end : walker.at;
}

}  // namespace crossway::crowd
