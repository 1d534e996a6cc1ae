#include "world/snapshot/format1_signals.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace crossway::snapshot::format1 {
namespace {

bool serves(const TimedPhase& phase, SignalId signal, const Track& movement) {
  return movement.signal == signal && phase.aspects[movement.signal_group] != Aspect::Red;
}

/// By default, phases shared a minute of green, and yellow followed from the fastest approach.
std::vector<TimedPhase> phases_of(const Site& site, SignalId signal, Times times) {
  std::vector<TimedPhase> phases = site.signals[signal].timings.front().phases;
  if (times == Times::AsWritten) return phases;
  for (TimedPhase& phase : phases) {
    phase.min_green = phase.max_green = std::max(15.0, 60 / static_cast<double>(phases.size()));
    phase.yellow = 3;
    phase.all_red = 1.5;
    for (const Track& movement : site.tracks) {
      if (!serves(phase, signal, movement)) continue;
      phase.yellow = std::max(phase.yellow, std::ceil((1 + (site.tracks[movement.from].speed_limit / 7)) * 2) / 2);
    }
  }
  return phases;
}

/// Each phase was a green, a yellow and an all-red stage.
std::vector<Stage> stages_of(const std::vector<TimedPhase>& phases) {
  std::vector<Stage> stages;
  for (std::size_t i = 0; i < phases.size(); ++i) {
    const TimedPhase& phase = phases[i];
    stages.emplace_back(phase.aspects, phase.min_green, std::max(phase.min_green, phase.max_green));
    for (const auto& [ending, seconds] : {std::pair{Aspect::Yellow, phase.yellow}, {Aspect::Red, phase.all_red}}) {
      if (seconds <= 0) continue;
      Stage& stage = stages.emplace_back(phase.aspects, seconds, seconds);
      for (auto [now, next] : std::views::zip(stage.aspects, phases[(i + 1) % phases.size()].aspects)) {
        if (now != Aspect::Red && next == Aspect::Red) now = ending;
      }
    }
  }
  return stages;
}

/// A green was unprotected only for the sake of other vehicles.
Aspect old_aspect(const Site& site, const TimedPhase& phase, const Track& movement) {
  if (!serves(phase, movement.signal, movement)) return Aspect::Red;
  const auto goes_too = [&](TrackId other) { return serves(phase, movement.signal, site.tracks[other]); };
  return std::ranges::any_of(movement.yields_to, goes_too) ? Aspect::Permitted : Aspect::Green;
}

}  // namespace

bool has_phases(const SignalPlan& plan) { return !plan.timings.empty() && !plan.timings.front().phases.empty(); }

std::vector<Stage> old_stages(const Site& site, SignalId signal, Times times) {
  return has_phases(site.signals[signal]) ? stages_of(phases_of(site, signal, times)) : site.signals[signal].stages;
}

std::vector<Stage> old_stages(const Site& site, SignalId signal, Times times, Table<TrackId, int>& groups) {
  if (!has_phases(site.signals[signal])) return site.signals[signal].stages;
  const std::vector<TimedPhase> today = phases_of(site, signal, times);
  std::vector<TimedPhase> then = today;
  for (TimedPhase& phase : then) phase.aspects.clear();
  // A group was the movements of one approach that always showed the same.
  std::map<std::pair<LinkId, std::vector<Aspect>>, int> numbers;
  for (const TrackId id : site.tracks.ids()) {
    const Track& movement = site.tracks[id];
    if (movement.signal != signal) continue;
    std::vector<Aspect> shown;
    shown.reserve(today.size());
    for (const TimedPhase& phase : today) shown.push_back(old_aspect(site, phase, movement));
    const auto [group, is_new] =
        numbers.try_emplace({site.tracks[movement.from].link, shown}, static_cast<int>(numbers.size()));
    groups[id] = group->second;
    if (!is_new) continue;
    for (auto [phase, aspect] : std::views::zip(then, shown)) phase.aspects.push_back(aspect);
  }
  return stages_of(then);
}

}  // namespace crossway::snapshot::format1
