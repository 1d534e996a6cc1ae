#include "layout/clearance/steps.hpp"
#include "layout/draft.hpp"

namespace crossway::layout {

void bake_clearance(Site& site, int threads) {
  const Workers workers(threads);
  group_sizes(site);
  add_entries(site);
  const Usage usage(site);
  // Shortcuts bring zones of their own, which can leave another link too short to change lanes on.
  for (bool changed = true; changed; changed = add_shortcuts(site)) {
    open_passages(site, usage);
    const std::vector<Sweep> sweeps = sweep_passages(site);
    const SweepIndex index(sweeps);
    find_zones(site, sweeps, index, workers);
    judge_zones(site);
    find_change_spans(site, sweeps, index);
  }
  find_bends(site);
  tabulate_lanes(site);
}

}  // namespace crossway::layout
