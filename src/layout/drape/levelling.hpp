#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/vocabulary.hpp"

namespace crossway::layout::drape {

/// Finds heights for the nodes of a graph that are near the ground, smooth, and never further apart than its edges
/// allow. It takes time in proportion to n log n.
class Levelling {
 public:
  /// A bridge or a tunnel runs straight between its ends, as long as that is over or under the ground.
  enum class Rest : std::uint8_t { On, Over, Under };

  struct Edge {
    std::size_t to = 0;
    double rise = 0;    ///< The most by which `to` may be higher. Not negative.
    double fall = 0;    ///< Or lower.
    double weight = 0;  ///< With which each end is smoothed towards the other.
  };

  std::size_t add(double ground, Rest rest, double least = -kForever);
  void join(std::size_t from, const Edge& edge);
  [[nodiscard]] std::vector<double> solve() const;
  /// The nodes that rest on the ground come first, and none is below its `least`. Bridges and tunnels take what freedom
  /// is left, so that one far under a hill does not draw the streets up after it.
  [[nodiscard]] std::vector<double> solve_ground_first() const;

 private:
  struct Node {
    double ground = 0;
    Rest rest = Rest::On;
    double least = -kForever;
    std::vector<Edge> edges;
  };

  [[nodiscard]] double mean_round(std::size_t node, const std::vector<double>& heights) const;
  [[nodiscard]] std::vector<double> wishes(std::vector<double> heights) const;
  [[nodiscard]] std::vector<double> pressed_up(std::vector<double> heights) const;
  [[nodiscard]] std::vector<double> nearest_to(const std::vector<double>& wished) const;
  [[nodiscard]] std::vector<double> pressed_down(std::vector<double> heights, double Edge::* limit) const;
  void smooth(std::vector<double>& heights) const;

  std::vector<Node> nodes_;
};

}  // namespace crossway::layout::drape
