#pragma once

#include <array>
#include <cstddef>

#include "crowd/point.hpp"

namespace crossway::crowd {

/// The free distance in each of eight directions. x is a walker's heading, and y points to the side that it keeps to.
class Fan {
 public:
  static constexpr std::size_t kRays = 8;

  explicit Fan(float reach) : free_{Four{} + reach, Four{} + reach} {}

  static Point ray(std::size_t index) { return {kX[index / 4][index % 4], kY[index / 4][index % 4]}; }
  [[nodiscard]] float operator[](std::size_t index) const { return free_[index / 4][index % 4]; }

  /// Cuts short the rays that pass within `width` of a point.
  void block(Point point, float width) {
    for (std::size_t half = 0; half < 2; ++half) {
      const Four along = (kX[half] * point.x) + (kY[half] * point.y);
      const Four across = (kX[half] * point.y) - (kY[half] * point.x);
      const Four depth = width - (across * across * (1 / width));
      const Four gap = along - depth;
      free_[half] = ((along > 0) & (depth > 0) & (gap < free_[half])) ? gap : free_[half];
    }
  }

  /// Cuts short the rays, but the first, that stray further than allowed along `side` or against it.
  void bound(Point side, float near_room, float far_room) {
    const float ahead = free_[0][0];
    for (std::size_t half = 0; half < 2; ++half) {
      const Four drift = (kX[half] * side.x) + (kY[half] * side.y);
      const Four gap = (drift > 0 ? Four{} + near_room : Four{} + far_room) / ((drift > 0 ? drift : -drift) + 1e-4F);
      free_[half] = gap < free_[half] ? gap : free_[half];
    }
    free_[0][0] = ahead;
  }

 private:
  using Four = float __attribute__((vector_size(16)));

  // 0, 12, -12, 30, -30, 58, -58 and 88 degrees.
  static constexpr std::array<Four, 2> kX{Four{1, 0.9781F, 0.9781F, 0.8660F}, Four{0.8660F, 0.5299F, 0.5299F, 0.0349F}};
  static constexpr std::array<Four, 2> kY{Four{0, 0.2079F, -0.2079F, 0.5F}, Four{-0.5F, 0.8480F, -0.8480F, 0.9993F}};

  std::array<Four, 2> free_;
};

}  // namespace crossway::crowd
