#pragma once

// How drivers choose their way over a map. The import estimates its loads by the same rules that layout routes by.

#include <cstdint>
#include <functional>
#include <optional>
#include <queue>
#include <utility>
#include <vector>

#include "scenario/scenario.hpp"

namespace crossway::scenario {

/// One direction of a road, as the user of a graph numbers them.
using Direction = std::uint32_t;

/// From the end of one direction to the end of the next.
struct RouteStep {
  Direction to = 0;
  Permissions allowed;
  double seconds = 0;
  double toll = 0;  ///< Seconds that drivers would go out of their way to avoid it.
};

/// Everyone who may use one of the lanes.
Permissions allowed_on(const std::vector<Lane>& lanes);

/// Sets the cost of a step of some length, through a turn with this cosine. A road that layout made is null.
void price(RouteStep& step, const Road* from, const Road* to, double metres, double cosine);

/// Its places are the directions, and then copies of them for those who are part of the way along a banned sequence.
class RouteGraph {
 public:
  /// `steps` are those from each direction. `find` numbers the names in the junctions' `banned_turns`.
  RouteGraph(std::vector<std::vector<RouteStep>> steps, const Scenario& scenario,
             const std::function<std::optional<Direction>(const std::string&)>& find);

 private:
  friend class RouteSearch;
  std::vector<std::vector<RouteStep>> steps_;
  std::vector<Direction> directions_;  ///< Of each place.
};

/// Finds the best ways from one direction, nearest first, and only as far as it is asked to.
class RouteSearch {
 public:
  /// It takes the steps that any of `classes` may.
  RouteSearch(const RouteGraph& graph, Permissions classes);

  struct Reached {
    Direction direction = 0;
    double seconds = 0;  ///< From the end of the first direction, without tolls.
  };

  void start(Direction from);
  /// The nearest direction that it has not given yet, beginning with the start.
  std::optional<Reached> next();
  /// Both ends included. Empty if there is no way.
  std::vector<Direction> route(Direction from, Direction to);

 private:
  static constexpr std::uint32_t kNone = ~0U;
  struct Label {
    double cost = kForever;
    double seconds = 0;
    std::uint32_t previous = kNone;
    std::uint32_t arrival = kNone;  ///< Of a direction: the place at which it was first reached.
  };
  using Visit = std::pair<double, std::uint32_t>;

  const RouteGraph* graph_;
  Permissions classes_;
  Direction from_ = kNone;
  std::vector<Label> labels_;
  std::vector<std::uint32_t> touched_;
  std::priority_queue<Visit, std::vector<Visit>, std::greater<>> open_;
};

}  // namespace crossway::scenario
