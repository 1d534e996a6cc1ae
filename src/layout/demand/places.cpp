#include "layout/demand/places.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include "scenario/names.hpp"

namespace crossway::layout {
namespace {

constexpr double kPositionTolerance = 1;

}  // namespace

Places::Places(Draft& draft) : draft_(&draft) {
  for (const scenario::BusStop& stop : draft.scenario->bus_stops) {
    if (!bus_stops_.emplace(stop.id, draft.site.bus_stops.size()).second) {
      throw InputError(stop.source, "there are two bus stops called " + in_quotes(stop.id), "rename one of them");
    }
    const LinkId link = draft.link_named(stop.road, stop.source);
    const TrackId lane = lane_for(link, lane_numbered(link, stop.lane, stop.source), {});
    const double from = position_on(lane, stop.from, stop.source);
    const double to = position_on(lane, stop.to, stop.source);
    draft.site.bus_stops.emplace_back(stop.id, lane_at(lane, std::max(from, to)), std::min(from, to),
                                      std::max(from, to));
  }
}

std::vector<Stop> Places::stops_of(const scenario::Flow& flow, std::span<const VehicleClass> classes) {
  std::vector<Stop> stops;
  for (const scenario::Stop& given : flow.stops) {
    Stop stop = stop_of(given);
    stop.lane = lane_for(draft_->site.tracks[stop.lane].link, stop.lane, classes);
    stop.position = std::min(stop.position, draft_->site.tracks[stop.lane].length());
    stops.push_back(stop);
  }
  return stops;
}

Departure Places::departure_of(const scenario::Flow& flow, std::span<const Journey> journeys) {
  const Departure& given = flow.departure;
  Departure departure = given;
  departure.lane = 0;
  departure.position = given.place == Departure::Place::Given ? kForever : 0;
  departure.arrival_position.reset();
  // One departure serves all of the flow's routes, so it has to fit each of them.
  for (const Journey& journey : journeys) {
    const TrackId lane = departure_lane(flow, journey);
    if (lane && (&journey == journeys.data() || departure.lane == draft_->site.tracks[lane].index)) {
      departure.lane = draft_->site.tracks[lane].index;
    } else if (given.lane_choice == Departure::LaneChoice::Given) {
      departure.lane_choice = Departure::LaneChoice::Best;
    }
    if (given.place == Departure::Place::Given) {
      const TrackId start = lane ? lane : shortest_lane(journey.route.front());
      departure.position = std::min(departure.position, position_on(start, given.position, flow.source));
    }
    if (given.arrival_position && !journey.follows_turning_shares) {
      const double end = position_on(shortest_lane(journey.route.back()), *given.arrival_position, flow.source);
      departure.arrival_position = std::min(departure.arrival_position.value_or(kForever), end);
    }
  }
  return departure;
}

TrackId Places::departure_lane(const scenario::Flow& flow, const Journey& journey) const {
  if (flow.departure.lane_choice != Departure::LaneChoice::Given) return {};
  const Site& site = draft_->site;
  const TrackId lane = lane_numbered(journey.route.front(), flow.departure.lane, flow.source);
  return lane && site.tracks[lane].allowed.allows(site.types[journey.type].vehicle_class) ? lane : TrackId{};
}

TrackId Places::lane_numbered(LinkId link, int number, const Source& source) const {
  const Draft::LinkOrigin& origin = draft_->link_origins[link];
  const std::vector<TrackId>& lanes = origin.road != nullptr ? origin.lanes : draft_->site.links[link].lanes;
  if (number >= 0 && std::cmp_less(number, lanes.size())) return lanes[static_cast<std::size_t>(number)];
  throw InputError(source,
                   "road " + in_quotes(draft_->site.links[link].name) + " has no lane " + std::to_string(number),
                   "its lanes are 0 to " + std::to_string(lanes.size() - 1) + ", counted from the kerb");
}

TrackId Places::lane_for(LinkId link, TrackId wanted, std::span<const VehicleClass> classes) const {
  const auto suits = [&](TrackId lane) {
    return std::ranges::all_of(classes, [&](VehicleClass c) { return draft_->site.tracks[lane].allowed.allows(c); });
  };
  if (wanted && suits(wanted)) return wanted;
  const std::vector<TrackId>& lanes = draft_->site.links[link].lanes;
  // The stop may lie before a bay has opened, so a lane that runs through comes first.
  auto found =
      std::ranges::find_if(lanes, [&](TrackId lane) { return suits(lane) && draft_->site.tracks[lane].opens_at == 0; });
  if (found == lanes.end()) found = std::ranges::find_if(lanes, suits);
  return found != lanes.end() ? *found : lanes.front();
}

/// Before a bay has opened, the lane beside it is at the kerb.
TrackId Places::lane_at(TrackId wanted, double position) const {
  const Track& lane = draft_->site.tracks[wanted];
  return position >= lane.opens_at ? wanted : lane_for(lane.link, {}, {});
}

TrackId Places::shortest_lane(LinkId link) const {
  const Site& site = draft_->site;
  return std::ranges::min(site.links[link].lanes, {}, [&](TrackId lane) { return site.tracks[lane].length(); });
}

double Places::position_on(TrackId lane, double position, const Source& source) {
  const Track& track = draft_->site.tracks[lane];
  const scenario::Road* road = draft_->link_origins[track.link].road;
  const double nominal = road != nullptr ? road->nominal_length.value_or(track.length()) : track.length();
  if (std::isfinite(position) && std::abs(position) > nominal + kPositionTolerance &&
      !std::exchange(warned_of_position_, true)) {
    draft_->site.warnings.push_back(scenario::describe_source(source) + ": a position lies beyond road " +
                                    in_quotes(draft_->site.links[track.link].name) + ", whose lanes are " +
                                    std::to_string(std::lround(nominal)) +
                                    " m long; it and any like it are moved to the road's end");
  }
  const double from_start = position < 0 ? nominal + position : position;
  return nominal > 0 ? std::clamp(from_start * (track.length() / nominal), 0.0, track.length()) : 0;
}

Stop Places::stop_of(const scenario::Stop& stop) {
  Stop placed{.duration = stop.duration, .until = stop.until};
  if (stop.bus_stop.empty()) {
    const LinkId link = draft_->link_named(stop.road, stop.source);
    placed.lane = lane_for(link, lane_numbered(link, stop.lane, stop.source), {});
    placed.position = position_on(placed.lane, stop.position.value_or(kForever), stop.source);
    placed.lane = lane_at(placed.lane, placed.position);
  } else {
    const BusStop& place =
        draft_->site.bus_stops[scenario::look_up(bus_stops_, stop.bus_stop, "bus stop", stop.source)];
    placed.lane = place.lane;
    placed.position = place.to;
  }
  return placed;
}

}  // namespace crossway::layout
