#pragma once

#include <functional>
#include <vector>

#include "layout/clearance/meetings.hpp"
#include "layout/clearance/sweep.hpp"

namespace crossway::layout {

/// Finds the pieces of sweeps that touch.
class SweepIndex {
 public:
  explicit SweepIndex(const std::vector<Sweep>& sweeps);

  /// The sweeps from `first` on whose bounds meet those of the sweep at `index`, in order.
  [[nodiscard]] std::vector<std::size_t> neighbours(std::size_t index, std::size_t first) const;

  struct Filter {
    bool skip_in_line = false;  ///< Pass over straight pieces that lie on one line.
    bool a_beyond = false;      ///< Count the first sweep's pieces beyond its lane.
    bool b_beyond = false;
    double widen_a = 0;  ///< Added to each side of the first sweep; at most half a metre.
    /// Touches within this would tell nothing new, and are not looked for. It may grow during a search.
    const TouchingRegion* known = nullptr;
  };
  /// Calls `found` with the spans of each two short pieces that touch.
  void for_each_touch(std::size_t a, std::size_t b, Filter filter, const std::function<void(Span, Span)>& found) const;

 private:
  struct Bounds {
    Vec2 low{kForever, kForever};
    Vec2 high{-kForever, -kForever};
    void add(const Box& box);
    [[nodiscard]] bool meets(const Bounds& other) const;
  };
  /// Holds a few pieces in a row.
  struct Chunk {
    Box box;
    Span span;
    Bounds bounds;
  };
  using Cell = std::pair<int, int>;
  static std::vector<Cell> cells_of(const Bounds& bounds);

  const std::vector<Sweep>* sweeps_;
  std::vector<Bounds> bounds_;
  std::vector<std::vector<Chunk>> chunks_;
  std::vector<std::pair<Cell, std::size_t>> cells_;  ///< Sorted.
};

}  // namespace crossway::layout
