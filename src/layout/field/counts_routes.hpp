#pragma once

#include <set>
#include <span>
#include <vector>

#include "layout/field/counts.hpp"

namespace crossway::layout {

/// Where counted vehicles start and end: far enough from their junction to queue and to clear it, and never so far
/// that they pass another that was counted.
class CountedRoutes {
 public:
  CountedRoutes(const Site& site, std::span<const CountedJunction> junctions);

  /// Empty if the class may not make that turn.
  [[nodiscard]] std::vector<LinkId> through(const Leg& leg, const LegExit& exit, VehicleClass vehicle_class) const;
  /// Whether it leads from one counted junction straight to another.
  [[nodiscard]] bool is_shared(LinkId link) const;
  /// On a shared link, one junction's vehicles leave before the next one's start.
  [[nodiscard]] Departure departure_for(std::span<const Journey> journeys) const;

 private:
  [[nodiscard]] std::vector<LinkId> up_to(LinkId approach, VehicleClass vehicle_class) const;
  /// The movement into a link, or out of it, that carries its road on. None if traffic would be held up there.
  [[nodiscard]] TrackId way_on(LinkId link, bool is_upstream, double covered, VehicleClass vehicle_class) const;
  [[nodiscard]] double length_of(LinkId link) const;

  const Site* site_;
  std::set<JunctionId> counted_;
  std::set<LinkId> feeders_;  ///< Those that counted cars come in on.
};

}  // namespace crossway::layout
