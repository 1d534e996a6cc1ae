#include "measure/lights.hpp"

#include <array>
#include <format>
#include <map>
#include <utility>

#include "measure/cells.hpp"
#include "measure/csv.hpp"
#include "signals/controller.hpp"
#include "signals/nema.hpp"
#include "site/playback.hpp"

namespace crossway {
namespace {

constexpr auto kAspectWords = std::to_array<std::string_view>(
    {"red", "red_yellow", "yellow", "green", "permitted", "stop_then_go", "flashing", "dark", "advance"});

std::string_view word_for(Aspect aspect, bool walkers) {
  if (!walkers || aspect == Aspect::Dark) return kAspectWords.at(std::to_underlying(aspect));
  if (aspect == Aspect::Yellow) return "flashing_dont_walk";
  return is_go(aspect) ? "walk" : "dont_walk";
}

/// Only those that a log or the scenario gives.
std::vector<int> phases_of(const Site& site, SignalId signal) {
  if (const Playback::Script* script = script_of(site, signal)) return script->phases;
  std::vector<int> phases;
  if (!nema::has_numbers(site.signals[signal])) return phases;
  for (const std::vector<nema::Wire>& wires : nema::wiring_of(site, signal)) phases.push_back(nema::main_phase(wires));
  return phases;
}

}  // namespace

LightsWriter::LightsWriter(const Site& site) {
  for (const SignalId id : site.signals.ids()) {
    const SignalPlan& plan = site.signals[id];
    const std::vector<int> phases = phases_of(site, id);
    std::map<std::string, int> uses;
    for (std::size_t group = 0; group < plan.stages.front().aspects.size(); ++group) {
      const SignalGroup known = group < plan.groups.size() ? plan.groups[group] : SignalGroup{};
      const int phase = group < phases.size() ? phases[group] : 0;
      std::string name = known.name.empty() ? std::to_string(group) : known.name;
      if (const int use = ++uses[name]; use > 1) name += std::format(":{}", use);
      heads_.push_back({.signal = id,
                        .group = group,
                        .cells = std::format("{},{},{},", csv_text(plan.name), csv_text(name),
                                             phase > 0 ? std::to_string(phase) : ""),
                        .walkers = known.walkers});
    }
  }
}

void LightsWriter::append_rows(std::string& csv, double time, const Frame& frame) {
  for (Head& head : heads_) {
    const std::string_view now = word_for(frame.aspects[head.signal][head.group], head.walkers);
    if (std::exchange(head.shown, now) == now) continue;
    cells::append_cell<cells::kPartsOfSecond>(csv, time);
    csv.append(head.cells).append(now).push_back('\n');
  }
}

}  // namespace crossway
