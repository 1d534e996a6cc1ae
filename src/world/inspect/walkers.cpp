#include <algorithm>

#include "crowd/scene.hpp"
#include "world/inspect/waits.hpp"

namespace crossway {
namespace {

using crowd::Leg;
using crowd::Progress;
using crowd::Scene;
using crowd::Walker;

/// A wanderer has no end, and may yet change its mind.
constexpr double kWanderShown = 80;
constexpr std::size_t kMostWanderLegs = 200;

std::vector<Leg> legs_ahead(const Scene& scene, const Walker& walker) {
  std::vector<Leg> legs{walker.leg};
  if (!walker.wanders) {
    for (std::size_t hop = walker.hop + 1; hop < walker.route.size(); ++hop) legs.push_back(walker.route[hop]);
    return legs;
  }
  double metres = 0;
  for (std::uint32_t hop = walker.hop; metres < kWanderShown && legs.size() < kMostWanderLegs; ++hop) {
    legs.push_back(wander_on(scene, walker, legs.back(), hop));
    metres += scene.ground[legs.back()].length;
  }
  return legs;
}

/// A walkway is named after its line, with its number along that after a slash.
std::string line_of(const Site& site, const Walkway& walkway) {
  return walkway.crossing ? site.crossings[walkway.crossing].name : walkway.name.substr(0, walkway.name.rfind('/'));
}

void trace_way(const Scene& scene, const Walker& walker, WalkerReport& report) {
  const Site& site = *scene.site;
  const std::vector<Leg> legs = legs_ahead(scene, walker);
  report.path.push_back(at_height(scene.ground.on_site(walker.at), walker.z));
  for (const Leg leg : legs) {
    const crowd::Way& way = scene.ground[leg];
    const bool is_last = !walker.wanders && report.path.size() == legs.size();
    const float along = is_last ? std::clamp(walker.goal, 0.0F, way.length) : way.length;
    report.path.push_back(at_height(scene.ground.on_site(way.place({along, 0})), way.height_at(along)));
    std::string name = line_of(site, site.walkways[leg.walkway]);
    // Layout adds these short pieces to join the others.
    const bool is_joint = name.contains(".link") || name.contains(".landing");
    if (!is_joint && (report.route.empty() || report.route.back() != name)) report.route.push_back(std::move(name));
  }
}

JunctionId junction_of(const Site& site, const Crossing& crossing) {
  for (const JunctionId id : site.junctions.ids()) {
    const auto is_it = [&](const Crosswalk& each) {
      return each.signal == crossing.signal && each.signal_group == crossing.signal_group;
    };
    if (std::ranges::any_of(site.junctions[id].crosswalks, is_it)) return id;
  }
  return {};
}

std::optional<FacedSignal> signal_ahead(const WorldState& state, const Walker& walker) {
  if (!walker.bound) return std::nullopt;
  const Scene& scene = state.crowd.scene();
  const Crossing& crossing = state.site->crossings[scene.ground[walker.bound].crossing];
  if (!crossing.signal) return std::nullopt;
  return FacedSignal{crossing.signal, junction_of(*state.site, crossing), state.signals.aspect(crossing),
                     std::max(0.0F, distance_to_kerb(scene, walker))};
}

WalkerReport::State state_of(const Walker& walker, const std::optional<Waiting>& wait) {
  using State = WalkerReport::State;
  if (wait) return wait->reason == WaitReason::Resting ? State::Standing : State::Waiting;
  if (walker.progress == Progress::OnRoad) return State::Crossing;
  return walker.standing ? State::Standing : State::Walking;
}

}  // namespace

std::optional<WalkerReport> inspect_walker(const World& world, std::uint32_t serial) {
  const WorldState& state = world.state();
  const std::vector<Walker>& walkers = state.crowd.people().walkers;
  const auto walker = std::ranges::find(walkers, serial, &Walker::serial);
  if (walker == walkers.end()) return std::nullopt;
  WalkerReport report;
  report.who = party_of(world.site(), *walker);
  report.speed = walker->travelled / state.settings.step;
  report.wait = wait_of(state, *walker);
  report.signal = signal_ahead(state, *walker);
  report.state = state_of(*walker, report.wait);
  trace_way(state.crowd.scene(), *walker, report);
  return report;
}

}  // namespace crossway
