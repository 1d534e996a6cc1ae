#include "scenery/bake/baker.hpp"

#include "scenery/bake/solids.hpp"

namespace crossway::scenery {

Baker::Baker(const Scenery& scenery, std::vector<Vec3> triangles, LightCache cache, std::stop_token stop)
    : scenery_(&scenery),
      triangles_(std::move(triangles)),
      cache_(std::move(cache)),
      stop_(std::move(stop)),
      content_(fingerprint(scenery, triangles_)) {}

std::optional<Baked> Baker::ambient(const Progress& progress) {
  return cached(content_, [&] { return bake_ambient(*scenery_, *occluders_, progress); });
}

std::optional<Baked> Baker::sun(Vec3 towards, const Progress& progress) {
  return cached(fingerprint(content_, towards), [&] { return bake_sun(*scenery_, *occluders_, towards, progress); });
}

std::optional<Baked> Baker::cached(std::uint64_t key, const std::function<std::optional<LightMap>()>& bake) {
  if (std::optional<std::string> bytes = cache_.load(key)) return Baked{.key = key, .bytes = std::move(*bytes)};
  if (!occluders_) occluders_ = std::make_unique<Occluders>(*scenery_, triangles_, stop_);
  const std::optional<LightMap> map = bake();
  if (!map) return std::nullopt;
  Baked baked{.key = key, .bytes = map->bytes()};
  cache_.store(key, baked.bytes);
  return baked;
}

}  // namespace crossway::scenery
