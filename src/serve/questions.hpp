#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "measure/live_meter.hpp"
#include "world/inspect/signals.hpp"
#include "world/world.hpp"

namespace crossway::serve {

/// What the answers need beyond the present state of a world.
struct Records {
  explicit Records(const World& world) : junctions(world.site()), meter(world, junctions), signals(world) {}

  /// Call it after every whole tick.
  void record(const World& world) {
    meter.record(world);
    signals.record(world);
  }

  Intersections junctions;
  LiveMeter meter;
  SignalLog signals;
};

/// The reply to a viewer's `{"ask": TOPIC, "id": N, ...}`. Nothing for text that is not a question.
std::optional<std::string> answer(const World& world, const Records& records, std::string_view text);

}  // namespace crossway::serve
