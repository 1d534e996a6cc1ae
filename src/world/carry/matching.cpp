#include "world/carry/matching.hpp"

#include <array>
#include <map>

#include "world/snapshot/fingerprint.hpp"

namespace crossway::carry {
namespace {

constexpr auto kAnyWithItsName = [](const auto& /*before*/, const auto& /*after*/) { return true; };

bool is_same_track(const Track& a, const Track& b) {
  return a.role == b.role && a.index == b.index && coincide(a.width, b.width) && coincide(a.opens_at, b.opens_at) &&
         coincide(a.path.points(), b.path.points());
}

bool is_same_plan(const SignalPlan& a, const SignalPlan& b) {
  return std::ranges::equal(a.groups, b.groups, {}, &SignalGroup::name, &SignalGroup::name) &&
         snapshot::plan_fingerprint(a) == snapshot::plan_fingerprint(b);
}

bool is_same_body(const VehicleType& a, const VehicleType& b) {
  return a.kind == b.kind && a.vehicle_class == b.vehicle_class && a.length == b.length && a.width == b.width;
}

bool is_same_gait(const WalkerGroup& a, const WalkerGroup& b) {
  const auto figures = [](const Spread& pace) { return std::array{pace.mean, pace.deviation, pace.low, pace.high}; };
  return figures(a.gait.speed) == figures(b.gait.speed);
}

/// Its ends and its width, in tenths of a millimetre.
std::array<long, 7> shape_of(const Site& site, const Walkway& way) {
  const Vec3 from = site.waypoints[way.from].position;
  const Vec3 to = site.waypoints[way.to].position;
  const auto fine = [](double metres) { return std::lround(metres * 1e4); };
  return {fine(from.x), fine(from.y), fine(from.z), fine(to.x), fine(to.y), fine(to.z), fine(way.width)};
}

bool is_same_road(const Crossing& a, const Crossing& b) {
  return coincide(a.road, b.road) && coincide(a.landings, b.landings);
}

/// Walkways are numbered along their path, so one new point renames all that follow. They go by where they lie.
void match_walkways(const Site& before, const Site& after, Counterparts& same) {
  std::map<std::array<long, 7>, WalkwayId> shaped;
  for (const WalkwayId id : after.walkways.ids()) shaped.emplace(shape_of(after, after.walkways[id]), id);
  same.walkways.ids.resize(before.walkways.size());
  same.crossings.ids.resize(before.crossings.size());
  for (const WalkwayId id : before.walkways.ids()) {
    const auto found = shaped.find(shape_of(before, before.walkways[id]));
    if (found == shaped.end()) continue;
    const CrossingId was = before.walkways[id].crossing;
    const CrossingId is = after.walkways[found->second].crossing;
    if ((was || is) && !(was && is && is_same_road(before.crossings[was], after.crossings[is]))) continue;
    same.walkways.ids[id] = found->second;
    if (was) same.crossings.ids[was] = is;
  }
}

}  // namespace

Counterparts match(const Site& before, const Site& after) {
  Counterparts same{.links = pair_by_name(before.links, after.links, kAnyWithItsName),
                    .tracks = pair_by_name(before.tracks, after.tracks, is_same_track),
                    .signals = pair_by_name(before.signals, after.signals, is_same_plan),
                    .types = pair_by_name(before.types, after.types, is_same_body),
                    .flows = pair_by_name(before.flows, after.flows, kAnyWithItsName),
                    .groups = pair_by_name(before.walker_groups, after.walker_groups, is_same_gait)};
  match_walkways(before, after, same);
  return same;
}

}  // namespace crossway::carry
