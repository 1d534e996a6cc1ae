#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "scenery/scenery.hpp"
#include "serve/notices.hpp"
#include "serve/server.hpp"

namespace crossway::serve {

/// Moves the sun with the time of day, and bakes a lightmap for it whenever a viewer fetches `/light/bake`.
/// `/light/draft` is for a scenario that is being edited: its maps are not worth keeping on disk.
class Lighting {
 public:
  Lighting(std::shared_ptr<const Site> site, std::shared_ptr<const scenery::Scenery> scenery, Announce announce);
  /// The scenery is asked for only when a bake is, on the bake's thread.
  using Source = std::function<std::shared_ptr<const scenery::Scenery>()>;
  Lighting(std::shared_ptr<const Site> site, Source scenery, Announce announce);
  Lighting(const Lighting&) = delete;
  Lighting(Lighting&&) = delete;
  Lighting& operator=(const Lighting&) = delete;
  Lighting& operator=(Lighting&&) = delete;
  /// Cancels any bake. Nothing is announced after it.
  ~Lighting();

  /// In seconds since midnight. Called for every frame, so it never waits.
  void set_time_of_day(double seconds);
  /// For paths under `/light/`. May be called from another thread.
  [[nodiscard]] std::optional<Reply> get(std::string_view path) const;

 private:
  class Oven;

  std::shared_ptr<const Site> site_;
  Announce announce_;
  std::unique_ptr<Oven> oven_;
};

}  // namespace crossway::serve
