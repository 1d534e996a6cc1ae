#include "layout/demand/map_routes.hpp"

#include <algorithm>
#include <optional>
#include <string>

namespace crossway::layout {
namespace {

using scenario::Direction;
using scenario::RouteStep;

RouteStep step_by(const Draft& draft, const Track& movement) {
  const Track& from = draft.site.tracks[movement.from];
  const Track& to = draft.site.tracks[movement.to];
  RouteStep step{.to = to.link.index, .allowed = {from.allowed.bits & movement.allowed.bits & to.allowed.bits}};
  scenario::price(step, draft.link_origins[from.link].road, draft.link_origins[to.link].road,
                  movement.length() + to.length(), dot(from.path.direction_at(from.length()), to.path.direction_at(0)));
  return step;
}

std::vector<std::vector<RouteStep>> steps_of(const Draft& draft) {
  std::vector<std::vector<RouteStep>> steps(draft.site.links.size());
  for (const Track& lane : draft.site.tracks) {
    for (const TrackId exit : lane.exits) {
      const RouteStep step = step_by(draft, draft.site.tracks[exit]);
      std::vector<RouteStep>& known = steps[lane.link.index];
      const auto same = std::ranges::find(known, step.to, &RouteStep::to);
      if (same == known.end()) {
        known.push_back(step);
      } else {
        same->allowed.bits |= step.allowed.bits;
      }
    }
  }
  return steps;
}

}  // namespace

MapRoutes::MapRoutes(const Draft& draft)
    : graph_(steps_of(draft), *draft.scenario, [&](const std::string& name) -> std::optional<Direction> {
        const auto found = draft.links_by_name.find(name);
        if (found == draft.links_by_name.end()) return std::nullopt;
        return found->second.index;
      }) {}

std::vector<LinkId> MapRoutes::between(LinkId from, LinkId to, VehicleClass vehicle_class) {
  const Permissions classes =
      vehicle_class == VehicleClass::Unrestricted ? Permissions{} : Permissions{Permissions::bit(vehicle_class)};
  scenario::RouteSearch& search = searches_.try_emplace(vehicle_class, graph_, classes).first->second;
  const std::vector<Direction> route = search.route(from.index, to.index);
  return {route.begin(), route.end()};
}

}  // namespace crossway::layout
