#pragma once

#include <map>
#include <optional>
#include <vector>

#include "core/dressing.hpp"
#include "layout/ground/region.hpp"

namespace crossway::layout::ground {

/// All that has been scattered so far, and the room that is left.
class Thicket {
 public:
  explicit Thicket(Work& work) : work_(&work) {}

  /// Whether a copy, at its place and of its size, is on suitable ground and clear of everything.
  bool suits(const scenario::Scatter& scatter, const scenario::Prop& copy);
  void add(const scenario::Scatter& scatter, const scenario::Prop& copy);
  /// Takes away grass, and those fixed trees and rocks that hold no spring.
  void erase(const scenario::Scatter& eraser);
  /// Hands it all to the site.
  void finish();

 private:
  /// Courses, cars, roads and footpaths.
  const Discs& ways(double clearance);
  /// Props, obstacles and cars.
  Discs& things();

  Work* work_;
  std::map<double, Discs> ways_;
  std::optional<Discs> things_;
  std::vector<Prop> props_;
  std::vector<Tuft> tufts_;
  std::vector<Clearing> clearings_;
  Physical felled_;
};

}  // namespace crossway::layout::ground
