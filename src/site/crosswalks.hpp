#pragma once

#include <vector>

#include "site/site.hpp"

namespace crossway {

/// Those of the junctions, and then those of the roads.
inline std::vector<const Crosswalk*> crosswalks_of(const Site& site) {
  std::vector<const Crosswalk*> all;
  for (const Junction& junction : site.junctions) {
    for (const Crosswalk& crosswalk : junction.crosswalks) all.push_back(&crosswalk);
  }
  for (const Crosswalk& crosswalk : site.road_crosswalks) all.push_back(&crosswalk);
  return all;
}

}  // namespace crossway
