#include "site/routing.hpp"

#include <algorithm>
#include <utility>

namespace crossway {
namespace {

// Drivers avoid giving way and turning round where another way is nearly as quick.
constexpr double kGiveWaySeconds = 1.5;
constexpr double kTurnRoundSeconds = 5;

using Visit = std::pair<double, LinkId>;

/// The tables of a search. A thread keeps them for its next, which resets only the rows that this one touched.
struct Labels {
  std::vector<double> seconds;
  std::vector<LinkId> previous;
  std::vector<LinkId> touched;
  std::vector<Visit> open;  ///< A heap, with the nearest on top.

  void reset(std::size_t links) {
    for (const LinkId link : touched) seconds[link.index] = kForever;
    touched.clear();
    open.clear();
    seconds.resize(std::max(links, seconds.size()), kForever);
    previous.resize(seconds.size());
  }

  void reach(LinkId link, LinkId from, double total) {
    touched.push_back(link);
    seconds[link.index] = total;
    previous[link.index] = from;
    open.emplace_back(total, link);
    std::ranges::push_heap(open, std::greater<>());
  }
};

}  // namespace

bool joins(const Site& site, LinkId from, LinkId to, VehicleClass vehicle_class) {
  return std::ranges::any_of(site.links[from].lanes, [&](TrackId lane) {
    return std::ranges::any_of(site.tracks[lane].exits, [&](TrackId exit) {
      return site.tracks[site.tracks[exit].to].link == to && permits(site, exit, vehicle_class);
    });
  });
}

std::vector<JunctionId> round_the_ring(const Site& site, JunctionId junction) {
  std::vector<JunctionId> parts{junction};
  for (std::size_t i = 0; i < parts.size(); ++i) {
    for (const LinkId id : site.junctions[parts[i]].outgoing) {
      const Link& link = site.links[id];
      if (link.in_roundabout && !std::ranges::contains(parts, link.to)) parts.push_back(link.to);
    }
  }
  return parts;
}

double seconds_through(const Site& site, const Track& movement) {
  const Track& lane = site.tracks[movement.to];
  return (movement.length() / movement.speed_limit) + (lane.length() / lane.speed_limit) +
         (!movement.signal && !movement.yields_to.empty() ? kGiveWaySeconds : 0) +
         (movement.turn == Turn::Back ? kTurnRoundSeconds : 0);
}

bool permits(const Site& site, TrackId track, VehicleClass vehicle_class) {
  const auto allows = [&](TrackId id) { return !id || site.tracks[id].allowed.allows(vehicle_class); };
  return allows(track) && allows(site.tracks[track].from) && allows(site.tracks[track].to);
}

std::vector<LinkId> quickest_route(const Site& site, LinkId from, LinkId to,
                                   const std::function<bool(TrackId)>& usable) {
  thread_local Labels labels;
  labels.reset(site.links.size());
  labels.reach(from, {}, 0);
  std::vector<Visit>& open = labels.open;
  while (!open.empty() && open.front().second != to) {
    const auto [so_far, link] = open.front();
    std::ranges::pop_heap(open, std::greater<>());
    open.pop_back();
    if (so_far > labels.seconds[link.index]) continue;
    for (const TrackId lane : site.links[link].lanes) {
      for (const TrackId exit : site.tracks[lane].exits) {
        const LinkId next = site.tracks[site.tracks[exit].to].link;
        const double total = so_far + seconds_through(site, site.tracks[exit]);
        if (total < labels.seconds[next.index] && usable(exit)) labels.reach(next, link, total);
      }
    }
  }
  std::vector<LinkId> route;
  if (open.empty()) return route;
  for (LinkId link = to; link; link = labels.previous[link.index]) route.push_back(link);
  std::ranges::reverse(route);
  return route;
}

}  // namespace crossway
