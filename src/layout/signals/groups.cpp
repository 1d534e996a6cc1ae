#include "layout/signals/groups.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "layout/signals/approaches.hpp"
#include "layout/signals/conflicts.hpp"
#include "scenario/names.hpp"
#include "signals/controller.hpp"

namespace crossway::layout {
namespace {

using Conflict = SignalGroup::Conflict;

/// A group gives way to another only if it does so wherever they meet.
void add_conflict(SignalPlan& plan, int group, int other, bool yields) {
  if (group == other) return;
  std::vector<Conflict>& conflicts = plan.groups[group].conflicts;
  auto found = std::ranges::find(conflicts, other, &Conflict::group);
  if (found == conflicts.end()) found = conflicts.insert(found, {.group = other, .gives_way = true});
  found->gives_way = found->gives_way && yields;
}

void add_meeting(const Site& site, SignalPlan& plan, TrackId id, TrackId other_id) {
  const Track& movement = site.tracks[id];
  const Track& other = site.tracks[other_id];
  const bool yields = gives_way(site, id, other_id);
  add_conflict(plan, movement.signal_group, other.signal_group, yields || movement.free_turn);
  std::vector<int>& oncoming = plan.groups[movement.signal_group].oncoming;
  if (yields && is_far_turn(site, id) && other.turn == Turn::Straight && are_opposite(site, id, other_id) &&
      !std::ranges::contains(oncoming, other.signal_group)) {
    oncoming.push_back(other.signal_group);
  }
}

void add_crosswalk(const Site& site, SignalPlan& plan, SignalId id, int group, const SignalledCrosswalk& crosswalk) {
  for (const bool turns : {false, true}) {
    for (const TrackId movement : turns ? crosswalk.turning : crosswalk.head_on) {
      const Track& track = site.tracks[movement];
      if (track.signal != id) continue;
      add_conflict(plan, track.signal_group, group, turns || track.free_turn);
      add_conflict(plan, group, track.signal_group, true);
    }
  }
}

/// Those on a minor road give way to through traffic from another, or have no movement that does not give way.
bool is_minor(const Site& site, const Approach& approach) {
  const auto yields = [&](TrackId id) {
    return std::ranges::any_of(site.tracks[id].yields_to, [&](TrackId other) {
      return approach_of(site, other) != approach.link && site.tracks[other].turn == Turn::Straight;
    });
  };
  return std::ranges::all_of(approach.movements, yields) ||
         std::ranges::any_of(approach.movements, [&](TrackId id) { return !turns_across(site, id) && yields(id); });
}

void name_groups(Site& site, SignalId id, const Approach& approach, Aspect flash) {
  std::map<int, std::set<Turn>> turns;
  for (const TrackId movement : approach.movements) {
    if (site.tracks[movement].signal == id)
      turns[site.tracks[movement].signal_group].insert(site.tracks[movement].turn);
  }
  for (const auto& [index, own] : turns) {
    SignalGroup& group = site.signals[id].groups[index];
    if (flash != Aspect::Flashing) group.flash = flash;
    group.name += (group.name.empty() ? "" : " ") + site.links[approach.link].name;
    for (char separator = ':'; const Turn turn : own) {
      group.name += std::exchange(separator, '+') + std::string(scenario::kTurnNames.at(std::to_underlying(turn)));
    }
  }
}

void allow(SignalPlan& plan, std::size_t group, Aspect own, const std::vector<Aspect>& others) {
  if (!is_go(own) && own != Aspect::StopThenGo) return;
  std::vector<Conflict>& conflicts = plan.groups[group].conflicts;
  const auto meets_green = [&](const Conflict& conflict) { return others[conflict.group] == Aspect::Green; };
  if (own == Aspect::Green) std::erase_if(conflicts, meets_green);
  for (Conflict& conflict : conflicts) conflict.gives_way = conflict.gives_way || meets_green(conflict);
}

}  // namespace

void describe_groups(Site& site, JunctionId junction, SignalId id, const scenario::Signal& signal,
                     std::span<const SignalledCrosswalk> crosswalks) {
  SignalPlan& plan = site.signals[id];
  for (const Approach& approach : approaches_of(site, junction)) {
    name_groups(site, id, approach,
                signal.minor_road_stops && is_minor(site, approach) ? Aspect::StopThenGo : Aspect::Flashing);
  }
  std::vector<TrackId> movements = site.junctions[junction].movements;
  std::erase_if(movements, [&](TrackId movement) { return site.tracks[movement].signal != id; });
  for (const TrackId a : movements) {
    for (const TrackId b : movements) {
      const Track& first = site.tracks[a];
      if (a >= b || !(movements_join(site, first, site.tracks[b]) || movements_cross(site, first, site.tracks[b])))
        continue;
      add_meeting(site, plan, a, b);
      add_meeting(site, plan, b, a);
    }
  }
  for (const SignalledCrosswalk& crosswalk : crosswalks) {
    const int index = site.junctions[junction].crosswalks[crosswalk.index].signal_group;
    add_crosswalk(site, plan, id, index, crosswalk);
    SignalGroup& group = plan.groups[index];
    if (!group.walkers) continue;
    group.name = crosswalk.names.empty() ? "crosswalk" : crosswalk.names.front();
    group.flash = Aspect::Dark;
  }
}

void allow_together(SignalPlan& plan, const std::vector<Aspect>& first, const std::vector<Aspect>& second) {
  for (std::size_t group = 0; group < plan.groups.size(); ++group) {
    allow(plan, group, first[group], second);
    allow(plan, group, second[group], first);
  }
}

}  // namespace crossway::layout
