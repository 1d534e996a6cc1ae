#include "import/sumo/trips.hpp"

#include <algorithm>

#include "import/sumo/paths.hpp"
#include "import/sumo/routes.hpp"

namespace crossway::sumo {

Trips::Trips(const Context& context) : context_(context) {
  for (const EdgeId id : context.network->edges.ids()) {
    const Edge& edge = context.network->edges[id];
    if (edge.function != Edge::Function::Normal) continue;
    junctions_[edge.from].sources.push_back(id);
    junctions_[edge.to].sinks.push_back(id);
  }
}

bool Trips::open(const xml::Element& element) {
  const std::string_view name = element.name();
  if (name == "taz") {
    const auto edges = read_edges(element, "edges", context_).value_or(std::vector<EdgeId>{});
    open_zone_ = &define(zones_, element, {.sources = edges, .sinks = edges});
    return true;
  }
  if (open_zone_ == nullptr || (name != "tazSource" && name != "tazSink")) return false;
  const EdgeId edge = context_.network->edge_named(element.required("id"), element);
  (name == "tazSource" ? open_zone_->sources : open_zone_->sinks).push_back(edge);
  return true;
}

const Trips::Zone& Trips::zone_at(const xml::Element& vehicle, const std::string& end) const {
  static const Zone kNowhere;
  if (const auto junction = vehicle.text(end + "Junction")) return look_up(junctions_, *junction, "junction", vehicle);
  if (const auto zone = vehicle.text(end + "Taz")) {
    return look_up(!zones_.contains(*zone) && junctions_.contains(*zone) ? junctions_ : zones_, *zone, "taz", vehicle);
  }
  if (vehicle.has(end + "XY") || vehicle.has(end + "LonLat")) {
    vehicle.fail("is placed by coordinates", "turn such trips into routes with duarouter");
  }
  return kNowhere;
}

std::optional<Trip> Trips::read(const xml::Element& vehicle) const {
  const auto from = read_edges(vehicle, "from", context_);
  const auto via = read_edges(vehicle, "via", context_);
  const auto to = read_edges(vehicle, "to", context_);
  if (!from || !via || !to) return std::nullopt;
  if (from->size() > 1) vehicle.reject("from", "one edge");
  if (to->size() > 1) vehicle.reject("to", "one edge");
  if (vehicle.has("viaJunctions")) context_.skipped->add("viaJunctions");
  return Trip{.sources = from->empty() ? zone_at(vehicle, "from").sources : *from,
              .via = *via,
              .targets = to->empty() ? zone_at(vehicle, "to").sinks : *to};
}

std::vector<EdgeId> Trips::waypoints(const Trip& trip, std::span<const Stop> stops, VehicleClass vehicle_class) const {
  std::vector<EdgeId> edges = trip.via;
  for (const Stop& stop : stops) {
    if (trip.via.empty() && stop.edge) edges.push_back(stop.edge);
  }
  if (trip.targets.size() == 1) edges.push_back(trip.targets.front());
  if (trip.sources.size() == 1) edges.insert(edges.begin(), trip.sources.front());
  if (trip.sources.size() > 1) {
    const auto next = edges.empty() ? std::span(trip.targets) : std::span<const EdgeId>(edges).first(1);
    edges.insert(edges.begin(), quickest_ends(*context_.network, trip.sources, next, vehicle_class).from);
    if (!edges.front()) return {};
  }
  if (trip.targets.size() > 1 && !edges.empty()) {
    edges.push_back(quickest_ends(*context_.network, std::span(edges).last(1), trip.targets, vehicle_class).to);
    if (!edges.back()) return {};
  }
  edges.erase(std::ranges::unique(edges).begin(), edges.end());
  return edges;
}

}  // namespace crossway::sumo
