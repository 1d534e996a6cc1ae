#include "layout/clearance/steps.hpp"
#include "site/lane_changes.hpp"
#include "site/routing.hpp"

namespace crossway::layout {
namespace {

ClassSet classes_on(const Site& site, TrackId track, SizeId size) {
  ClassSet classes;
  for (std::size_t i = 0; i < classes.size(); ++i) {
    classes[i] = site.clearance.passages[size][track].open && permits(site, track, static_cast<VehicleClass>(i));
  }
  return classes;
}

LaneTable table_of(const Site& site, const Link& link, SizeId size) {
  LaneTable table{.length = site.tracks[link.lanes.front()].length()};
  for (const TrackId id : link.lanes) {
    const Track& lane = site.tracks[id];
    table.lanes.push_back(classes_on(site, id, size));
    for (const TrackId other : link.lanes) {
      const auto any_lane = [](int /*lane*/) { return true; };
      table.change_costs.push_back(
          change_cost(site, link.lanes, lane.index, site.tracks[other].index, size, {.to = kForever}, any_lane));
    }
    for (const TrackId exit : lane.exits) {
      const Track& movement = site.tracks[exit];
      const Track& next = site.tracks[movement.to];
      if (!site.clearance.passages[size][exit].open) continue;
      table.exits.push_back({.movement = exit,
                             .to = movement.to,
                             .link = next.link,
                             .from_lane = lane.index,
                             .to_lane = next.index,
                             .cost = movement.role == Track::Role::Shortcut
                                         ? static_cast<float>(shortcut_cost(next.width, movement.length()))
                                         : 0,
                             .classes = classes_on(site, exit, size)});
    }
  }
  return table;
}

}  // namespace

void tabulate_lanes(Site& site) {
  for (const SizeId size : site.clearance.sizes.ids()) {
    Table<LinkId, LaneTable> tables;
    for (const Link& link : site.links) tables.add(table_of(site, link, size));
    site.clearance.lane_tables.add(std::move(tables));
  }
}

}  // namespace crossway::layout
