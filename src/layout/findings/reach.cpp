#include <algorithm>
#include <format>

#include "layout/findings/review.hpp"
#include "scenario/names.hpp"
#include "site/routing.hpp"

namespace crossway::layout {
namespace {

bool has_other(const std::vector<LinkId>& links, LinkId own) {
  return std::ranges::any_of(links, [&](LinkId link) { return link != own; });
}

/// One road ends there, or several where a map was cut off, none of which leads to another.
bool is_edge(const Junction& junction) {
  const bool is_one_road = junction.incoming.size() + junction.outgoing.size() == 1;
  return junction.movements.empty() && (is_one_road || (!junction.incoming.empty() && !junction.outgoing.empty()));
}

/// Roads that only lead away from each other are no entrances, unless a flow makes them so.
bool is_entrance(const Site& site, const Link& link) {
  const Junction& start = site.junctions[link.from];
  return is_edge(start) || (start.outgoing.size() == 1 && !has_other(start.incoming, link.opposite));
}

/// Maps have many tracks and cycle paths that lead nowhere.
bool is_for_cars(const Site& site, const Link& link) {
  return std::ranges::any_of(link.lanes, [&](TrackId lane) { return permits(site, lane, VehicleClass::Car); });
}

bool is_exit(const Site& site, const Link& link) {
  const Junction& end = site.junctions[link.to];
  return is_edge(end) || !has_other(end.outgoing, link.opposite);
}

std::vector<LinkId> links_after(const Site& site, const Link& link) {
  std::vector<LinkId> after;
  for (const TrackId lane : link.lanes) {
    for (const TrackId exit : site.tracks[lane].exits) {
      if (permits(site, exit, VehicleClass::Unrestricted)) after.push_back(site.tracks[site.tracks[exit].to].link);
    }
  }
  return after;
}

/// From the edges of the site, and from wherever a flow starts.
std::vector<bool> reached_links(const Site& site) {
  std::vector<LinkId> open;
  for (const LinkId id : site.links.ids()) {
    if (is_entrance(site, site.links[id])) open.push_back(id);
  }
  for (const Flow& flow : site.flows) {
    for (const Journey& journey : flow.journeys) open.push_back(journey.route.front());
  }
  std::vector<bool> reached(site.links.size());
  while (!open.empty()) {
    const LinkId link = open.back();
    open.pop_back();
    if (reached[link.index]) continue;
    reached[link.index] = true;
    open.append_range(links_after(site, site.links[link]));
  }
  return reached;
}

}  // namespace

Warnings find_unreachable_exits(const Site& site) {
  const std::vector<bool> reached = reached_links(site);
  Warnings found;
  for (const LinkId id : site.links.ids()) {
    const Link& link = site.links[id];
    if (reached[id.index] || !is_for_cars(site, link) || !is_exit(site, link)) continue;
    found.push_back(std::format(
        "the exit by road {} cannot be reached: no traffic can get to its start at {}. Allow a turn into it",
        in_quotes(link.name), describe_place(site.tracks[link.lanes.front()].path.at(0).xy())));
  }
  return found;
}

Warnings find_roads_with_no_way_on(const Site& site) {
  Warnings found;
  for (const Link& link : site.links) {
    const Junction& junction = site.junctions[link.to];
    if (is_edge(junction) || !is_for_cars(site, link) || !links_after(site, link).empty()) continue;
    found.push_back(std::format(
        "road {} has no way on at junction {}, so its vehicles leave the site at {}. Allow a turn out of it",
        in_quotes(link.name), in_quotes(junction.name),
        describe_place(site.tracks[link.lanes.front()].path.points().back().xy())));
  }
  return found;
}

}  // namespace crossway::layout
