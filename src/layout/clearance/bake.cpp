#include <algorithm>
#include <functional>

#include "layout/clearance/meetings.hpp"
#include "layout/clearance/steps.hpp"
#include "layout/clearance/waiting_areas.hpp"
#include "layout/draft.hpp"
#include "layout/memory.hpp"
#include "layout/walks/walks.hpp"

namespace crossway::layout {
namespace {

constexpr int kAllCores = 1024;

/// `known` may be null, and `add_crossings` empty.
void bake(Site& site, int threads, Meetings* known,
          const std::function<void(const std::vector<Sweep>&)>& add_crossings) {
  const Workers workers(threads);
  group_sizes(site);
  const Usage usage(site);
  add_entries(site, usage);
  Meetings own;
  // Shortcuts bring zones of their own, which can leave another link too short to change lanes on. So can crossings.
  for (bool changed = true; changed;) {
    open_passages(site, usage);
    const std::vector<Sweep> sweeps = sweep_passages(site);
    const SweepIndex index(sweeps);
    find_zones(site, sweeps, index, workers, known ? *known : own);
    judge_zones(site);
    find_change_spans(site, sweeps, index);
    changed = add_shortcuts(site);
    if (changed || !add_crossings) continue;
    add_crossings(sweeps);
    keep_crossings_clear(site);
    find_change_spans(site, sweeps, index);
    changed = add_shortcuts(site);
  }
  find_bends(site);
  tabulate_lanes(site);
  check_waiting_areas(site);
}

/// A junction without flows may yet be driven by a feed. Walkways would have to move for a car, so walkers rule it out.
void add_car_for_feeds(const Scenario& scenario, Site& site) {
  const bool has_ways = std::ranges::any_of(site.tracks, [](const Track& track) { return !track.is_lane(); });
  if (!site.flows.empty() || site.types.empty() || !has_ways || site.game) return;
  if (scenario.has_walkers() && !site.playback) return;
  const VehicleType& car = site.types[TypeId(0)];
  site.clearance.size_of.add(site.clearance.sizes.add({.length = car.length, .width = car.width}));
}

}  // namespace

void bake_clearance_and_walks(Draft& draft, Meetings* known) {
  if (known) known->begin_layout();
  const Scenario& scenario = *draft.scenario;
  add_car_for_feeds(scenario, draft.site);
  // A map is large and someone waits to see it. The result is the same on any number.
  const int threads = scenario.from_map ? kAllCores : scenario.run.threads;
  const auto is_shown = [&](const scenario::Footpath& path) { return scenario.from_map || !path.from_map; };
  if (!scenario.has_walkers() && std::ranges::none_of(scenario.footpaths, is_shown)) {
    bake(draft.site, threads, known, {});
    return;
  }
  Warnings warnings;
  bake(draft.site, threads, known, [&](const std::vector<Sweep>& sweeps) { warnings = lay_walks(draft, sweeps); });
  draft.site.warnings.append_range(warnings);
}

}  // namespace crossway::layout
