#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "scenery/scenery.hpp"
#include "serve/notices.hpp"
#include "serve/server.hpp"

namespace crossway::serve {

/// Moves the sun with the time of day, and keeps a lightmap baked for it.
class Lighting {
 public:
  Lighting(std::shared_ptr<const Site> site, std::shared_ptr<const scenery::Scenery> scenery, Announce announce);

  /// In seconds since midnight. Called for every frame, so it never waits.
  void set_time_of_day(double seconds);
  /// For paths under `/light/`. May be called from another thread.
  [[nodiscard]] std::optional<Reply> get(std::string_view path) const;

 private:
  std::shared_ptr<const Site> site_;
  std::shared_ptr<const scenery::Scenery> scenery_;
  Announce announce_;
};

}  // namespace crossway::serve
