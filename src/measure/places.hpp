#pragma once

#include <string>
#include <vector>

#include "measure/results.hpp"
#include "world/inspect/intersections.hpp"

namespace crossway {

using PlaceId = Id<struct PlaceTag>;

/// What one row of the results is about.
struct Place {
  using Level = ResultRow::Level;

  Level level = Level::Site;
  PlaceId parent;  ///< Always an earlier one.
  IntersectionId at;
  std::string name;
  bool signalled = false;
  LinkId from;  ///< Of an approach or a movement.
  LinkId to;
  Turn turn = Turn::Straight;
  std::vector<TrackId> tracks;  ///< Those of a movement that start at its stop line.
  CrossingId crossing;
};

/// The rows of a site's results, in their order, and which of them a vehicle or a walker counts towards.
class Places {
 public:
  explicit Places(const Site& site);

  Intersections intersections;
  Table<PlaceId, Place> all;
  Table<IntersectionId, PlaceId> of_junction;
  Table<CrossingId, PlaceId> of_crossing;

  /// None unless the link leads into an intersection.
  [[nodiscard]] PlaceId approach(LinkId link) const { return links_[link].approach; }
  [[nodiscard]] bool is_ring(LinkId link) const { return links_[link].is_ring; }
  /// Everything that belongs to it, down to movements. They are next to each other.
  [[nodiscard]] std::vector<PlaceId> within(PlaceId place) const;

  /// Follows a vehicle from one link to the next, and gives the movement that this completes, if any.
  /// `came_by` is kept for it between calls: the link by which it entered the roundabout that it is on.
  [[nodiscard]] PlaceId follow(LinkId from, LinkId to, LinkId& came_by) const {
    if (!is_ring(from)) came_by = from;
    if (!came_by) return {};
    const Arm& arm = links_[came_by];
    for (std::uint32_t i = 1; i <= arm.movements; ++i) {
      if (exits_[arm.approach.index + i] == to) return PlaceId(arm.approach.index + i);
    }
    return {};
  }

 private:
  struct Arm {
    PlaceId approach;
    std::uint32_t movements = 0;
    bool is_ring = false;
  };

  void add_approaches(const Site& site, IntersectionId id);
  void add_crosswalks(const Site& site, const std::vector<CrossingId>& crossings, PlaceId parent);

  Table<LinkId, Arm> links_;
  std::vector<LinkId> exits_;  ///< Each place's `to`, packed for speed.
};

}  // namespace crossway
