#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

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

  std::size_t add(double ground, Rest rest);
  void join(std::size_t from, const Edge& edge);
  [[nodiscard]] std::vector<double> solve() const;

 private:
  struct Node {
    double ground = 0;
    Rest rest = Rest::On;
    std::vector<Edge> edges;
  };

  [[nodiscard]] double mean_round(std::size_t node, const std::vector<double>& heights) const;
  [[nodiscard]] std::vector<double> wishes() const;
  [[nodiscard]] std::vector<double> pressed_down(std::vector<double> heights, double Edge::* limit) const;
  void smooth(std::vector<double>& heights) const;

  std::vector<Node> nodes_;
};

}  // namespace crossway::layout::drape
