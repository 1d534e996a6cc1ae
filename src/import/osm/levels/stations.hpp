#pragma once

// The roads' centre lines as rows of points a few metres apart, for which heights are found.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "core/span.hpp"
#include "import/osm/import.hpp"

namespace crossway::osm {

/// Where a way lies among others.
struct Layer {
  int number = 0;
  bool is_bridge = false;
  bool is_tunnel = false;

  /// A bridge or a tunnel with no `layer` is one off the ground.
  [[nodiscard]] int storey() const { return number != 0 ? number : int{is_bridge} - int{is_tunnel}; }
  /// The greater passes over the less.
  [[nodiscard]] int order() const { return (3 * storey()) + int{is_bridge} - int{is_tunnel}; }
  [[nodiscard]] bool is_sunk() const { return is_tunnel || storey() < 0; }
};

struct Station {
  Vec2 at;
  double along = 0;
  std::size_t line = 0;
  std::size_t place = 0;  ///< Among those that have a height. At either end of a line it is the junction's index.
  bool is_via = false;
  bool in_junction = false;  ///< Up to its road's `start`, or from its `end`.
};

/// A road, from the middle of one junction to that of the other.
struct Line {
  std::size_t first = 0;  ///< Stations.
  std::size_t last = 0;
  double half_width = 0;
  Layer layer;
  Span sloping;  ///< The rest of it is level with its junctions.
};

class Stations {
 public:
  static constexpr double kSpacing = 6;

  explicit Stations(const Import& import);

  [[nodiscard]] std::size_t size() const { return stations_.size(); }
  const Station& operator[](std::size_t i) const { return stations_[i]; }
  [[nodiscard]] const std::vector<Line>& lines() const { return lines_; }
  [[nodiscard]] const Line& line_of(std::size_t station) const { return lines_[stations_[station].line]; }
  [[nodiscard]] std::span<const Station> on(const Line& line) const {
    return std::span(stations_).subspan(line.first, line.last - line.first + 1);
  }
  [[nodiscard]] std::size_t places() const { return places_; }
  [[nodiscard]] bool is_dead_end(std::size_t junction) const { return arms_[junction].size() == 1; }

  /// The stations whose roads' edges are within `reach` of a point.
  [[nodiscard]] std::vector<std::size_t> near(Vec2 point, double reach) const;
  /// Where a segment crosses the stretch from a station to the next.
  [[nodiscard]] std::optional<Vec2> crossing(std::size_t station, Vec2 from, Vec2 to) const;

 private:
  void add_line(const scenario::Road& road, const Street& street, Station first, Station last);
  [[nodiscard]] double level_reach(std::size_t end, const scenario::Junction& junction) const;
  [[nodiscard]] bool touches_arm(std::size_t station, std::size_t end) const;

  std::vector<Station> stations_;
  std::vector<Line> lines_;                     ///< One for each of the scenario's roads.
  std::vector<std::vector<std::size_t>> arms_;  ///< The stations at each junction.
  std::size_t places_ = 0;
  double widest_ = 0;
  std::unordered_map<std::uint64_t, std::vector<std::size_t>> cells_;
};

}  // namespace crossway::osm
