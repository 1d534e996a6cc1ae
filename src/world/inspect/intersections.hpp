#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "site/site.hpp"

namespace crossway {

using IntersectionId = Id<struct IntersectionTag>;

/// What a user calls a junction: one of the site's where streams meet or lights stand, or all those of a roundabout.
struct Intersection {
  enum class Control : std::uint8_t { Signal, Priority, Stop, Roundabout };

  std::string name;
  Vec3 centre;
  double radius = 0;
  Control control = Control::Priority;
  SignalId signal;
  std::vector<JunctionId> parts;
};

struct Intersections {
  explicit Intersections(const Site& site);

  Table<IntersectionId, Intersection> all;
  Table<JunctionId, IntersectionId> of;  ///< None where a road only ends, bends or changes its lanes.
};

}  // namespace crossway
