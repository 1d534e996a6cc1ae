#include <algorithm>
#include <utility>

#include "layout/roads/movement_paths.hpp"
#include "layout/roads/passes.hpp"
#include "layout/roads/shapes.hpp"

namespace crossway::layout::roads {
namespace {

TrackId add_movement(Site& site, const Connection& connection, Path path) {
  const Track& from = site.tracks[connection.from];
  const Track& to = site.tracks[connection.to];
  const JunctionId junction = site.links[from.link].to;
  const auto repeats =
      std::ranges::count_if(from.exits, [&](TrackId exit) { return site.tracks[exit].to == connection.to; });
  const TrackId id =
      site.tracks.add({.name = from.name + ">" + to.name + (repeats == 0 ? "" : "#" + std::to_string(repeats + 1)),
                       .role = Track::Role::Movement,
                       .path = std::move(path),
                       .width = std::min(from.width, to.width),
                       .speed_limit = std::min(from.speed_limit, to.speed_limit),
                       .allowed = {from.allowed.bits & to.allowed.bits},
                       .junction = junction,
                       .from = connection.from,
                       .to = connection.to,
                       .turn = connection.turn});
  site.tracks[connection.from].exits.push_back(id);
  site.tracks[connection.to].entries.push_back(id);
  site.junctions[junction].movements.push_back(id);
  return id;
}

void work_out_movements(Plan& plan, JunctionId junction) {
  Site& site = plan.site();
  const auto add_all = [&](const std::vector<Connection>& connections) {
    for (const Connection& connection : connections) {
      plan.unruled.push_back(add_movement(site, connection, movement_path(plan, connection, connections)));
    }
  };
  for (const LinkId link : site.junctions[junction].incoming) add_all(assign_lanes(plan, link));
  if (!plan.from_map()) return;
  for (const LinkId exit : site.junctions[junction].outgoing) {
    const auto is_shut = [&](TrackId lane) { return site.tracks[lane].entries.empty(); };
    if (std::ranges::all_of(site.links[exit].lanes, is_shut)) add_all(ways_into(plan, exit));
  }
}

/// The lane at one end of a movement, or none if it is a footway.
TrackId find_lane(const Plan& plan, JunctionId junction, const scenario::Movement& movement, bool arriving) {
  const std::string& road = arriving ? movement.from_road : movement.to_road;
  const int number = arriving ? movement.from_lane : movement.to_lane;
  const auto found = plan.ways_by_name.find(road);
  const LinkId link =
      found == plan.ways_by_name.end() ? plan.draft->link_named(road, movement.source) : found->second->link;
  if (!link) return {};
  const std::vector<TrackId>& lanes = plan.draft->link_origins[link].lanes;
  if (number < 0 || number >= std::ssize(lanes)) {
    throw InputError(movement.source, "road " + in_quotes(road) + " has no lane " + std::to_string(number),
                     "count its lanes from the kerb, from 0 to " + std::to_string(lanes.size() - 1));
  }
  if ((arriving ? plan.site().links[link].to : plan.site().links[link].from) != junction) {
    throw InputError(movement.source,
                     "road " + in_quotes(road) + (arriving ? " does not end at " : " does not start at ") +
                         in_quotes(plan.site().junctions[junction].name),
                     "lead each movement from a road into its junction to a road out of it");
  }
  const TrackId lane = lanes[static_cast<std::size_t>(number)];
  if (!arriving && lane && plan.site().tracks[lane].opens_at > 0) {
    throw InputError(movement.source, "a movement leads into turn bay " + in_quotes(plan.site().tracks[lane].name),
                     "lead it into a lane that runs the road's whole length");
  }
  return lane;
}

/// Has no lanes if no vehicle could make the movement.
Connection find_connection(const Plan& plan, JunctionId junction, const scenario::Movement& movement) {
  const TrackId from = find_lane(plan, junction, movement, true);
  const TrackId to = find_lane(plan, junction, movement, false);
  if (!from || !to || !movement.allowed.any()) return {};
  if (movement.turn) return {.from = from, .to = to, .turn = *movement.turn};
  const Approach approach = survey_approach(plan, plan.site().tracks[from].link);
  return {.from = from,
          .to = to,
          .turn = std::ranges::find(approach.exits, plan.site().tracks[to].link, &Exit::link)->turn};
}

TrackId add_described(Plan& plan, const scenario::Movement& movement, const Connection& connection,
                      std::span<const Connection> siblings) {
  Site& site = plan.site();
  Path path = movement.shape.empty() ? movement_path(plan, connection, siblings)
                                     : fitted_movement(end_of(site.tracks[connection.from].path),
                                                       start_of(site.tracks[connection.to].path), movement.shape);
  const TrackId id = add_movement(site, connection, std::move(path));
  Track& track = site.tracks[id];
  track.speed_limit = movement.speed_limit.value_or(track.speed_limit);
  track.allowed.bits &= movement.allowed.bits;
  track.must_stop = movement.must_stop;
  if (!movement.signal.empty()) plan.draft->signalled_movements.push_back({.track = id, .movement = &movement});
  if (!movement.yields_to) plan.unruled.push_back(id);
  return id;
}

void copy_yields(Site& site, const scenario::Movement& movement, TrackId id, std::span<const TrackId> tracks) {
  if (!movement.yields_to) return;
  for (const int index : *movement.yields_to) {
    if (index < 0 || index >= std::ssize(tracks)) {
      throw InputError(movement.source,
                       "movement " + in_quotes(site.tracks[id].name) + " gives way to movement " +
                           std::to_string(index) + ", which its junction does not have",
                       "count the junction's movements from 0 to " + std::to_string(tracks.size() - 1));
    }
    const TrackId other = tracks[static_cast<std::size_t>(index)];
    if (other && other != id) site.tracks[id].yields_to.push_back(other);
  }
}

void copy_movements(Plan& plan, JunctionId junction, std::span<const scenario::Movement> movements) {
  std::vector<Connection> connections;
  for (const scenario::Movement& movement : movements) connections.push_back(find_connection(plan, junction, movement));
  std::vector<Connection> usable = connections;
  std::erase_if(usable, [](const Connection& connection) { return !connection.from; });
  for (const Connection& connection : usable) {
    part_lanes(plan.site().tracks[connection.from].path, plan.site().tracks[connection.to].path);
  }
  std::vector<TrackId> tracks(movements.size());
  for (std::size_t i = 0; i < movements.size(); ++i) {
    if (connections[i].from) tracks[i] = add_described(plan, movements[i], connections[i], usable);
  }
  for (std::size_t i = 0; i < movements.size(); ++i) {
    if (tracks[i]) copy_yields(plan.site(), movements[i], tracks[i], tracks);
  }
}

}  // namespace

void connect_lanes(Plan& plan) {
  for (const JunctionId junction : plan.nodes.ids()) {
    if (const auto& described = plan.nodes[junction].described->movements) {
      copy_movements(plan, junction, *described);
    } else {
      work_out_movements(plan, junction);
    }
  }
}

}  // namespace crossway::layout::roads
