#include <algorithm>
#include <map>
#include <tuple>

#include "layout/signals/approaches.hpp"
#include "layout/signals/groups.hpp"
#include "layout/signals/phases.hpp"
#include "signals/controller.hpp"

namespace crossway::layout {
namespace {

constexpr double kLeastGreen = 5;
constexpr double kLeastWalk = 4;
constexpr double kLeastAllRed = 1;
constexpr double kRedAfterFlashing = 2;

using Plans = std::vector<Phases>;

/// What a movement shows in each phase of each plan.
std::vector<Aspect> column_of(const Plans& plans, TrackId id) {
  std::vector<Aspect> column;
  for (const Phases& phases : plans) {
    for (const PlacedPhase& phase : phases) column.push_back(phase.aspect(id));
  }
  return column;
}

/// The same for movements that may share a light.
Turn own_turn(const SignalledJunction& junction, TrackId id) {
  if (!junction.is_logged) return Turn::Straight;
  return turns_across(*junction.site, id) ? Turn::Back : junction.site->tracks[id].turn;
}

/// In a basic plan, a turn that only ever goes with the rest of its approach has no arrow of its own.
bool has_arrow(const SignalledJunction& junction, const Plans& plans, TrackId turn) {
  const Site& site = *junction.site;
  if (!turns_across(site, turn)) return false;
  return !junction.is_basic || std::ranges::any_of(plans.front(), [&](const PlacedPhase& phase) {
    return phase.aspect(turn) == Aspect::Green && std::ranges::any_of(junction.movements(), [&](TrackId other) {
             return approach_of(site, other) == approach_of(site, turn) && site.tracks[other].turn == Turn::Straight &&
                    !is_go(phase.aspect(other));
           });
  });
}

void warn_of_yellow_trap(const SignalledJunction& junction, const Phases& phases, TrackId turn) {
  Site& site = *junction.site;
  for (std::size_t i = 0; i < phases.size(); ++i) {
    const PlacedPhase& next = phases[(i + 1) % phases.size()];
    if (phases[i].aspect(turn) != Aspect::Permitted || is_go(next.aspect(turn))) continue;
    for (const TrackId other : site.tracks[turn].yields_to) {
      if (site.tracks[other].turn != Turn::Straight || !is_go(phases[i].aspect(other)) || !is_go(next.aspect(other)))
        continue;
      site.warnings.push_back(junction.subject() + " shows yellow to " + describe_movement(site, turn) +
                              " while oncoming traffic keeps its green; add the turn to the next phase");
      return;
    }
  }
}

SignalGroup vehicle_group(const Plans& plans, TrackId id, Aspect idle) {
  SignalGroup group{.idle = idle, .least_green = kLeastGreen, .least_yellow = kForever, .all_red = kLeastAllRed};
  for (const Phases& phases : plans) {
    for (const PlacedPhase& phase : phases) {
      if (!is_go(phase.aspect(id)) && (idle == Aspect::Red || phase.green.empty())) continue;
      group.least_green = std::min(group.least_green, phase.timed.min_green);
      group.least_yellow = std::min(group.least_yellow, phase.timed.yellow);
      group.yellow = std::max(group.yellow, phase.timed.yellow);
      group.all_red = std::max(group.all_red, phase.timed.all_red);
    }
  }
  group.least_yellow = std::min(group.least_yellow, group.yellow);
  return group;
}

SignalGroup walker_group(const Plans& plans, const SignalledCrosswalk& crosswalk) {
  SignalGroup group{.walkers = true,
                    .least_green = kLeastWalk,
                    .least_yellow = crosswalk.flashing,
                    .yellow = crosswalk.flashing,
                    .all_red = kRedAfterFlashing};
  for (const Phases& phases : plans) {
    for (const PlacedPhase& phase : phases) {
      if (!std::ranges::contains(phase.walks, &crosswalk)) continue;
      group.least_green = std::min(group.least_green, phase.timed.walk);
      group.all_red = std::min(group.all_red, phase.timed.yellow + phase.timed.all_red);
    }
  }
  return group;
}

int through_group(const SignalledJunction& junction, TrackId turn) {
  const Site& site = *junction.site;
  const auto found = std::ranges::find_if(junction.movements(), [&](TrackId id) {
    return site.tracks[id].turn == Turn::Straight && approach_of(site, id) == approach_of(site, turn) &&
           !is_for_riders(site, id);
  });
  return site.tracks[*found].signal_group;
}

}  // namespace

void assign_groups(const SignalledJunction& junction, SignalId signal, const Plans& plans) {
  Site& site = *junction.site;
  std::vector<SignalGroup>& groups = site.signals[signal].groups;
  std::map<std::tuple<LinkId, std::vector<Aspect>, Aspect, Turn>, int> known;
  for (const TrackId id : junction.movements()) {
    const Aspect idle = junction.free_turns.contains(id) ? junction.free_turns.at(id) : Aspect::Red;
    const auto [group, is_new] = known.try_emplace(
        {approach_of(site, id), column_of(plans, id), idle, own_turn(junction, id)}, static_cast<int>(groups.size()));
    if (is_new) groups.push_back(vehicle_group(plans, id, idle));
    site.tracks[id].signal = signal;
    site.tracks[id].signal_group = group->second;
    if (has_arrow(junction, plans, id)) {
      groups[group->second].arrow = true;
    } else if (is_new && is_far_turn(site, id)) {
      warn_of_yellow_trap(junction, plans.front(), id);
    }
  }
  for (const TrackId id : junction.movements()) {
    if (site.tracks[id].waiting_area > 0) groups[site.tracks[id].signal_group].through = through_group(junction, id);
  }
  for (const SignalledCrosswalk& crosswalk : junction.crosswalks) {
    Crosswalk& own = site.junctions[junction.id].crosswalks[crosswalk.index];
    own.signal = signal;
    own.signal_group = static_cast<int>(groups.size());
    groups.push_back(walker_group(plans, crosswalk));
  }
  describe_groups(site, junction.id, signal, *junction.signal, junction.crosswalks);
}

}  // namespace crossway::layout
