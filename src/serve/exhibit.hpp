#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "serve/lighting.hpp"
#include "serve/server.hpp"
#include "world/world.hpp"

namespace crossway::serve {

class TileShop;

/// All the files that a viewer fetches for one world.
class Exhibit {
 public:
  Exhibit(const World& world, Announce announce, std::string_view showing = {}, bool read_only = false);

  [[nodiscard]] Reply get(std::string_view path) const;
  [[nodiscard]] const Site& site() const { return *site_; }
  [[nodiscard]] bool is_tiled() const { return shop_ != nullptr; }
  [[nodiscard]] Lighting& lighting() { return lighting_; }

 private:
  std::shared_ptr<const Site> site_;
  std::shared_ptr<TileShop> shop_;  ///< A large site has this, in place of `scenery_` and `model_`.
  std::shared_ptr<const scenery::Scenery> scenery_;
  std::shared_ptr<const std::string> description_;
  std::shared_ptr<const std::string> model_;
  Lighting lighting_;
};

}  // namespace crossway::serve
