#include "layout/drape/landings.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace crossway::layout::drape {
namespace {

/// Paving is thick enough to hide this.
constexpr double kLeastStep = 0.08;

struct Meeting {
  Vec2 place;
  double half_width = 0;
  double step = 0;  ///< About how far apart in height the paths' edges would be.
};

Meeting meeting_at(const Site& site, const Terrain& terrain, const Waypoint& waypoint) {
  std::vector<WalkwayId> ways = waypoint.branches;
  ways.insert(ways.end(), {waypoint.next, waypoint.previous});
  std::erase_if(ways, [](WalkwayId id) { return !id; });
  Meeting meeting{.place = waypoint.position.xy()};
  double turn = 0;
  for (const WalkwayId way : ways) {
    meeting.half_width = std::max(meeting.half_width, site.walkways[way].width / 2);
    turn = std::max(turn, std::abs(cross(site.walkways[way].direction, site.walkways[ways.front()].direction)));
  }
  const auto rise = [&](Vec2 across) {
    return (terrain.height_at(meeting.place + across) - terrain.height_at(meeting.place - across)) / 2;
  };
  meeting.step = turn * norm({rise({meeting.half_width, 0}), rise({0, meeting.half_width})});
  return meeting;
}

}  // namespace

void add_landings(const Site& site, const Terrain& terrain, Earthworks& earthworks) {
  std::vector<Meeting> meetings;
  for (const Waypoint& waypoint : site.waypoints) {
    if (std::abs(waypoint.position.z) > kBridgeFrom) continue;
    if (const Meeting meeting = meeting_at(site, terrain, waypoint); meeting.step > kLeastStep) {
      meetings.push_back(meeting);
    }
  }
  std::ranges::stable_sort(meetings, std::greater<>(), &Meeting::step);
  for (const Meeting& meeting : meetings) earthworks.add_landing(meeting.place, meeting.half_width);
}

}  // namespace crossway::layout::drape
