#include <algorithm>
#include <ranges>
#include <set>

#include "layout/signals/approaches.hpp"
#include "layout/signals/phases.hpp"
#include "scenario/names.hpp"
#include "signals/controller.hpp"

namespace crossway::layout {
namespace {

bool is_own_through(const Site& site, TrackId turn, TrackId other) {
  return site.tracks[other].turn == Turn::Straight && approach_of(site, other) == approach_of(site, turn) &&
         !is_for_riders(site, other);
}

template <class Test>
bool any_movement_with(const Phases& phases, const PlacedPhase& phase, Test test) {
  return std::ranges::any_of(phases, [&](const PlacedPhase& other) {
    return phase.runs_with(other) && std::ranges::any_of(other.green, test);
  });
}

/// Whether cars can drive into the area during a phase, and stand there in nobody's way.
bool can_wait_in(const Site& site, const Phases& phases, const PlacedPhase& phase, TrackId turn) {
  const auto comes_across = [&](TrackId other) {
    return approach_of(site, other) != approach_of(site, turn) && !are_opposite(site, turn, other) &&
           !is_near_turn(site, other);
  };
  const auto bars_the_way = [&](const SignalledCrosswalk* walk) { return std::ranges::contains(walk->head_on, turn); };
  return !phase.green.empty() && !is_go(phase.aspect(turn)) && !any_movement_with(phases, phase, comes_across) &&
         std::ranges::none_of(phase.walks, bars_the_way);
}

/// The phases that must run into `arrow`, nearest first. With more than one ring, they do not reach past a barrier.
std::vector<PlacedPhase*> phases_before(Phases& phases, std::size_t arrow) {
  const bool has_one_ring = std::ranges::all_of(phases, [](const PlacedPhase& phase) { return phase.timed.ring == 0; });
  std::vector<PlacedPhase*> before;
  for (std::size_t back = 1; back < phases.size(); ++back) {
    PlacedPhase& phase = phases[(arrow + phases.size() - back) % phases.size()];
    const TimedPhase& goal = phases[arrow].timed;
    if (!has_one_ring && (back > arrow || phase.timed.ring != goal.ring || phase.timed.side != goal.side)) break;
    before.push_back(&phase);
  }
  return before;
}

bool open_before(const Site& site, Phases& phases, std::size_t arrow, TrackId turn) {
  std::vector<PlacedPhase*> run = phases_before(phases, arrow);
  run.erase(std::ranges::find_if_not(run, [&](PlacedPhase* phase) { return can_wait_in(site, phases, *phase, turn); }),
            run.end());
  const auto is_through = [&](TrackId other) { return is_own_through(site, turn, other); };
  while (!run.empty() && !any_movement_with(phases, *run.back(), is_through)) run.pop_back();
  for (PlacedPhase* phase : run) phase->aspects[turn] = Aspect::Advance;
  return !run.empty();
}

}  // namespace

void open_waiting_areas(const SignalledJunction& junction, Phases& phases) {
  Site& site = *junction.site;
  for (const TrackId turn : std::views::keys(junction.waiting_areas)) {
    const auto is_permitted = [&](const PlacedPhase& phase) { return phase.aspect(turn) == Aspect::Permitted; };
    if (!has_turn_lane(site, turn) || std::ranges::any_of(phases, is_permitted)) continue;
    for (std::size_t arrow = 0; arrow < phases.size(); ++arrow) {
      if (phases[arrow].aspect(turn) == Aspect::Green && open_before(site, phases, arrow, turn)) {
        site.tracks[turn].waiting_area = junction.waiting_areas.at(turn);
      }
    }
  }
}

void warn_of_shut_waiting_areas(const SignalledJunction& junction) {
  Site& site = *junction.site;
  std::set<LinkId> settled;
  for (const TrackId turn : std::views::keys(junction.waiting_areas)) {
    if (site.tracks[turn].waiting_area > 0) settled.insert(approach_of(site, turn));
  }
  const bool is_for_all =
      std::ranges::contains(junction.signal->waiting_areas, "", &scenario::ApproachSetting::approach);
  for (const TrackId turn : std::views::keys(junction.waiting_areas)) {
    const bool has_through =
        std::ranges::any_of(junction.movements(), [&](TrackId other) { return is_own_through(site, turn, other); });
    if ((is_for_all && !has_through) || !settled.insert(approach_of(site, turn)).second) continue;
    std::string reason = "the turn needs to be protected only, in a phase that follows its own through green";
    if (!has_turn_lane(site, turn)) reason = "the turn needs a lane of its own";
    if (!has_through) reason = "nothing goes straight on from that road";
    site.warnings.push_back(junction.subject() + " has no waiting area for " + describe_movement(site, turn) + ": " +
                            reason);
  }
}

}  // namespace crossway::layout
