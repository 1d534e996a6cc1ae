#pragma once

#include <optional>
#include <span>
#include <vector>

#include "import/sumo/context.hpp"
#include "import/sumo/stops.hpp"

namespace crossway::sumo {

/// Where a trip is asked to go. A junction or a zone gives a choice of edges at its end.
struct Trip {
  std::vector<EdgeId> sources;
  std::vector<EdgeId> via;
  std::vector<EdgeId> targets;
};

/// The <taz> zones so far, and the trips between edges, junctions and zones.
class Trips {
 public:
  explicit Trips(const Context& context);

  /// Takes a <taz> or what is inside one, and returns whether it did.
  bool open(const xml::Element& element);

  [[nodiscard]] bool has_zones() const { return !zones_.empty(); }
  /// Nothing if it names an unknown edge and the configuration ignores route errors.
  [[nodiscard]] std::optional<Trip> read(const xml::Element& vehicle) const;
  /// The first edge, those to pass and the last. Empty if a choice of ends has no way between them.
  [[nodiscard]] std::vector<EdgeId> waypoints(const Trip& trip, std::span<const Stop> stops,
                                              VehicleClass vehicle_class) const;

 private:
  struct Zone {
    std::vector<EdgeId> sources;
    std::vector<EdgeId> sinks;
  };

  [[nodiscard]] const Zone& zone_at(const xml::Element& vehicle, const std::string& end) const;

  Context context_;
  ByName<Zone> junctions_;
  ByName<Zone> zones_;
  Zone* open_zone_ = nullptr;
};

}  // namespace crossway::sumo
