#pragma once

// The legs on which cars stand. To steering, such a car is one more obstacle, unless it leaves no way past.

#include <cstdint>
#include <span>
#include <vector>

#include "crowd/cars.hpp"

namespace crossway::crowd {

/// A stretch of a leg that cars take up, and that nobody can get through.
struct Closure {
  float from = 0;
  float first_barrier = 0;
  float last_barrier = 0;
  float to = 0;
};

struct Obstruction {
  Leg leg;
  Clutter clutter;                ///< The leg's own, and the cars.
  std::vector<Closure> closures;  ///< In order.

  /// The first closure that someone at a point of the leg's frame has yet to get through. Null if none.
  [[nodiscard]] const Closure* closure_ahead(const Way& way, Point local) const;
};

class Obstructions {
 public:
  /// Returns whether anything has changed. The result depends only on the arguments.
  bool update(const Site& site, const Ground& ground, std::span<const Car> cars);

  /// Null for a leg on which no car stands.
  [[nodiscard]] const Obstruction* on(Leg leg) const {
    return all_.empty() || index_of_[leg.index()] == kNone ? nullptr : &all_[index_of_[leg.index()]];
  }
  [[nodiscard]] bool has_closures() const { return has_closures_; }
  /// Those of the ground's narrows, and then of the ones that cars make.
  [[nodiscard]] std::size_t mouths() const { return 2 * narrows_.size(); }

 private:
  static constexpr std::uint32_t kNone = ~0U;

  struct Standing {
    Block body;
    float z = 0;

    bool operator==(const Standing&) const = default;
  };

  void add(const Ground& ground, Leg leg, const Way& in_view, std::span<const Block> bodies);

  std::vector<Standing> standing_;
  std::vector<Standing> seen_;  ///< Scratch space.
  std::vector<Obstruction> all_;
  std::vector<std::uint32_t> index_of_;  ///< For each leg.
  std::vector<Narrow> narrows_;
  bool has_closures_ = false;
};

}  // namespace crossway::crowd
