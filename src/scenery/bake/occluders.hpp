#pragma once

#include <memory>
#include <span>
#include <stop_token>

#include "core/vec.hpp"

namespace crossway::scenery {

struct Scenery;

struct Ray {
  Vec3 from;
  Vec3 along;  ///< Distances are in multiples of it.
  double reach = 0;
};

struct Hit {
  bool found = false;
  bool is_copy = false;
  double distance = 0;  ///< The ray's reach, if nothing was found.
  Vec3 normal;          ///< Of any length, on the side that shows. A copy's is in its own axes.
};

/// The scenery's solids and copies, ready for rays.
class Occluders {
 public:
  /// `triangles` are further solids, three corners each. Throws std::runtime_error if memory runs out, or if it is
  /// stopped.
  explicit Occluders(const Scenery& scenery, std::span<const Vec3> triangles = {}, const std::stop_token& stop = {});
  Occluders(const Occluders&) = delete;
  Occluders(Occluders&&) = delete;
  Occluders& operator=(const Occluders&) = delete;
  Occluders& operator=(Occluders&&) = delete;
  ~Occluders();

  /// Heights a little below and above everything.
  [[nodiscard]] double bottom() const { return bottom_; }
  [[nodiscard]] double top() const { return top_; }

  [[nodiscard]] Hit cast(const Ray& ray) const;
  /// Faster, for rays that run side by side. There is a hit for each ray.
  void cast(std::span<const Ray> rays, std::span<Hit> hits) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
  double bottom_ = 0;
  double top_ = 0;
};

}  // namespace crossway::scenery
