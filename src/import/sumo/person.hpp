#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "import/sumo/ground.hpp"
#include "import/sumo/schedule.hpp"

namespace crossway::sumo {

constexpr std::string_view kNoWayOnFoot = "people with no way on foot";

/// A place on an edge, as it is written.
struct Position {
  std::optional<double> metres;  ///< From the end if negative. The middle by default.
  bool is_random = false;
};

/// A place that a person starts at, passes or ends at.
struct Call {
  Spot spot;
  bool is_random = false;  ///< Anywhere on the spot's edge.
  double stay = 0;
  double until = -kForever;  ///< On the files' clock.
};

/// How fast one stage is walked, which leads to the calls from `first` to `last`.
struct Pace {
  std::size_t first = 0;
  std::size_t last = 0;
  std::optional<double> speed;
  std::optional<double> duration;
};

/// A <person> or <personFlow> as it is written.
struct Person {
  std::string id;
  Source source;
  Schedule schedule;
  Gait gait;
  std::optional<Position> start;
  std::vector<Call> calls;
  std::vector<Pace> paces;
  std::string_view skipped_as;  ///< The kind of person that it is counted as, if it is left out.
};

/// Adds a person who walks to the scenario, or counts them as skipped.
void add_walks(Person person, Ground& ground, const Context& context, Scenario& scenario);

}  // namespace crossway::sumo
