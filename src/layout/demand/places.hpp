#pragma once

// From the scenario's lane numbers and positions to the site's.

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "layout/draft.hpp"

namespace crossway::layout {

class Places {
 public:
  /// Adds the scenario's bus stops to the site.
  explicit Places(Draft& draft);

  /// Each is on the lane asked for or, if one of the classes may not use that, on the nearest to the kerb that all may.
  std::vector<Stop> stops_of(const scenario::Flow& flow, std::span<const VehicleClass> classes);
  Departure departure_of(const scenario::Flow& flow, std::span<const Journey> journeys);

 private:
  [[nodiscard]] TrackId lane_numbered(LinkId link, int number, const Source& source) const;
  [[nodiscard]] TrackId lane_for(LinkId link, TrackId wanted, std::span<const VehicleClass> classes) const;
  [[nodiscard]] TrackId lane_at(TrackId wanted, double position) const;
  [[nodiscard]] TrackId shortest_lane(LinkId link) const;
  [[nodiscard]] TrackId departure_lane(const scenario::Flow& flow, const Journey& journey) const;
  double position_on(TrackId lane, double position, const Source& source);
  Stop stop_of(const scenario::Stop& stop);

  Draft* draft_;
  std::unordered_map<std::string, std::size_t> bus_stops_;
  bool warned_of_position_ = false;
};

}  // namespace crossway::layout
