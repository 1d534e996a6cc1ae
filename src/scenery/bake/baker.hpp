#pragma once

#include <memory>
#include <stop_token>
#include <string>

#include "scenery/bake/bake.hpp"
#include "scenery/bake/light_cache.hpp"

namespace crossway::scenery {

struct Baked {
  std::uint64_t key = 0;  ///< The same for the same content.
  std::string bytes;
};

/// Gives the light maps of one scenery, from the cache where it can. The scenery must outlive it.
class Baker {
 public:
  /// `triangles` are further solids, three corners each.
  /// `stop` interrupts the preparation for rays, which then throws std::runtime_error.
  Baker(const Scenery& scenery, std::vector<Vec3> triangles, LightCache cache, std::stop_token stop = {});

  // Each gives nothing if `progress` cancels it. That is not called for a map from the cache.
  std::optional<Baked> ambient(const Progress& progress);
  std::optional<Baked> sun(Vec3 towards, const Progress& progress);

 private:
  std::optional<Baked> cached(std::uint64_t key, const std::function<std::optional<LightMap>()>& bake);

  const Scenery* scenery_;
  std::vector<Vec3> triangles_;
  LightCache cache_;
  std::stop_token stop_;
  std::uint64_t content_;
  std::unique_ptr<Occluders> occluders_;  ///< Made at the first miss.
};

}  // namespace crossway::scenery
