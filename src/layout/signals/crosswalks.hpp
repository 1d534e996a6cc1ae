#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "site/site.hpp"

namespace crossway::layout {

/// A crosswalk of a junction, as its signal sees it.
struct SignalledCrosswalk {
  std::size_t index = 0;           ///< Among the junction's.
  std::vector<std::string> names;  ///< Its own, and those of the roads that it crosses.
  std::vector<TrackId> head_on;    ///< The movements that go straight over it, or that start behind it.
  std::vector<TrackId> turning;    ///< Those that turn into it.
  double flashing = 0;             ///< The time that it takes to cross.

  /// In words, for messages.
  [[nodiscard]] std::string describe() const;
};

SignalledCrosswalk survey_crosswalk(const Site& site, JunctionId junction, std::size_t index, double walk_speed);

}  // namespace crossway::layout
