#pragma once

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
};

/// Every movement of a site, by junction. Those from one link are next to each other.
std::vector<Movement> list_movements(const Site& site);

/// The Highway Capacity Manual's grade, from A to F, for a mean delay in seconds.
char level_of_service(double delay, bool signalled);

}  // namespace crossway
