#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "core/random.hpp"
#include "layout/demand/link_graph.hpp"
#include "layout/demand/map_routes.hpp"
#include "layout/demand/quickest_routes.hpp"
#include "layout/draft.hpp"
#include "site/routing.hpp"

namespace crossway::layout {

/// Turns the roads that a flow names into links that each join the next. Refuses by name a route that cannot be driven.
class Router {
 public:
  explicit Router(const Draft& draft) : draft_(&draft) {
    if (draft.scenario->from_map) map_routes_.emplace(draft);
  }

  /// Notes a route that will be asked for. Whatever is wrong with it is left for `route` to tell.
  void expect(const scenario::RouteShare& given, VehicleClass vehicle_class);
  /// Finds the expected routes, which is much quicker together than one by one.
  void find_expected();

  std::vector<LinkId> route(const scenario::Flow& flow, const scenario::RouteShare& given, std::span<const Stop> stops,
                            VehicleClass vehicle_class);

 private:
  enum class Detour : std::uint8_t { Anywhere, RoundARoundabout };
  struct Leg {
    LinkId from;
    LinkId to;
    VehicleClass vehicle_class{};
    Detour detour{};
    bool operator==(const Leg&) const = default;
  };
  struct LegHash {
    std::size_t operator()(const Leg& leg) const {
      return scramble((std::uint64_t{leg.from.index} << 32U) | leg.to.index);
    }
  };

  const LinkGraph& graph_of(VehicleClass vehicle_class);
  [[nodiscard]] LinkId link_after(LinkId before, const std::string& road, const LinkGraph& graph,
                                  const Source& source) const;

  [[nodiscard]] std::vector<LinkId> waypoints(const scenario::Flow& flow, const scenario::RouteShare& given,
                                              std::span<const Stop> stops, const LinkGraph& graph) const;
  const std::vector<LinkId>& path(const Leg& leg);
  [[noreturn]] void refuse(const scenario::Flow& flow, const Leg& leg);

  const Draft* draft_;
  std::map<VehicleClass, LinkGraph> graphs_;
  std::map<VehicleClass, std::vector<Ends>> expected_;
  std::unordered_map<Leg, std::vector<LinkId>, LegHash> paths_;
  std::optional<MapRoutes> map_routes_;
};

}  // namespace crossway::layout
