// Changes to what goes when. Every stream must go in some phase, so one that loses its last is found another.

#include <algorithm>
#include <format>
#include <ranges>
#include <tuple>

#include "edit/signals/plan.hpp"
#include "layout/signals/approaches.hpp"
#include "layout/signals/conflicts.hpp"

namespace crossway::edit::signals {
namespace {

constexpr std::size_t kMostPhases = 32;
constexpr double kNewGreen = 10;

std::string words_for(const Stream& stream) {
  return std::format("{}\"{}\"", stream.is_walk() ? "the crosswalk " : "", stream.name);
}

void put(const Plan& plan, Phase& phase, std::size_t stream, Way way) {
  const bool had_vehicles = plan.has_vehicles(phase) || !plan.has_walks(phase);
  phase.ways[stream] = way;
  // Times that layout works out from the movements would no longer add up to the cycle.
  if (had_vehicles && (plan.has_splits || plan.described().cycle)) phase.said = {.max_green = phase.said.max_green};
  fit_times(plan, phase, had_vehicles);
}

/// What was to give way to a stream, and to no other, need not once that has gone.
void take_out(const Plan& plan, Phase& phase, std::size_t stream) {
  const Streams& streams = *plan.streams;
  put(plan, phase, stream, Way::Out);
  for (std::size_t i = 0; i < streams.size(); ++i) {
    if (phase.ways[i] != Way::Permitted) continue;
    const auto yields_to = [&](std::size_t other) {
      return std::ranges::any_of(streams[other].tracks, [&](TrackId id) {
        return layout::gives_way(streams.site(), streams[i].tracks.front(), id);
      });
    };
    const auto is_still_ahead = [&](std::size_t other) { return phase.has(other) && yields_to(other); };
    if (yields_to(stream) && std::ranges::none_of(std::views::iota(0UZ, streams.size()), is_still_ahead)) {
      phase.ways[i] = Way::Auto;
    }
  }
}

bool needs_phase(const Plan& plan, std::size_t stream) {
  const Stream& own = (*plan.streams)[stream];
  if (!own.is_walk() && plan.streams->in_full().free_turns.contains(own.tracks.front())) return false;
  return std::ranges::none_of(plan.phases, [&](const Phase& phase) { return phase.has(stream); });
}

/// The best phase but `shunned` that a stream fits: one of its own road, and then one in which nobody gives way.
std::optional<std::size_t> home_for(const Plan& plan, std::size_t stream, std::size_t shunned, bool may_give_way) {
  const Streams& streams = *plan.streams;
  std::optional<std::size_t> best;
  std::pair<bool, bool> best_merit;
  for (std::size_t i = 0; i < plan.phases.size(); ++i) {
    const Outcome outcome = try_stream(plan, i, stream, Way::Auto);
    if (i == shunned || outcome.conflict || (!may_give_way && !outcome.is_undisturbed)) continue;
    const bool has_its_road = std::ranges::any_of(std::views::iota(0UZ, streams.size()), [&](std::size_t other) {
      return plan.phases[i].has(other) && !streams[other].is_walk() && streams[other].road == streams[stream].road;
    });
    const std::pair merit(has_its_road, outcome.is_undisturbed);
    if (!best || merit > best_merit) std::tie(best, best_merit) = std::pair(i, merit);
  }
  return best;
}

/// Into running order, with no side left empty.
void arrange(Plan& plan) {
  for (int side = plan.sides() - 1; side >= 0; --side) {
    if (std::ranges::contains(plan.phases, side, &Phase::side)) continue;
    for (Phase& phase : plan.phases) phase.side -= phase.side > side ? 1 : 0;
  }
  std::ranges::stable_sort(plan.phases, {}, [](const Phase& phase) { return std::pair(phase.ring, phase.side); });
}

Phase empty_phase(const Plan& plan, const Phase& like) {
  Phase phase{.written = Value::table(),
              .order = plan.phases.size(),
              .ways = std::vector(plan.streams->size(), Way::Out),
              .ring = like.ring,
              .side = like.side,
              .is_actuated = plan.is_actuated(),
              .green = kNewGreen,
              .times = like.times,
              .walk = like.walk,
              .leading_walk = plan.described().timing.value_or(scenario::Phase{}).leading_walk};
  phase.times.min_green = kNewGreen;
  phase.times.max_green = 2 * kNewGreen;
  fit_times(plan, phase, plan.has_vehicles(like));
  return phase;
}

/// In a ring it runs beside the other ring's phases, if the stream can. Otherwise it gets barriers of its own.
std::size_t insert_phase(Plan& plan, std::size_t after, std::optional<std::size_t> stream) {
  if (plan.phases.size() >= kMostPhases) refuse("this plan has too many phases", "remove one first");
  const std::size_t place = after + 1;
  plan.phases.insert(plan.phases.begin() + static_cast<std::ptrdiff_t>(place), empty_phase(plan, plan.phases[after]));
  if (plan.described().nema && (!stream || try_stream(plan, place, *stream, Way::Auto).is_undisturbed)) return place;
  const int side = plan.phases[place].side;
  for (Phase& phase : plan.phases) phase.side += phase.side > side ? 1 : 0;
  plan.phases[place].side = side + 1;
  arrange(plan);
  return static_cast<std::size_t>(std::ranges::find(plan.phases, side + 1, &Phase::side) - plan.phases.begin());
}

/// A far turn that gets a phase in which it meets nobody is protected, so that oncoming traffic shows as a conflict.
Way way_at_home(const Plan& plan, std::size_t phase, std::size_t stream) {
  const Stream& own = (*plan.streams)[stream];
  if (own.is_walk() || !layout::is_far_turn(plan.streams->site(), own.tracks.front())) return Way::Auto;
  return try_stream(plan, phase, stream, Way::Protected).is_undisturbed ? Way::Protected : Way::Auto;
}

/// Naming one crosswalk gives them all lights, and the phases of the others may need longer greens.
void light_crosswalks(Plan& plan) {
  for (std::size_t stream = 0; stream < plan.streams->size(); ++stream) {
    if (!(*plan.streams)[stream].is_walk() || !needs_phase(plan, stream)) continue;
    if (const auto home = usual_phase_of(plan, stream)) put(plan, plan.phases[*home], stream, Way::Auto);
  }
}

void rehome(Plan& plan, std::size_t phase, std::size_t stream) {
  // A phase that it had to itself would only be made again.
  const bool was_alone = !plan.has_vehicles(plan.phases[phase]) && !plan.has_walks(plan.phases[phase]);
  std::optional<std::size_t> home = home_for(plan, stream, phase, was_alone);
  if (!home && was_alone) {
    refuse(words_for((*plan.streams)[stream]) + " has to go in some phase, and fits no other",
           "make room for it in another phase first");
  }
  if (!home) home = insert_phase(plan, phase, stream);
  put(plan, plan.phases[*home], stream, way_at_home(plan, *home, stream));
}

}  // namespace

void pick(Plan& plan, std::size_t phase, std::size_t stream, Way way) {
  const Streams& streams = *plan.streams;
  if (way == Way::Out) {
    if (!plan.phases[phase].has(stream)) return;
    take_out(plan, plan.phases[phase], stream);
    if (needs_phase(plan, stream)) rehome(plan, phase, stream);
    return;
  }
  if (streams[stream].is_walk()) way = Way::Auto;
  if (const auto other = try_stream(plan, phase, stream, way).conflict) {
    refuse(std::format("{} conflicts with {}", words_for(streams[stream]), words_for(streams[*other])),
           "put them in different phases, or have the turn give way");
  }
  put(plan, plan.phases[phase], stream, way);
  if (!streams[stream].is_walk()) return;
  plan.names_walk[stream] = true;
  light_crosswalks(plan);
}

void move_stream(Plan& plan, std::size_t phase, std::size_t stream) {
  if (!plan.phases[phase].has(stream)) pick(plan, phase, stream, Way::Auto);
  for (std::size_t i = 0; i < plan.phases.size(); ++i) {
    if (i != phase && plan.phases[i].has(stream)) take_out(plan, plan.phases[i], stream);
  }
}

void add_phase(Plan& plan, std::size_t phase, std::optional<std::size_t> stream) {
  const std::size_t place = insert_phase(plan, phase, stream);
  if (!stream) return;
  pick(plan, place, *stream, way_at_home(plan, place, *stream));
  move_stream(plan, place, *stream);
}

void remove_phase(Plan& plan, std::size_t phase) {
  if (plan.phases.size() == 1) refuse("a plan needs a phase", "give the junction another kind of control instead");
  const Phase removed = plan.phases[phase];
  plan.phases.erase(plan.phases.begin() + static_cast<std::ptrdiff_t>(phase));
  arrange(plan);
  for (std::size_t stream = 0; stream < plan.streams->size(); ++stream) {
    if (!removed.has(stream) || !needs_phase(plan, stream)) continue;
    const auto home = home_for(plan, stream, plan.phases.size(), true);
    if (!home) {
      refuse(words_for((*plan.streams)[stream]) + " goes only in this phase, and fits no other",
             "move it to another phase first");
    }
    put(plan, plan.phases[*home], stream, Way::Auto);
  }
}

bool serve_all(Plan& plan) {
  bool has_changed = false;
  for (std::size_t stream = 0; stream < plan.streams->size(); ++stream) {
    const auto has_it = [&](const Phase& phase) { return phase.has(stream); };
    if ((*plan.streams)[stream].is_walk() || std::ranges::any_of(plan.phases, has_it)) continue;
    std::optional<std::size_t> home = home_for(plan, stream, plan.phases.size(), true);
    if (!home) home = insert_phase(plan, plan.phases.size() - 1, stream);
    put(plan, plan.phases[*home], stream, Way::Auto);
    has_changed = true;
  }
  return has_changed;
}

void shift_phase(Plan& plan, std::size_t phase, bool later) {
  const std::size_t next = later ? phase + 1 : phase - 1;
  const int side = plan.phases[phase].side;
  if (next < plan.phases.size() && plan.phases[next].side == side &&
      plan.phases[next].ring == plan.phases[phase].ring) {
    std::swap(plan.phases[phase], plan.phases[next]);
    return;
  }
  // All that runs between two barriers passes one together.
  const int other = later ? side + 1 : side - 1;
  if (other < 0 || other >= plan.sides()) return;
  for (Phase& each : plan.phases) {
    if (each.side == side || each.side == other) each.side = side + other - each.side;
  }
  arrange(plan);
}

}  // namespace crossway::edit::signals
