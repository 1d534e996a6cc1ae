#pragma once

#include <span>
#include <string>
#include <vector>

#include "site/site.hpp"

namespace crossway {

/// A way through a junction from one link to another, over however many lanes.
struct Movement {
  JunctionId junction;
  LinkId from;
  LinkId to;
  std::string name;  ///< "NBL" is the left turn of northbound traffic. Unique in its junction.
  bool signalled = false;
  std::vector<TrackId> tracks;
  Turn turn = Turn::Straight;
};

/// Every movement of a site, by junction. Those from one link are next to each other.
std::vector<Movement> list_movements(const Site& site);

std::vector<Movement> movements_at(const Site& site, JunctionId junction);
/// From each entry of a roundabout to each exit. Their tracks are those that start at the entry.
std::vector<Movement> movements_round(const Site& site, std::span<const JunctionId> parts, Vec2 centre);

bool carries_motors(const Site& site, const Track& lane);

/// The GEH statistic of two counts that were taken over `seconds`, as hourly rates.
double geh_of(double requested, double served, double seconds);

/// The Highway Capacity Manual's grade, from A to F, for a mean delay in seconds.
char level_of_service(double delay, bool signalled);

}  // namespace crossway
