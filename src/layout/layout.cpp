#include "layout/layout.hpp"

#include <utility>

#include "layout/draft.hpp"
#include "layout/ground/lay_ground.hpp"
#include "layout/memory.hpp"
#include "layout/walks/walks.hpp"
#include "scenario/garage.hpp"

namespace crossway {
namespace {

Site run_passes(const Scenario& scenario, layout::Meetings* known) {
  layout::Draft draft{.scenario = &scenario};
  draft.site.name = scenario.name;
  draft.site.driving_side = scenario.driving_side;
  draft.site.map_origin = scenario.map_origin;
  draft.site.dressing = scenario.dressing;
  draft.site.garage = scenario.garage ? scenario.garage : scenario::garage_of_presets();
  draft.site.game = scenario.game;
  draft.site.warnings = scenario.warnings;

  layout::build_roads(draft);
  layout::separate_levels(draft);
  layout::place_furniture(draft);
  layout::plan_signals(draft);
  layout::set_saturation_flows(draft);
  layout::plan_demand(draft);
  layout::time_signals(draft);
  layout::extend_boundaries(draft.site);
  layout::bake_clearance_and_walks(draft, known);
  if (scenario.physical) layout::lay_ground(scenario, draft.site);
  return std::move(draft.site);
}

}  // namespace

Site lay_out(const Scenario& scenario) { return run_passes(scenario, nullptr); }
Site lay_out(const Scenario& scenario, LayoutMemory& memory) { return run_passes(scenario, &memory.meetings()); }

}  // namespace crossway
