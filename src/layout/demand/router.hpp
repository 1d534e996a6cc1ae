#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "layout/demand/map_routes.hpp"
#include "layout/draft.hpp"

namespace crossway::layout {

/// Whether a class may pass straight from one link to another.
bool joins(const Site& site, LinkId from, LinkId to, VehicleClass vehicle_class);

/// Turns the roads that a flow names into links that each join the next. Refuses by name a route that cannot be driven.
class Router {
 public:
  explicit Router(const Draft& draft) : draft_(&draft) {
    if (draft.scenario->from_map) map_routes_.emplace(draft);
  }

  std::vector<LinkId> route(const scenario::Flow& flow, const scenario::RouteShare& given, std::span<const Stop> stops,
                            VehicleClass vehicle_class);

 private:
  enum class Detour : std::uint8_t { Anywhere, RoundARoundabout };
  struct Leg {
    LinkId from;
    LinkId to;
    VehicleClass vehicle_class{};
    Detour detour{};
    auto operator<=>(const Leg&) const = default;
  };

  [[nodiscard]] std::vector<LinkId> waypoints(const scenario::Flow& flow, const scenario::RouteShare& given,
                                              std::span<const Stop> stops) const;
  const std::vector<LinkId>& path(const Leg& leg);
  [[noreturn]] void refuse(const scenario::Flow& flow, const Leg& leg);

  const Draft* draft_;
  std::map<Leg, std::vector<LinkId>> paths_;
  std::optional<MapRoutes> map_routes_;
};

}  // namespace crossway::layout
