#include <algorithm>

#include "edit/signals/plan.hpp"
#include "layout/signals/approaches.hpp"
#include "layout/signals/conflicts.hpp"
#include "signals/controller.hpp"

namespace crossway::edit::signals {
namespace {

using std::ranges::contains;

/// Written phases are held to stricter rules than chosen ones, and arrows follow from what they say. So a chosen phase
/// says which of its far turns are protected, and what gives way to crossing traffic.
Way chosen_way(const Site& site, const layout::Phases& phases, const layout::PlacedPhase& phase, TrackId id) {
  if (phase.aspect(id) == Aspect::Green) {
    const bool is_arrow =
        std::ranges::all_of(phase.green, [&](TrackId each) { return layout::turns_across(site, each); });
    return is_arrow && layout::is_far_turn(site, id) ? Way::Protected : Way::Auto;
  }
  const auto goes_first = [&](TrackId other) {
    return layout::gives_way(site, id, other) && layout::movements_cross(site, site.tracks[id], site.tracks[other]);
  };
  const bool yields = std::ranges::any_of(phases, [&](const layout::PlacedPhase& other) {
    return phase.runs_with(other) && std::ranges::any_of(other.green, goes_first);
  });
  return yields && !layout::is_near_turn(site, id) ? Way::Permitted : Way::Auto;
}

Way written_way(const layout::PlacedPhase& phase, TrackId id) {
  if (contains(phase.permitted_movements, id)) return Way::Permitted;
  // In a ring, a phase of far turns is protected without saying so.
  return !phase.timing.protected_movements.empty() && contains(phase.protected_movements, id) ? Way::Protected
                                                                                              : Way::Auto;
}

void read_streams(const Plan& plan, const layout::Phases& phases, const layout::PlacedPhase& placed, Phase& phase) {
  const Streams& streams = *plan.streams;
  phase.ways.assign(streams.size(), Way::Out);
  phase.aspects.assign(streams.size(), Aspect::Red);
  for (std::size_t i = 0; i < streams.size(); ++i) {
    const auto going = std::ranges::find_first_of(streams[i].tracks, placed.green);
    if (going == streams[i].tracks.end()) continue;
    phase.aspects[i] = placed.aspect(*going);
    phase.ways[i] = plan.described().phases.empty() ? chosen_way(streams.site(), phases, placed, *going)
                                                    : written_way(placed, *going);
  }
  for (const layout::SignalledCrosswalk* walk : placed.walks) {
    phase.ways[streams.of_crosswalk(walk->index)] = Way::Auto;
    phase.aspects[streams.of_crosswalk(walk->index)] = Aspect::Green;
  }
}

/// Times that follow from demand count as unsaid, so that they hold still once any is changed.
Times said_times(const Plan& plan, const Phase& phase, const scenario::Phase& given) {
  const bool has_own_phases = !plan.streams->signal().written(plan.index)["phases"].list().empty();
  Times said;
  if (!plan.has_vehicles(phase) && given.auto_green) return phase.times;
  if (plan.has_splits && given.auto_max_green) said.max_green = phase.times.max_green;
  if (!has_own_phases) return said;
  if (plan.has_splits && phase.is_actuated) said.min_green = phase.times.min_green;
  if (!given.auto_green) said.min_green = given.green;
  if (given.max_green) said.max_green = *given.max_green;
  said.yellow = phase.times.yellow;
  said.all_red = phase.times.all_red;
  return said;
}

void read_times(const Plan& plan, const TimedPhase& timed, Phase& phase) {
  phase.times = {timed.min_green, timed.max_green, timed.yellow, timed.all_red};
  phase.is_actuated = timed.max_green > timed.min_green;
  phase.is_coordinated = timed.coordinated;
  phase.walk = timed.walk;
  phase.green = plan.has_splits ? timed.force_off - timed.starts_by - lead_of(plan, phase) : timed.min_green;
}

/// Phases without numbers run in the order written.
std::size_t order_of(const scenario::Signal& described, const layout::PlacedPhase& placed, std::size_t place) {
  if (!described.nema || described.phases.empty()) return place;
  const auto found = std::ranges::find(described.phases, placed.timing.number, &scenario::Phase::number);
  return static_cast<std::size_t>(found - described.phases.begin());
}

}  // namespace

bool Plan::has_vehicles(const Phase& phase) const {
  for (std::size_t i = 0; i < streams->size(); ++i) {
    if (phase.has(i) && !(*streams)[i].is_walk()) return true;
  }
  return false;
}

bool Plan::has_walks(const Phase& phase) const {
  for (std::size_t i = 0; i < streams->size(); ++i) {
    if (phase.has(i) && (*streams)[i].is_walk()) return true;
  }
  return false;
}

bool Plan::is_actuated() const { return std::ranges::any_of(phases, &Phase::is_actuated); }

int Plan::sides() const { return std::ranges::max_element(phases, {}, &Phase::side)->side + 1; }

Plan read_plan(const Streams& streams, std::size_t index) {
  const Signal& signal = streams.signal();
  const scenario::Signal& described = signal.plan(index);
  const SignalTiming& timing = signal.laid_out().timings.at(index);
  Plan plan{.streams = &streams,
            .index = index,
            .names_walk = std::vector<bool>(streams.size()),
            .has_splits = timing.cycle > 0,
            .walks_on_call = timing.push_button && timing.cycle <= 0,
            .inherits_maximum = described.timing && (described.timing->auto_max_green || described.timing->max_green)};
  const Value& own = signal.written(index)["phases"];
  const Value::List& tables = (own.is_nothing() ? signal.written(0)["phases"] : own).list();
  const layout::Phases phases = layout::make_phases(streams.as_it_runs(), described);
  for (std::size_t i = 0; i < phases.size(); ++i) {
    const layout::PlacedPhase& placed = phases[i];
    Phase phase{.written = Value::table(),
                .order = order_of(described, placed, i),
                .number = placed.timing.number,
                .ring = placed.timed.ring,
                .side = placed.timed.side,
                .is_added = placed.timing.number == 0,
                .leading_walk = placed.timing.leading_walk};
    if (phase.order < tables.size()) phase.written = tables[phase.order];
    read_streams(plan, phases, placed, phase);
    read_times(plan, timing.phases.at(i), phase);
    phase.said = said_times(plan, phase, placed.timing);
    for (const std::string& name : placed.timing.crosswalks) {
      for (const std::size_t walk : streams.meant_by(name, true)) plan.names_walk[walk] = true;
    }
    plan.phases.push_back(std::move(phase));
  }
  return plan;
}

}  // namespace crossway::edit::signals
