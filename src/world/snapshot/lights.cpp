#include "world/snapshot/lights.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include <ranges>
#include "traffic/gates.hpp"
#include "traffic/sight.hpp"
#include "world/snapshot/whole.hpp"

namespace crossway::snapshot {
namespace {

Aspect aspect_in(const Json& json) { return whole_in<Aspect>(json, "aspects"); }

bool is_for_vehicles(const SignalPlan& plan, std::size_t group) {
  return group >= plan.groups.size() || !plan.groups[group].walkers;
}

int differences(const SignalPlan& plan, const std::vector<Aspect>& a, const std::vector<Aspect>& b) {
  int count = 0;
  for (std::size_t group = 0; group < std::min(a.size(), b.size()); ++group) {
    if (!is_for_vehicles(plan, group) || a[group] == b[group]) continue;
    count += is_go(a[group]) && is_go(b[group]) ? 1 : 2;
  }
  return count;
}

/// The group of each vehicle that has been granted a stop line of the signal, and has yet to cross it.
std::vector<int> granted_groups(const WorldState& state, SignalId signal) {
  const traffic::Traffic& traffic = state.traffic;
  std::vector<int> groups;
  for (const TrackId movement : state.signals.movements(signal)) {
    for (const traffic::Claim& claim : traffic.tracks[movement].claims) {
      const traffic::Vehicle& vehicle = traffic[claim.vehicle];
      if (!vehicle.track) continue;
      const double line = claim.start - traffic.size(vehicle).nose();
      if (traffic.mile(vehicle) < line && line < vehicle.horizon)
        groups.push_back(traffic.track(movement).signal_group);
    }
  }
  return groups;
}

void resume(WorldState& state, SignalId signal, const Showing& showing) {
  const SignalPlan& plan = state.site->signals[signal];
  const std::vector<Stage>& stages = plan.stages;
  const std::vector<int> granted = granted_groups(state, signal);
  const auto goes_on = [&](std::size_t i) {
    return i > 0 && i < stages.size() && differences(plan, stages[i - 1].aspects, stages[i].aspects) == 0;
  };
  const auto misfit = [&](std::size_t i) {
    const double progress = static_cast<double>(i) / static_cast<double>(stages.size());
    return std::tuple(std::ranges::count_if(granted, [&](int group) { return is_red(stages[i].aspects[group]); }),
                      differences(plan, stages[i].aspects, showing.aspects), std::abs(progress - showing.progress));
  };
  std::size_t stage = std::ranges::min(std::views::iota(std::size_t{0}, stages.size()), {}, misfit);
  // Walkers' lights divide what is one stage to a driver.
  while (goes_on(stage)) --stage;
  double elapsed = differences(plan, stages[stage].aspects, showing.aspects) == 0 ? showing.elapsed : 0;
  for (; goes_on(stage + 1) && elapsed >= stages[stage].min_duration; ++stage) elapsed -= stages[stage].min_duration;
  // Any more would be taken from the next stage.
  state.signals.resume_at(signal, static_cast<std::uint32_t>(stage), std::min(elapsed, stages[stage].min_duration));
}

}  // namespace

Json write_showing(const Showing& showing) {
  return {{"aspects", showing.aspects}, {"elapsed", showing.elapsed}, {"progress", showing.progress}};
}

Json write_lights(const WorldState& state) {
  Json lights = Json::object();
  for (const SignalId id : state.site->signals.ids()) {
    const SignalPlan& plan = state.site->signals[id];
    const Controller& controller = state.signals.controllers()[id];
    const auto stage = static_cast<double>(&controller.stage(plan) - plan.stages.data());
    lights[plan.name] = write_showing({.aspects = state.signals.aspects(id),
                                       .elapsed = controller.elapsed(),
                                       .progress = stage / static_cast<double>(plan.stages.size())});
  }
  return lights;
}

void resume_lights(const Json& lights, WorldState& state) {
  for (const SignalId id : state.site->signals.ids()) {
    const auto found = lights.find(state.site->signals[id].name);
    if (found == lights.end()) continue;
    resume(state, id,
           {.aspects = found->at("aspects") | std::views::transform(aspect_in) | std::ranges::to<std::vector>(),
            .elapsed = found->at("elapsed").get<double>(),
            .progress = found->at("progress").get<double>()});
  }
  state.signals.show_all();
}

}  // namespace crossway::snapshot
