#include "traffic/loops.hpp"

#include <algorithm>

namespace crossway::traffic {
namespace {

constexpr double kRemembered = 900;
constexpr double kQueuedFor = 60;

LinkId link_of(const Traffic& traffic, const Leg& leg) { return traffic.track(leg.track).link; }

/// Whether the queue of any of its lanes reaches back to the start, and has stood for longer than a light is red.
bool is_full(const Traffic& traffic, LinkId link) {
  return std::ranges::any_of(traffic.site->links[link].lanes, [&](TrackId lane) {
    const std::vector<Slot>& slots = traffic.tracks[lane].slots;
    return !slots.empty() && slots.back().still > kQueuedFor && slots.back().position < kLoopGap;
  });
}

/// The part of a vehicle's route from its own link to that of the one who holds it, if that is just ahead.
std::span<const LinkId> way_to(const Vehicle& vehicle, const Vehicle& holder) {
  constexpr std::size_t kFurthest = 6;
  const auto ahead = std::span(vehicle.route).subspan(vehicle.leg().route_index);
  const auto near = ahead.first(std::min(ahead.size(), kFurthest));
  const auto found = std::ranges::find(near, holder.route[holder.leg().route_index]);
  if (found != near.end()) return {near.begin(), found + 1};
  // The holder is on a movement into the same lane, or across the way. One that is itself joining waits at its line.
  return vehicle.leg().lane ? std::span<const LinkId>() : near.first(std::min<std::size_t>(near.size(), 2));
}

}  // namespace

void note_loop(Traffic& traffic, std::span<const Ref> cycle) {
  for (std::size_t i = 0; i < cycle.size(); ++i) {
    const auto way = way_to(traffic[cycle[i]], traffic[cycle[(i + 1) % cycle.size()]]);
    for (std::size_t k = 1; k < way.size(); ++k)
      traffic.loops[way[k]] = {.from = way[k - 1], .until = traffic.now() + kRemembered, .is_full = true};
  }
}

void review_loops(Traffic& traffic) {
  for (auto& [link, loop] : traffic.loops) {
    loop.is_full = is_full(traffic, link);
    if (loop.is_full) loop.until = traffic.now() + kRemembered;
  }
  std::erase_if(traffic.loops, [&](const auto& entry) { return entry.second.until < traffic.now(); });
}

bool joins_loop(const Traffic& traffic, const Vehicle& vehicle, std::size_t exit) {
  for (std::size_t i = vehicle.at + 1; i <= exit; ++i) {
    const Leg& leg = vehicle.legs[i];
    if (!leg.lane || leg.route_index == 0) continue;
    const auto loop = traffic.loops.find(link_of(traffic, leg));
    if (loop != traffic.loops.end() && loop->second.from != vehicle.route[leg.route_index - 1]) return true;
  }
  return false;
}

bool leads_into_full_loop(const Traffic& traffic, std::span<const LinkId> route) {
  return std::ranges::any_of(route, [&](LinkId link) {
    const auto loop = traffic.loops.find(link);
    return loop != traffic.loops.end() && loop->second.is_full;
  });
}

}  // namespace crossway::traffic
