#include <algorithm>
#include <vector>

#include "layout/draft.hpp"

namespace crossway::layout {
namespace {

constexpr double kRoomBehind = 1;
/// A lane that a vehicle starts on is at least this much longer than the vehicle.
constexpr double kSpareLength = 2;

double shortest_lane(const Site& site, LinkId link) {
  double length = kForever;
  for (const TrackId lane : site.links[link].lanes) length = std::min(length, site.tracks[lane].length());
  return length;
}

bool is_boundary(const Site& site, LinkId link) {
  return std::ranges::all_of(site.links[link].lanes, [&](TrackId lane) { return site.tracks[lane].entries.empty(); });
}

void measure_lead_ins(Site& site) {
  for (const Flow& flow : site.flows) {
    for (const Journey& journey : flow.journeys) {
      const LinkId link = journey.route.front();
      if (!is_boundary(site, link)) continue;
      const double body = site.types[journey.type].length;
      const bool is_placed = flow.departure.place == Departure::Place::Given;
      const double for_tail = is_placed ? body + kRoomBehind - flow.departure.position : 0;
      const double for_body = body + kSpareLength - shortest_lane(site, link);
      site.links[link].lead_in = std::max({site.links[link].lead_in, for_tail, for_body});
    }
  }
}

void extend(Track& lane, double lead_in) {
  std::vector<Vec3> points{lane.path.at(-lead_in)};
  points.append_range(lane.path.points());
  lane.path = Path(points);
  if (lane.opens_at > 0) lane.opens_at += lead_in;
}

/// One position serves all of a flow's journeys, so it takes the longest lead-in that still fits each of them.
template <class LinkOf>
double shifted(const Site& site, const Flow& flow, double position, LinkOf link_of) {
  double lead_in = 0;
  double room = kForever;
  for (const Journey& journey : flow.journeys) {
    lead_in = std::max(lead_in, site.links[link_of(journey)].lead_in);
    room = std::min(room, shortest_lane(site, link_of(journey)));
  }
  return std::max(position, std::min(position + lead_in, room));
}

void shift_positions(Site& site) {
  const auto lead_in_of = [&](TrackId lane) { return site.links[site.tracks[lane].link].lead_in; };
  for (BusStop& stop : site.bus_stops) {
    stop.from += lead_in_of(stop.lane);
    stop.to += lead_in_of(stop.lane);
  }
  for (Flow& flow : site.flows) {
    for (Stop& stop : flow.stops) stop.position += lead_in_of(stop.lane);
    Departure& departure = flow.departure;
    if (departure.place == Departure::Place::Given) {
      departure.position = shifted(site, flow, departure.position, [](const Journey& j) { return j.route.front(); });
    }
    if (auto& arrival = departure.arrival_position) {
      arrival = shifted(site, flow, *arrival, [](const Journey& j) { return j.route.back(); });
    }
  }
}

}  // namespace

void extend_boundaries(Site& site) {
  measure_lead_ins(site);
  for (const Link& link : site.links) {
    if (link.lead_in == 0) continue;
    for (const TrackId lane : link.lanes) extend(site.tracks[lane], link.lead_in);
  }
  shift_positions(site);
}

}  // namespace crossway::layout
