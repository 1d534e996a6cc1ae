#include <algorithm>
#include <utility>

#include "crowd/scene.hpp"
#include "traffic/sight.hpp"
#include "world/inspect/waits.hpp"

namespace crossway {
namespace {

using crowd::Progress;
using crowd::Scene;
using crowd::Walker;
using traffic::Ref;
using traffic::Traffic;

constexpr double kShuffle = 0.2;
constexpr double kBerth = 0.3;
constexpr float kArmsLength = 1.5F;
constexpr double kAtBand = 1;
constexpr double kRoadInSight = 150;

/// Along the walkway of the crossing that it is on.
double station_of(const Scene& scene, const Walker& walker) {
  const crowd::Way& way = scene.way_of(walker);
  const float x = way.local(walker.at).x;
  return walker.leg.backward ? way.length - x : x;
}

bool is_on_its_way_over(const Walker& walker) {
  return walker.progress == Progress::LetOn || walker.progress == Progress::OnRoad;
}

/// How far a walker on a crossing has to go to a band. Zero within it, and forever once past it.
double distance_to(const Scene& scene, const Walker& walker, Span band) {
  const double at = station_of(scene, walker);
  const bool backward = walker.leg.backward != (walker.heed == crowd::Heed::Retreats);
  const double beyond = backward ? band.from - at : at - band.to;
  if (beyond > kBerth + crowd::kRadius) return kForever;
  return std::max(0.0, backward ? at - band.to : band.from - at);
}

/// The vehicle that holds the nearest band within `reach` of a walker on the crossing, or any band of it.
Ref holder_of(const WorldState& state, const Walker& walker, CrossingId crossing, double reach) {
  Ref found;
  for (const Ref ref : state.traffic.passing) {
    for (const traffic::Pass& pass : state.traffic[ref].passes) {
      if (pass.crossing != crossing) continue;
      const double away = is_on_its_way_over(walker) ? distance_to(state.crowd.scene(), walker, pass.band) : 0;
      if (away >= reach) continue;
      reach = away;
      found = ref;
    }
  }
  return found;
}

Ref next_to_arrive(const Traffic& traffic, CrossingId crossing) {
  Ref found;
  double soonest = kForever;
  for (const traffic::Approach& approach : traffic.approaches[crossing]) {
    if (says_stop(traffic.signals->aspect(traffic.track(approach.track)))) continue;
    auto visit = [&](traffic::Seen seen) {
      const double seconds = -seen.position / std::max(seen.slot->speed, 1.0);
      if (seconds >= 0 && seconds < soonest && leg_ahead_on(traffic[seen.slot->vehicle], approach.track) != nullptr) {
        soonest = seconds;
        found = seen.slot->vehicle;
      }
      return true;
    };
    search_upstream(traffic, approach.track, traffic.track(approach.track).length() - approach.start, kRoadInSight,
                    visit);
  }
  return found;
}

std::optional<Party> person_in_front(const WorldState& state, const Walker& walker) {
  const Walker* found = nullptr;
  float nearest = kArmsLength;
  for (const Walker& other : state.crowd.people().walkers) {
    const crowd::Point between = other.at - walker.at;
    if (dot(between, walker.wish) <= 0 || norm(between) >= nearest) continue;
    if (std::abs(other.z - walker.z) > crowd::kStorey) continue;
    nearest = norm(between);
    found = &other;
  }
  return found ? std::optional(party_of(*state.site, *found)) : std::nullopt;
}

std::optional<Waiting> for_crossing(const WorldState& state, const Walker& walker) {
  const Scene& scene = state.crowd.scene();
  if (!walker.bound) return std::nullopt;
  const CrossingId crossing = scene.ground[walker.bound].crossing;
  if (is_on_its_way_over(walker)) {
    const Ref holder = holder_of(state, walker, crossing, kAtBand);
    return holder ? std::optional(Waiting{WaitReason::Gap, party_of(state.traffic, holder)}) : std::nullopt;
  }
  if (!walker.standing && walker.progress != Progress::Before) return std::nullopt;
  if (is_held_by_signal(scene, crossing)) return Waiting{WaitReason::WalkSignal};
  if (may_cross(scene, crossing)) return std::nullopt;
  const Ref holder = holder_of(state, walker, crossing, kForever);
  return Waiting{WaitReason::Gap, party_of(state.traffic, holder ? holder : next_to_arrive(state.traffic, crossing))};
}

}  // namespace

Party party_of(const Site& site, const Walker& walker) {
  return {.serial = walker.serial, .name = crowd::name_of(site, {.group = walker.group, .number = walker.number})};
}

std::optional<Party> walker_in_the_way(const WorldState& state, const traffic::Pass& pass) {
  const Scene& scene = state.crowd.scene();
  const CrossingUse& use = state.traffic.crossing_uses[pass.crossing];
  if (use.crossers.empty() && use.waiting == 0) return std::nullopt;
  const Walker* found = nullptr;
  std::pair best(true, kForever);
  for (const Walker& walker : state.crowd.people().walkers) {
    if (!walker.bound || scene.ground[walker.bound].crossing != pass.crossing) continue;
    const bool crosses = is_on_its_way_over(walker);
    const double away = crosses ? distance_to(scene, walker, pass.band) : distance_to_kerb(scene, walker);
    if (away == kForever || (!crosses && use.waiting == 0) || std::pair(!crosses, away) >= best) continue;
    best = {!crosses, away};
    found = &walker;
  }
  return found ? std::optional(party_of(*state.site, *found)) : std::nullopt;
}

std::optional<Waiting> wait_of(const WorldState& state, const Walker& walker) {
  const double step = state.settings.step;
  if (walker.stay > 0) {
    const double whole = state.site->walker_groups[walker.group].via[walker.via - 1].stay;
    return Waiting{.reason = WaitReason::Resting, .seconds = std::max(0.0, whole - walker.stay)};
  }
  if (walker.travelled > kShuffle * step) return std::nullopt;
  std::optional<Waiting> wait = for_crossing(state, walker);
  // A car that only goes by is no news to one who waits for the signal.
  const bool at_red = wait && wait->reason == WaitReason::WalkSignal && walker.heed == crowd::Heed::Yields;
  if (walker.heed != crowd::Heed::None && walker.heed != crowd::Heed::Retreats && !at_red)
    wait = Waiting{WaitReason::RigidCar};
  if (!wait && (walker.standing || is_halted(walker))) {
    if (auto other = person_in_front(state, walker)) wait = Waiting{WaitReason::Crowd, std::move(other)};
  }
  if (wait) wait->seconds = walker.waited > 0 && !is_on_its_way_over(walker) ? walker.waited * step : walker.stalled;
  return wait;
}

}  // namespace crossway
