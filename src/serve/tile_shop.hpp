#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "scenery/tiles.hpp"
#include "serve/server.hpp"

namespace crossway::serve {

/// The scenery and overlays of a large site. Each is made when it is asked for, by `Reply::make`.
class TileShop : public std::enable_shared_from_this<TileShop> {
 public:
  explicit TileShop(std::shared_ptr<const Site> site);

  /// The value of `tiles` in the site's description, as JSON.
  [[nodiscard]] std::string describe() const;
  /// Nothing for a path that is not its own.
  [[nodiscard]] std::optional<Reply> get(std::string_view path);
  /// Slow, the first time.
  [[nodiscard]] std::shared_ptr<const scenery::Scenery> whole_scenery();

 private:
  [[nodiscard]] std::optional<scenery::TileId> tile_named(std::string_view name) const;
  [[nodiscard]] Reply tile(scenery::TileId id);
  [[nodiscard]] Reply overlay(std::string_view name, scenery::TileId id) const;

  std::shared_ptr<const Site> site_;
  scenery::Tiles tiles_;
  std::mutex recent_mutex_;
  std::deque<std::pair<scenery::TileId, Reply>> recent_;  ///< For other viewers of the same place.
  std::once_flag whole_made_;
  std::shared_ptr<const scenery::Scenery> whole_;
};

}  // namespace crossway::serve
