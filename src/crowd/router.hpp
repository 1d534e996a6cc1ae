#pragma once

#include <cstdint>
#include <map>
#include <tuple>
#include <vector>

#include "crowd/ground.hpp"

namespace crossway::crowd {

/// Shortest routes on foot, with a cost for each crossing.
class Router {
 public:
  Router(const Site& site, const Ground& ground);

  /// From the leg that holds `from` to the leg that holds `to`. Empty if there is no way.
  const std::vector<Leg>& route(const WalkPlace& from, const WalkPlace& to);

 private:
  struct Visit {
    std::uint32_t search = 0;
    double cost = 0;
    Leg by;  ///< The leg that ends here.
    bool first = false;
  };

  std::vector<Leg> search(const WalkPlace& from, const WalkPlace& to);
  /// Between two distances along a walkway.
  [[nodiscard]] double cost(WalkwayId id, double from, double to) const;
  void reach(Leg by, double cost, bool first, Vec2 goal);
  [[nodiscard]] std::vector<Leg> trace(Leg last) const;

  const Site* site_;
  const Ground* ground_;
  std::map<std::tuple<WalkwayId, double, WalkwayId, double>, std::vector<Leg>> known_;
  Table<WaypointId, Visit> visits_;
  std::vector<std::tuple<double, double, WaypointId>> frontier_;  ///< A heap of estimate, cost and waypoint.
  std::uint32_t searches_ = 0;
};

inline WaypointId start_of(const Site& site, Leg leg) {
  return leg.backward ? site.walkways[leg.walkway].to : site.walkways[leg.walkway].from;
}
inline WaypointId end_of(const Site& site, Leg leg) { return start_of(site, leg.reversed()); }
inline Leg leaving(const Site& site, WaypointId waypoint, WalkwayId walkway) {
  return {walkway, site.walkways[walkway].from != waypoint};
}
void for_each_leg_from(const Site& site, WaypointId id, auto visit) {
  const Waypoint& waypoint = site.waypoints[id];
  for (const WalkwayId walkway : {waypoint.next, waypoint.previous}) {
    if (walkway) visit(leaving(site, id, walkway));
  }
  for (const WalkwayId walkway : waypoint.branches) visit(leaving(site, id, walkway));
}
inline Vec2 position_of(const Site& site, const WalkPlace& place) {
  const Walkway& walkway = site.walkways[place.walkway];
  return site.waypoints[walkway.from].position.xy() + (walkway.direction * place.along);
}

}  // namespace crossway::crowd
