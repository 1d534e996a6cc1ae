#pragma once

#include <string>
#include <vector>

#include "layout/ground/steps.hpp"

namespace crossway::layout::ground {

/// Tells where a car can start.
class Room {
 public:
  explicit Room(const Work& work);

  /// What the car would be inside, as in "prop "gate"", or nothing. `margin` is kept free before and behind it.
  [[nodiscard]] std::string in_the_way_of(const Car& car, double margin) const;
  void take(const Car& car);

 private:
  struct Solid {
    std::string name;
    Box box;
    Span height{.from = 0, .to = kForever};  ///< Above the ground.
    bool is_floor = false;                   ///< A car can stand on it.
  };
  [[nodiscard]] Box box_of(const Car& car) const;
  /// Of its lowest wheel above the ground.
  [[nodiscard]] double footing_of(const Car& car) const;

  const Work* work_;
  std::vector<Solid> solids_;
};

}  // namespace crossway::layout::ground
