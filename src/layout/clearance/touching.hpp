#pragma once

#include <cstdint>
#include <functional>
#include <unordered_map>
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
  /// Calls `found` with the spans of each two short pieces that touch. Returns whether the sweeps come close at all.
  bool for_each_touch(std::size_t a, std::size_t b, Filter filter, const std::function<void(Span, Span)>& found) const;

  /// What moves the first sweep's pieces to the second's origin. It is the same for all copies of a shared pair.
  [[nodiscard]] Vec3 shift_between(std::size_t a, std::size_t b) const;
  /// Of a sweep's pieces, bit for bit.
  [[nodiscard]] std::uint64_t hash_of(std::size_t index) const { return outlines_[outline_of_[index]].hash; }

 private:
  struct Bounds {
    Vec2 low{kForever, kForever};
    Vec2 high{-kForever, -kForever};
    void add(const Box& box);
    [[nodiscard]] Bounds moved(Vec2 shift) const { return {.low = low + shift, .high = high + shift}; }
    [[nodiscard]] bool meets(const Bounds& other) const;
  };
  /// Holds a few pieces in a row.
  struct Chunk {
    Box box;
    Span span;
    Bounds bounds;
  };
  /// What is known of one list of pieces, however many sweeps share it.
  struct Outline {
    explicit Outline(const std::vector<Piece>& pieces);
    Bounds bounds;
    std::vector<Chunk> chunks;
    std::uint64_t hash = 0;
  };
  template <class Visit>
  static void for_each_cell(const Bounds& bounds, Visit visit);

  const std::vector<Sweep>* sweeps_;
  std::vector<Outline> outlines_;
  std::vector<std::size_t> outline_of_;
  std::vector<Bounds> bounds_;
  std::unordered_map<std::uint64_t, std::vector<std::uint32_t>> cells_;  ///< The sweeps in each, in order.
};

}  // namespace crossway::layout
