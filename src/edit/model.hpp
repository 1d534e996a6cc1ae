#pragma once

#include <memory>

#include "edit/document.hpp"
#include "scenario/scenario.hpp"
#include "site/site.hpp"

namespace crossway::edit {

/// One valid state of a scenario: as written, as read, and as laid out.
struct Model {
  Document document;
  std::shared_ptr<const Scenario> scenario;
  std::shared_ptr<const Site> site;

  /// On the terrain, or at height 0 without one.
  [[nodiscard]] Vec3 on_ground(Vec2 point) const;
};

}  // namespace crossway::edit
