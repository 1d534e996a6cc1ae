#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "measure/summary.hpp"
#include "world/world.hpp"

namespace crossway {

/// Keeps the records of the rigid-body cars that join a run, which a world forgets when they leave.
class GuestBook {
 public:
  /// Call this after every step.
  void record(const World& world);
  /// In the order in which they first came. A vehicle that was a guest several times has one entry, for all of them.
  [[nodiscard]] std::vector<CarFigures> figures() const;
  /// Of a guest that was there at the last `record`. Empty for any other car.
  [[nodiscard]] std::string name_of(CarId car) const;
  [[nodiscard]] bool is_here(std::string_view name) const;

 private:
  struct Visit {
    CarId car;
    CarFigures figures;
    bool is_of_a_flow = false;
    bool is_driven = false;
  };

  void welcome(const World& world);

  std::map<std::uint32_t, Visit> here_;  ///< By number.
  std::map<std::uint32_t, CarFigures> gone_;
  std::uint32_t last_named_ = 0;
  Frame frame_;
};

}  // namespace crossway
