// Puts a plan that is being changed to layout's own rules.

#include "layout/signals/trial.hpp"

#include <algorithm>

#include "edit/signals/plan.hpp"

namespace crossway::edit::signals {
namespace {

layout::PlacedPhase placed(const Plan& plan, const Phase& phase, bool names_all_walks) {
  layout::PlacedPhase made{.timed = {.ring = phase.ring, .side = phase.side}};
  for (std::size_t i = 0; i < plan.streams->size(); ++i) {
    const Stream& stream = (*plan.streams)[i];
    if (!phase.has(i)) continue;
    if (stream.is_walk() && (names_all_walks || plan.names_walk[i])) made.timing.crosswalks.push_back(stream.name);
    made.green.append_range(stream.tracks);
    if (phase.ways[i] == Way::Protected) made.protected_movements.append_range(stream.tracks);
    if (phase.ways[i] == Way::Permitted) made.permitted_movements.append_range(stream.tracks);
  }
  std::ranges::sort(made.green);
  return made;
}

/// All that the rules ask of a plan is whether it has rings, and that its phases were written.
scenario::Signal written_like(const Plan& plan) { return {.phases = {{}}, .nema = plan.described().nema}; }

/// The phase, and those that can run with it.
layout::Phases company_of(const Plan& plan, const Phase& phase) {
  layout::Phases phases{placed(plan, phase, true)};
  for (const Phase& other : plan.phases) {
    if (other.side == phase.side && other.ring != phase.ring) phases.push_back(placed(plan, other, true));
  }
  return phases;
}

/// Riders do not count, as they meet most turns.
bool is_undisturbed(const Streams& streams, const layout::Phases& phases, std::size_t stream) {
  if (streams[stream].is_walk()) return true;
  const auto meets = [&](TrackId other) {
    const auto yields = [&](TrackId a, TrackId b) {
      return std::ranges::contains(streams.site().tracks[a].yields_to, b);
    };
    const TrackId own = streams[stream].tracks.front();
    return (yields(own, other) || yields(other, own)) && streams[streams.of_track(other)].tracks.front() == other;
  };
  return std::ranges::none_of(phases,
                              [&](const layout::PlacedPhase& each) { return std::ranges::any_of(each.green, meets); });
}

}  // namespace

Outcome try_stream(const Plan& plan, std::size_t phase, std::size_t stream, Way way) {
  const Streams& streams = *plan.streams;
  const layout::SignalledJunction& junction = streams.in_full();
  Phase changed = plan.phases[phase];
  changed.ways[stream] = way;
  layout::Phases phases = company_of(plan, changed);
  try {
    const scenario::Signal like = written_like(plan);
    layout::check_crossings(*junction.site, phases.front(), junction.subject());
    layout::settle_aspects(junction, like, phases);
    layout::place_walks(junction, like, phases);
  } catch (const layout::PhaseConflict& conflict) {
    const auto& [movement, other, crosswalk] = conflict.parties;
    const std::size_t first = streams.of_track(movement);
    const std::size_t second = other ? streams.of_track(other) : streams.of_crosswalk(crosswalk);
    // A basic plan may already have a conflict that it is only warned of.
    if (first == stream || second == stream) return {.conflict = first == stream ? second : first};
  }
  return {.is_undisturbed = is_undisturbed(streams, phases, stream)};
}

std::optional<std::size_t> usual_phase_of(const Plan& plan, std::size_t walk) {
  const Streams& streams = *plan.streams;
  layout::Phases phases(plan.phases.size());
  std::ranges::transform(plan.phases, phases.begin(), [&](const Phase& phase) { return placed(plan, phase, true); });
  layout::settle_aspects(streams.in_full(), written_like(plan), phases);
  layout::place_walks(streams.in_full(), written_like(plan), phases);
  for (std::size_t i = 0; i < plan.phases.size(); ++i) {
    if (std::ranges::contains(phases[i].walks, streams[walk].crosswalk)) return i;
  }
  return std::nullopt;
}

bool walks_fall_into_place(const Plan& plan) {
  const Streams& streams = *plan.streams;
  if (std::ranges::none_of(plan.phases, [&](const Phase& phase) { return plan.has_walks(phase); })) return true;
  layout::Phases phases;
  for (const Phase& phase : plan.phases) {
    if (!phase.is_added) phases.push_back(placed(plan, phase, false));
  }
  layout::settle_aspects(streams.in_full(), written_like(plan), phases);
  layout::place_walks(streams.in_full(), written_like(plan), phases);
  for (std::size_t stream = 0; stream < streams.size(); ++stream) {
    const auto has_it = [&](const Phase& phase) { return phase.has(stream); };
    if (!streams[stream].is_walk() || std::ranges::none_of(plan.phases, has_it)) continue;
    const auto agree = [&](const Phase& wanted, const layout::PlacedPhase& got) {
      return wanted.side == got.timed.side &&
             has_it(wanted) == std::ranges::contains(got.walks, streams[stream].crosswalk);
    };
    if (!std::ranges::equal(plan.phases, phases, agree)) return false;
  }
  return true;
}

}  // namespace crossway::edit::signals
