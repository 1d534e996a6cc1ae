#include "layout/draft.hpp"
#include "layout/roads/passes.hpp"

namespace crossway::layout {

void build_roads(Draft& draft) {
  draft.site.driving_side = draft.scenario->driving_side;
  roads::Plan plan{.draft = &draft};
  gather_streets(plan);
  trace_axes(plan);
  expand_roundabouts(plan);
  arrange_cross_sections(plan);
  part_streets(plan);
  ease_bends(plan);
  check_road_lists(plan);
  gather_arms(plan);
  size_junctions(plan);
  trim_streets(plan);
  lay_lanes(plan);
  pair_opposites(plan);
  connect_lanes(plan);
  settle_right_of_way(plan);
  draw_kerbs(plan);
  mend_outlines(plan);
  draw_pavements(plan);
}

}  // namespace crossway::layout
