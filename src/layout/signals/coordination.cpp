#include "layout/signals/coordination.hpp"

#include <algorithm>
#include <format>
#include <map>

namespace crossway::layout {
namespace {

bool share_a_run(const PlacedPhase& a, const PlacedPhase& b) {
  return a.timed.ring == b.timed.ring && a.timed.side == b.timed.side;
}

void mark_coordinated(const SignalledJunction& junction, const scenario::Signal& plan, Phases& phases) {
  const std::vector<int> usual = plan.nema ? std::vector{2, 6} : std::vector{1};
  const auto number_of = [](const PlacedPhase& phase) { return phase.timing.number; };
  for (const int number : plan.coordinated.empty() ? usual : plan.coordinated) {
    if (const auto found = std::ranges::find(phases, number, number_of); found != phases.end()) {
      found->timed.coordinated = true;
    } else if (!plan.coordinated.empty()) {
      throw InputError(plan.source, std::format("{} has no phase {} to coordinate", junction.subject(), number),
                       "name phases by their numbers; those without one count from 1");
    }
  }
  const auto first = std::ranges::find_if(phases, [](const PlacedPhase& phase) { return phase.timed.coordinated; });
  const auto is_sound = [&](const PlacedPhase& phase) {
    const auto count = std::ranges::count_if(
        phases, [&](const PlacedPhase& other) { return other.timed.coordinated && share_a_run(phase, other); });
    return count == (phase.timed.side == first->timed.side ? 1 : 0);
  };
  if (first != phases.end() && std::ranges::all_of(phases, is_sound)) return;
  throw InputError(plan.source,
                   junction.subject() + " needs one coordinated phase in each ring, all on one side of the barrier",
                   "name them, as in coordinated = [2, 6]");
}

/// When each phase's split starts, counted from the start of the first side.
std::vector<double> starts_of(const Phases& phases, const std::vector<double>& splits) {
  std::map<int, double> side_lengths;
  std::vector<double> starts(phases.size());
  for (std::size_t i = 0; i < phases.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) starts[i] += share_a_run(phases[i], phases[j]) ? splits[j] : 0;
    side_lengths[phases[i].timed.side] = std::max(side_lengths[phases[i].timed.side], starts[i] + splits[i]);
  }
  for (std::size_t i = 0; i < phases.size(); ++i) {
    for (int side = 0; side < phases[i].timed.side; ++side) starts[i] += side_lengths[side];
  }
  return starts;
}

}  // namespace

double change_time(const Phases& phases, const PlacedPhase& phase) {
  const bool is_last = std::ranges::none_of(
      phases, [&](const PlacedPhase& other) { return &other > &phase && share_a_run(phase, other); });
  double longest = 0;
  for (const PlacedPhase& other : phases) {
    if (&other == &phase || (is_last && other.timed.side == phase.timed.side)) {
      longest = std::max(longest, other.timed.yellow + other.timed.all_red);
    }
  }
  return longest;
}

double coordinate(const SignalledJunction& junction, const scenario::Signal& plan, Phases& phases,
                  const std::vector<double>& splits, double cycle) {
  mark_coordinated(junction, plan, phases);
  const std::vector<double> starts = starts_of(phases, splits);
  const auto green_of = [&](std::size_t i) { return splits[i] - change_time(phases, phases[i]); };
  std::map<int, double> yield_points;
  double first_start = kForever;
  for (std::size_t i = 0; i < phases.size(); ++i) {
    if (!phases[i].timed.coordinated) continue;
    yield_points[phases[i].timed.ring] = starts[i] + green_of(i);
    first_start = std::min(first_start, starts[i]);
  }
  for (std::size_t i = 0; i < phases.size(); ++i) {
    TimedPhase& timed = phases[i].timed;
    timed.yield_point = yield_points.contains(timed.ring) ? yield_points.at(timed.ring) : yield_points.begin()->second;
    timed.starts_by = starts[i] - timed.yield_point + (starts[i] < timed.yield_point - 1e-6 ? cycle : 0);
    timed.force_off = timed.starts_by + green_of(i);
  }
  return first_start;
}

}  // namespace crossway::layout
