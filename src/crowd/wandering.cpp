// The choices of those who have nowhere to go.

#include <algorithm>
#include <cmath>

#include "crowd/scene.hpp"

namespace crossway::crowd {
namespace {

constexpr std::uint32_t kLongQueue = 16;
// The seconds after which a wanderer turns back.
constexpr float kLeastPatience = 25;
constexpr float kPatienceWithCars = 10;
constexpr float kPatienceInQueue = 70;
constexpr float kPatienceOnRoad = 45;
constexpr float kPatienceAtKerb = 160;

}  // namespace

Leg wander_on(const Scene& scene, const Walker& walker, Leg leg, std::uint32_t hop) {
  const Site& site = *scene.site;
  const WaypointId id = end_of(site, leg);
  const Waypoint& waypoint = site.waypoints[id];
  const WalkwayId next = waypoint.next == leg.walkway ? WalkwayId() : waypoint.next;
  const WalkwayId previous = waypoint.previous == leg.walkway ? WalkwayId() : waypoint.previous;
  WalkwayId onward = next ? next : previous;
  if (!waypoint.branches.empty()) {
    Random random = scene.random(walker.group, walker.number, Purpose::Branch, hop);
    double ratio = waypoint.branch_ratio;
    // One who comes by a branch goes either way, and at most as readily by each of the other branches.
    if (std::ranges::contains(waypoint.branches, leg.walkway)) {
      const auto others = static_cast<double>(waypoint.branches.size() - 1);
      ratio *= others / (others + 2);
    }
    if (next && previous && random.uniform() < 0.5) onward = previous;
    if (!onward || random.uniform() < ratio) {
      for (double seen = 0; const WalkwayId branch : waypoint.branches) {
        if (branch != leg.walkway && random.uniform() * ++seen < 1) onward = branch;
      }
    }
  }
  return onward ? leaving(site, id, onward) : leg.reversed();
}

bool has_lost_patience(const Scene& scene, const Walker& walker, const Way& way, float x) {
  if (walker.progress == Progress::LetOn) return false;
  const float temper = 1 + (static_cast<float>(walker.serial % 16) / 64);
  // Those who pack the far kerb may be waiting for the very vehicles that this one holds up.
  if (walker.progress == Progress::OnRoad)
    return walker.heed == Heed::None && walker.stalled > kPatienceOnRoad * temper;
  if (is_stopped_by_car(walker)) return walker.stalled > kPatienceWithCars * temper * temper;
  if (walker.progress == Progress::Past) return false;
  if (walker.waited > 0) {
    const float patience = walker.progress == Progress::Before ? kPatienceAtKerb : kPatienceInQueue;
    return walker.waited * scene.step > patience * temper;
  }
  if (!is_halted(walker)) return false;
  if (way.clutter != Way::kClear && std::ranges::any_of(scene.ground.clutter(way).passage.barriers, [&](float barrier) {
        return barrier > x && barrier < x + 1;
      })) {
    return true;
  }
  const float patience = kLeastPatience * temper * temper;
  return walker.stalled > patience && std::fmod(walker.stalled, patience) < scene.beat;
}

void shun_long_queue(const Scene& scene, Walker& walker) {
  if (!walker.bound || walker.bound == walker.leg || walker.waited > 0) return;
  if (scene.tallies[walker.bound.index()].queue < kLongQueue) return;
  ++walker.hop;
  look_ahead(scene, walker);
}

}  // namespace crossway::crowd
