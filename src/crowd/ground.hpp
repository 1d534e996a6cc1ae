#pragma once

// Where a walker's centre may be. Each leg is a convex shape, with a frame of its own: x runs along it, and y towards
// the side that people keep to.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "crowd/people.hpp"
#include "site/site.hpp"

namespace crossway::crowd {

/// A little more than a figure's, so that rounding never makes an overlap.
constexpr float kRadius = (Figure::kDiameter / 2) + 0.003;
constexpr float kApart = 2 * kRadius;
/// Less than this is rounding.
constexpr float kGraze = 2e-4F;
/// People further apart in height than this are on different levels.
constexpr float kStorey = 2.55F;

inline Point compact(Vec2 vector) { return {static_cast<float>(vector.x), static_cast<float>(vector.y)}; }

/// The nearest whole number from 0 to `last`, without a call to the library.
inline int nearest_up_to(float value, int last) { return static_cast<int>(std::clamp<double>(value + 0.5, 0, last)); }

/// Something to walk round: a rectangle, thickened by `rounding`.
struct Block {
  Point centre;
  Point axis;
  float half_length = 0;
  float half_width = 0;
  float rounding = 0;

  struct Edge {
    Point outward;
    float clearance = 0;  ///< Of a walker's disc. Negative if they overlap.
  };
  [[nodiscard]] Edge edge_near(Point point) const;
  bool operator==(const Block&) const = default;
};

/// The ends of a crossing's parts, for a walker's centre.
struct Kerbs {
  float back = 0;
  float near = 0;  ///< Beyond it, a disc touches the road.
  float far = 0;   ///< Beyond it, a disc is clear again.
  float front = 0;
};

struct Way {
  static constexpr std::uint32_t kClear = ~0U;

  Point origin;
  Point along;
  Point side;
  float length = 0;
  float reach = 0;  ///< How far from its middle line a centre may be.
  float z = 0;
  float slope = 0;
  CrossingId crossing;
  std::uint32_t clutter = kClear;  ///< Its blocks and passage, if anything stands in it.
  Kerbs kerbs;

  [[nodiscard]] Point local(Point point) const { return {dot(point - origin, along), dot(point - origin, side)}; }
  [[nodiscard]] Point turned(Point direction) const { return (along * direction.x) + (side * direction.y); }
  [[nodiscard]] Point place(Point point) const { return origin + turned(point); }
  [[nodiscard]] float height_at(float x) const { return z + (slope * std::clamp(x, 0.0F, length)); }
  /// Within a plain walkway's capsule.
  [[nodiscard]] bool holds(Point local_point) const {
    return square(local_point.x - std::clamp(local_point.x, 0.0F, length)) + square(local_point.y) <=
           square(reach + 0.001F);
  }
  /// Within a crossing's rectangle, on either side of its road.
  [[nodiscard]] bool has_on_landing(Point local_point) const {
    return std::abs(local_point.y) <= reach + 0.001F && local_point.x >= kerbs.back - 0.001F &&
           local_point.x <= kerbs.front + 0.001F && (local_point.x < kerbs.near - 0.001F || local_point.x > kerbs.far);
  }
};

/// A set of 64 lines along a way, from its far side to the side that people keep to.
using Lines = std::uint64_t;

/// The ways through a cluttered leg, in slices across it.
struct Passage {
  static constexpr float kSlice = 0.2F;

  struct Stretch {
    float from = 0;
    float to = 0;
  };

  float start = 0;
  std::vector<Lines> free;
  std::vector<Lines> onward;     ///< Those that lead to no dead end.
  std::vector<Stretch> narrows;  ///< Where two cannot pass each other.
  std::vector<float> barriers;   ///< Where nobody can pass.

  [[nodiscard]] int slice_at(float x) const {
    return nearest_up_to((x - start) / kSlice, static_cast<int>(free.size()) - 1);
  }
};

struct Clutter {
  std::vector<Block> blocks;
  std::size_t solid = 0;  ///< The first so many are obstacles. The rest are the roads of other crossings.
  Passage passage;
  /// For each of the passage's narrows, the end from which it is entered. A narrow's ends are numbered 2n and 2n + 1.
  std::vector<std::uint32_t> mouths;
};

Passage find_passage(const Way& way, std::span<const Block> blocks);
/// The part of a crossing that is road.
Block road_of(const Way& way);
/// Whether someone on a way could touch a block, leaving out its rounding.
bool reaches_into(const Block& block, const Way& way);
Box box_of(const Block& block);

/// A gap for one, which may run on from one walkway to the next.
struct Narrow {
  Point along;
  float z = 0;
  std::vector<Point> ends;  ///< Of its part on each walkway.
};

/// Adds a stretch of a way to the narrow that it is part of, or as a new one.
std::uint32_t mouth_of(std::vector<Narrow>& narrows, const Way& way, Passage::Stretch stretch);

class Ground {
 public:
  explicit Ground(const Site& site);

  [[nodiscard]] const Way& operator[](Leg leg) const { return ways_[leg.index()]; }
  [[nodiscard]] const Clutter& clutter(const Way& way) const { return clutter_[way.clutter]; }
  [[nodiscard]] std::size_t legs() const { return ways_.size(); }
  [[nodiscard]] std::size_t mouths() const { return 2 * narrows_.size(); }
  [[nodiscard]] const std::vector<Narrow>& narrows() const { return narrows_; }
  [[nodiscard]] Point from_site(Vec2 point) const;
  [[nodiscard]] Vec2 on_site(Point point) const { return centre_ + Vec2{point.x, point.y}; }
  /// A vector turned a quarter towards the side that people keep to.
  [[nodiscard]] Point beside(Point direction) const { return right_of(direction) * hand_; }
  /// Whether a leg can be entered there: a crossing only before its road.
  [[nodiscard]] bool admits(Leg leg, Point point) const;

 private:
  [[nodiscard]] Way make_way(const Site& site, Leg leg) const;
  void add_clutter(const Site& site, WalkwayId id, std::span<const Block> roads);

  Vec2 centre_;
  float hand_;
  std::vector<Way> ways_;
  std::vector<Clutter> clutter_;
  std::vector<Narrow> narrows_;
};

}  // namespace crossway::crowd
