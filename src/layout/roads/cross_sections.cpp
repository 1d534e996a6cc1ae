// The axis of a two-way street is the middle of its median, and turn bays on the far side count as median: so the
// through lanes of two arms line up when each has a bay. A one-way street has its through lanes centred on the axis.
// An imported map's line is the middle of the whole of a two-way street.

#include <algorithm>
#include <cmath>
#include <ranges>

#include "layout/roads/passes.hpp"

namespace crossway::layout::roads {
namespace {

double far_bays_width(const Way& way) {
  double width = 0;
  for (const scenario::Lane& lane : way.lanes | std::views::reverse) {
    if (!lane.bay_length) break;
    width += lane.width;
  }
  return width;
}

double through_width(const Way& way) {
  double width = 0;
  for (const scenario::Lane& lane : way.lanes) width += lane.bay_length ? 0 : lane.width;
  return width;
}

/// Lays lanes outwards from `edge`, which is measured from the axis towards the near side. Returns the kerb's place.
double stack_lanes(Way& way, double edge, double far_sign) {
  way.offsets.resize(way.lanes.size());
  for (std::size_t i = way.lanes.size(); i-- > 0;) {
    way.offsets[i] = -far_sign * (edge + (way.lanes[i].width / 2));
    edge += way.lanes[i].width;
  }
  return edge;
}

/// Sets the side of the street that is near for `way`.
void set_side(Way& way, double kerb, double far_sign) {
  Street& street = *way.street;
  const bool on_right = (far_sign > 0) != way.is_back();
  const bool faces_island = street.in_ring && way.is_back();
  const scenario::Road& road = *way.road;
  const bool on_own_right = on_right == (&road == &street.road());
  const double pavement =
      (on_own_right ? road.right_pavement_width : road.left_pavement_width).value_or(road.pavement_width);
  for (Flank* flank : {on_right ? &street.start.right : &street.start.left,  //
                       on_right ? &street.end.left : &street.end.right}) {
    flank->kerb = kerb;
    flank->pavement = faces_island ? 0 : pavement;
  }
}

double full_width(const Way& way) {
  double width = 0;
  for (const scenario::Lane& lane : way.lanes) width += lane.width;
  return width;
}

void arrange(Street& street, double far_sign, bool is_centred) {
  const bool two_way = !street.forward.lanes.empty() && !street.back.lanes.empty();
  const double median = std::max(street.forward.road->median_width, street.back.road->median_width);
  const double between = two_way ? median + far_bays_width(street.forward) + far_bays_width(street.back)
                                 : -through_width(street.forward) - through_width(street.back);
  for (Way* way : {&street.forward, &street.back}) {
    const Way& other = way->is_back() ? street.forward : street.back;
    double edge = way->lanes.empty() ? far_bays_width(other) - (between / 2) : (between / 2) - far_bays_width(*way);
    if (two_way && is_centred) edge = (median + full_width(other) - full_width(*way)) / 2;
    set_side(*way, stack_lanes(*way, edge, far_sign), far_sign);
  }
}

/// A kerb runs backwards where the axis bends more tightly than the street is wide.
void check_bends(const Street& street) {
  const std::vector<double>& stations = street.axis.stations();
  for (const Flank* flank : {&street.start.left, &street.start.right}) {
    for (std::size_t i = 1; i < stations.size(); ++i) {
      const Vec3 step = beside(street.axis, stations[i], flank->offset()).point -
                        beside(street.axis, stations[i - 1], flank->offset()).point;
      if (dot(step.xy(), street.axis.direction_at((stations[i - 1] + stations[i]) / 2)) > 0) continue;
      throw InputError(street.road().source,
                       "road " + in_quotes(street.road().id) + " bends too tightly for its lanes, " +
                           metres(stations[i]) + " from its start",
                       "move the points that it curves through further apart, or make it narrower");
    }
  }
}

}  // namespace

void arrange_cross_sections(Plan& plan) {
  for (Street& street : plan.streets) {
    arrange(street, plan.far_sign(), street.is_mapped && plan.draft->scenario->imported);
    if (!street.in_ring && !street.is_mapped) check_bends(street);
  }
}

}  // namespace crossway::layout::roads
