#include "world/playback.hpp"

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "site/playback.hpp"

namespace crossway {
namespace {

using Script = Playback::Script;

/// The seconds for which each group stays yellow. `changes` starts with the one that is showing.
std::vector<double> yellows_left(std::span<const Playback::Change> changes, double now, double end) {
  std::vector<double> seconds(changes.front().aspects.size());
  for (std::size_t group = 0; group < seconds.size(); ++group) {
    const auto after = std::ranges::find_if(
        changes, [&](const Playback::Change& change) { return change.aspects[group] != Aspect::Yellow; });
    seconds[group] = std::max(0.0, (after == changes.end() ? end : after->time) - now);
  }
  return seconds;
}

void show(const Script& script, Signals& signals, double now) {
  const auto due = std::ranges::upper_bound(script.changes, now + Script::kRounding, {}, &Playback::Change::time) - 1;
  const Supervision& state = signals.controllers()[script.signal].supervision();
  if (state.order == ControlSignal::Order::Mirror && state.shown == due->aspects) return;
  signals.mirror(script.signal, due->aspects, yellows_left({due, script.changes.end()}, now, script.end));
}

}  // namespace

void play_back(const Site& site, Signals& signals, std::uint64_t tick, double step) {
  if (!site.playback) return;
  const double now = static_cast<double>(tick) * step;
  for (const Script& script : site.playback->scripts) {
    if (script.is_playing(now)) {
      show(script, signals, now);
    } else if (tick > 0 && script.is_playing(static_cast<double>(tick - 1) * step)) {
      signals.end_mirror(script.signal);
    }
  }
}

}  // namespace crossway
