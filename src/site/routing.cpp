#include "site/routing.hpp"

#include <algorithm>
#include <queue>
#include <utility>

namespace crossway {
namespace {

// Drivers avoid giving way and turning round where another way is nearly as quick.
constexpr double kGiveWaySeconds = 1.5;
constexpr double kTurnRoundSeconds = 5;

double seconds_through(const Site& site, const Track& movement) {
  const Track& lane = site.tracks[movement.to];
  return (movement.length() / movement.speed_limit) + (lane.length() / lane.speed_limit) +
         (!movement.signal && !movement.yields_to.empty() ? kGiveWaySeconds : 0) +
         (movement.turn == Turn::Back ? kTurnRoundSeconds : 0);
}

}  // namespace

bool permits(const Site& site, TrackId track, VehicleClass vehicle_class) {
  const auto allows = [&](TrackId id) { return !id || site.tracks[id].allowed.allows(vehicle_class); };
  return allows(track) && allows(site.tracks[track].from) && allows(site.tracks[track].to);
}

std::vector<LinkId> quickest_route(const Site& site, LinkId from, LinkId to,
                                   const std::function<bool(TrackId)>& usable) {
  Table<LinkId, double> seconds(site.links.size(), kForever);
  Table<LinkId, LinkId> previous(site.links.size());
  using Visit = std::pair<double, LinkId>;
  std::priority_queue<Visit, std::vector<Visit>, std::greater<>> open;
  seconds[from] = 0;
  open.emplace(0, from);
  while (!open.empty() && open.top().second != to) {
    const auto [so_far, link] = open.top();
    open.pop();
    if (so_far > seconds[link]) continue;
    for (const TrackId lane : site.links[link].lanes) {
      for (const TrackId exit : site.tracks[lane].exits) {
        const LinkId next = site.tracks[site.tracks[exit].to].link;
        const double total = so_far + seconds_through(site, site.tracks[exit]);
        if (total >= seconds[next] || !usable(exit)) continue;
        seconds[next] = total;
        previous[next] = link;
        open.emplace(total, next);
      }
    }
  }
  std::vector<LinkId> route;
  if (open.empty()) return route;
  for (LinkId link = to; link; link = previous[link]) route.push_back(link);
  std::ranges::reverse(route);
  return route;
}

}  // namespace crossway
