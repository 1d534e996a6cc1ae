#include "layout/layout.hpp"

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "core/dressing.hpp"
#include "layout/consume.hpp"
#include "layout/draft.hpp"
#include "layout/extent.hpp"
#include "layout/field/counts.hpp"
#include "layout/field/log.hpp"
#include "layout/field/timing.hpp"
#include "layout/ground/lay_ground.hpp"
#include "layout/memory.hpp"
#include "layout/walks/walks.hpp"
#include "scenario/garage.hpp"

namespace crossway {
namespace {

std::shared_ptr<const Dressing> with_names(const Scenario& scenario) {
  Dressing names;
  for (const scenario::Junction& junction : scenario.junctions) {
    if (!junction.name.empty()) names.junction_names.emplace(junction.id, junction.name);
  }
  for (const scenario::Road& road : scenario.roads) {
    if (!road.name.empty()) names.road_names.emplace(road.id, road.name);
  }
  if (names.junction_names.empty() && names.road_names.empty()) return scenario.dressing;
  Dressing dressing = scenario.dressing ? *scenario.dressing : Dressing();
  dressing.junction_names = std::move(names.junction_names);
  dressing.road_names = std::move(names.road_names);
  return std::make_shared<const Dressing>(std::move(dressing));
}

/// `spent` is null, or is `given` itself, which then loses the parts that no later pass reads.
Site run_passes(const Scenario& given, layout::Meetings* known, Scenario* spent = nullptr) {
  layout::check_extent(given);
  // Field files change the scenario. It is copied first, since the draft points into it.
  std::optional<Scenario> copy = given.field ? std::optional(given) : std::nullopt;
  const Scenario& scenario = copy ? *copy : given;
  layout::Draft draft{.scenario = &scenario};
  draft.site.name = scenario.name;
  draft.site.driving_side = scenario.driving_side;
  draft.site.map_origin = scenario.map_origin;
  draft.site.dressing = with_names(scenario);
  draft.site.garage = scenario.garage ? scenario.garage : scenario::garage_of_presets();
  draft.site.game = scenario.game;
  draft.site.warnings = scenario.warnings;

  layout::build_roads(draft);
  layout::separate_levels(draft);
  layout::place_furniture(draft);
  auto counted = copy ? layout::match_counts(draft, *copy) : std::vector<layout::CountedJunction>();
  auto logged = copy ? layout::place_logs(draft, *copy, counted) : std::vector<layout::LoggedJunction>();
  layout::plan_signals(draft);
  layout::set_saturation_flows(draft);
  if (spent) {
    draft.signalled_movements.clear();
    for (scenario::Junction& junction : spent->junctions) junction.movements.reset();
  }
  layout::plan_demand(draft);
  if (spent) spent->flows = std::vector<scenario::Flow>();
  layout::add_counted_flows(draft, counted);
  if (copy) layout::add_logged_demand(draft, *copy, counted, logged);
  layout::time_signals(draft);
  layout::plan_playback(draft, logged);
  layout::extend_boundaries(draft.site);
  layout::bake_clearance_and_walks(draft, known);
  if (scenario.physical) layout::lay_ground(scenario, draft.site);
  return std::move(draft.site);
}

Site compile(const Scenario& scenario, layout::Meetings* known) {
  return layout::has_timings(scenario) ? run_passes(layout::with_timings(scenario), known)
                                       : run_passes(scenario, known);
}

}  // namespace

Site lay_out(const Scenario& scenario) { return compile(scenario, nullptr); }
Site lay_out(const Scenario& scenario, LayoutMemory& memory) { return compile(scenario, &memory.meetings()); }
Site consume(Scenario scenario) {
  return scenario.field ? lay_out(scenario) : run_passes(scenario, nullptr, &scenario);
}

}  // namespace crossway
