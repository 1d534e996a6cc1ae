#include <algorithm>
#include <format>
#include <map>

#include "edit/signals/plan.hpp"
#include "layout/signals/coordination.hpp"

namespace crossway::edit::signals {
namespace {

constexpr double kShortestGreen = 1;
constexpr double kLongestTime = 600;
constexpr double kUsualMinimum = 10;
constexpr double kRedAfterWalk = 2;

double walk_green(const Plan& plan, const Phase& phase) {
  double longest = 0;
  for (std::size_t i = 0; i < plan.streams->size(); ++i) {
    const Stream& stream = (*plan.streams)[i];
    if (phase.has(i) && stream.is_walk()) longest = std::max(longest, phase.walk + stream.crosswalk->flashing);
  }
  return longest - lead_of(plan, phase);
}

void set_green(Phase& phase, double seconds, bool has_splits) {
  phase.green = seconds;
  if (!has_splits || !phase.is_actuated) phase.times.min_green = seconds;
  phase.times.max_green = std::max(phase.times.max_green, seconds);
}

double length_of(const Plan& plan, int ring, int side, bool at_most = false) {
  double length = 0;
  for (const Phase& phase : plan.phases) {
    if (phase.ring != ring || phase.side != side) continue;
    length += split_of(plan, phase);
    if (at_most && phase.is_actuated && !plan.has_splits) length += phase.times.max_green - phase.green;
  }
  return length;
}

void balance_side(Plan& plan, int side, const Phase* leads) {
  std::map<int, std::vector<Phase*>> runs;
  for (Phase& phase : plan.phases) {
    if (phase.side == side) runs[phase.ring].push_back(&phase);
  }
  const auto spare_in = [&](const Phase* phase) { return std::max(0.0, phase->green - least_green(plan, *phase)); };
  double target = 0;
  for (const auto& [ring, run] : runs) {
    double length = length_of(plan, ring, side);
    const bool gives = leads != nullptr && leads->side == side && leads->ring != ring;
    for (const Phase* phase : run) length -= gives ? spare_in(phase) : 0;
    target = std::max(target, length);
  }
  for (auto& [ring, run] : runs) {
    std::ranges::stable_sort(run, {}, [&](const Phase* phase) { return std::pair(phase == leads, -phase->green); });
    for (Phase* phase : run) {
      set_green(*phase, phase->green + std::max(target - length_of(plan, ring, side), -spare_in(phase)), true);
    }
  }
}

}  // namespace

double lead_of(const Plan& plan, const Phase& phase) {
  return plan.has_walks(phase) && plan.has_vehicles(phase) ? phase.leading_walk : 0;
}

double least_green(const Plan& plan, const Phase& phase) {
  const bool is_spared = plan.has_vehicles(phase) && !plan.has_splits && (plan.walks_on_call || phase.is_actuated);
  const double minimum = plan.has_splits && phase.is_actuated ? phase.times.min_green : kShortestGreen;
  return std::max(minimum, is_spared ? 0 : walk_green(plan, phase));
}

double split_of(const Plan& plan, const Phase& phase) {
  layout::Phases all(plan.phases.size());
  std::ranges::transform(plan.phases, all.begin(), [](const Phase& each) -> layout::PlacedPhase {
    return {
        .timed = {.ring = each.ring, .side = each.side, .yellow = each.times.yellow, .all_red = each.times.all_red}};
  });
  const auto place = static_cast<std::size_t>(&phase - plan.phases.data());
  return lead_of(plan, phase) + phase.green + layout::change_time(all, all.at(place));
}

double cycle_of(const Plan& plan, bool at_most) {
  std::map<int, double> sides;
  for (const Phase& phase : plan.phases) {
    sides[phase.side] = std::max(sides[phase.side], length_of(plan, phase.ring, phase.side, at_most));
  }
  double cycle = 0;
  for (const auto& side : sides) cycle += side.second;
  return cycle;
}

void set_time(Plan& plan, std::size_t phase, std::string_view key, double seconds) {
  Phase& own = plan.phases[phase];
  const auto at_least = [&](double least) {
    if (seconds >= least - 1e-6 && seconds <= kLongestTime) return seconds;
    refuse(std::format("\"{}\" cannot be {:g} s in this phase", key, seconds),
           std::format("give from {:g} to {:g} s; people need time to cross", rounded(least), kLongestTime));
  };
  if (key == "green") {
    set_green(own, at_least(least_green(plan, own)), plan.has_splits);
  } else if (key == "max_green") {
    own.times.max_green = at_least(own.green);
    own.is_actuated = seconds > own.times.min_green;
  } else if (key == "yellow") {
    own.times.yellow = at_least(0);
  } else if (key == "all_red") {
    own.times.all_red = at_least(0);
  } else {
    refuse(std::format("a phase has no time called \"{}\"", key), "use green, max_green, yellow or all_red");
  }
  own.is_added = false;
  balance_rings(plan, &own);
}

/// The fixed green becomes the maximum, and the other way round.
void set_actuated(Plan& plan, bool actuated) {
  plan.has_splits = plan.has_splits || (actuated && plan.described().cycle);
  plan.walks_on_call = plan.walks_on_call && plan.described().push_button.value_or(actuated);
  for (Phase& phase : plan.phases) {
    if (phase.is_actuated == actuated || !plan.has_vehicles(phase)) continue;
    phase.is_actuated = actuated;
    if (actuated) {
      phase.times.min_green = std::clamp(phase.green / 2, kShortestGreen, kUsualMinimum);
      phase.times.max_green = std::max(phase.green, 2 * phase.times.min_green);
      if (!plan.has_splits) phase.green = phase.times.min_green;
    } else {
      set_green(phase, std::max(plan.has_splits ? phase.green : phase.times.max_green, least_green(plan, phase)),
                false);
    }
  }
}

void fit_times(const Plan& plan, Phase& phase, bool had_vehicles) {
  // A phase of people alone takes no times from its signal, and any other does.
  const bool has_vehicles = plan.has_vehicles(phase) || !plan.has_walks(phase);
  if (has_vehicles && !had_vehicles) {
    const scenario::Phase usual;
    phase.times.yellow = usual.yellow;
    phase.times.all_red = usual.all_red;
    phase.said = {};
    phase.is_added = false;
  } else if (!has_vehicles && (had_vehicles || phase.written["green"].is_nothing())) {
    for (const char* key : {"green", "max_green", "yellow", "all_red"}) {
      if (had_vehicles) phase.written.put(key, {});
    }
    phase.is_actuated = false;
    phase.green = walk_green(plan, phase);
    phase.times.min_green = phase.times.max_green = phase.green;
    if (had_vehicles) phase.said = phase.times = {phase.green, phase.green, 0, kRedAfterWalk};
    phase.said.min_green = phase.green;
  }
  set_green(phase, std::max(phase.green, least_green(plan, phase)), plan.has_splits);
}

void balance_rings(Plan& plan, const Phase* leads) {
  for (int side = 0; plan.has_splits && side < plan.sides(); ++side) balance_side(plan, side, leads);
}

}  // namespace crossway::edit::signals
