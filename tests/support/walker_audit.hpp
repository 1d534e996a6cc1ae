#pragma once

// The checks of an audit that concern people on foot.

#include <algorithm>
#include <cmath>
#include <format>
#include <unordered_map>
#include <vector>

#include "core/box.hpp"
#include "world/world.hpp"

namespace crossway::testing {

/// How far a point is from a box; zero inside it.
inline double distance_to(const Box& box, Vec2 point) {
  const Vec2 offset = point - box.centre;
  return norm({std::max(0.0, std::abs(dot(offset, box.axis)) - box.half_length),
               std::max(0.0, std::abs(cross(box.axis, offset)) - box.half_width)});
}

/// Calls `report(who, what)` for each walker that touches another or a vehicle. Sorts `walkers`.
void check_walkers_apart(const World& world, std::vector<Figure>& walkers, const std::vector<Body>& bodies,
                         const auto& box_of, const auto& report) {
  constexpr double kShoulders = 0.05;
  constexpr double kLevels = 2.5;
  const auto east = [](const Figure& walker) { return walker.centre.x; };
  const auto where = [](const Figure& at) {
    return std::format("overlap at {:.1f}, {:.1f}", at.centre.x, at.centre.y);
  };
  std::ranges::sort(walkers, {}, east);
  for (auto a = walkers.begin(); a != walkers.end(); ++a) {
    for (auto b = a + 1; b != walkers.end() && b->centre.x - a->centre.x < Figure::kDiameter; ++b) {
      if (distance(a->centre.xy(), b->centre.xy()) < Figure::kDiameter - kShoulders &&
          std::abs(a->centre.z - b->centre.z) < kLevels)
        report(world.name_of(*a) + " + " + world.name_of(*b), where(*a));
    }
  }
  for (const Body& body : bodies) {
    const Box box = box_of(body);
    const double reach = box.reach({1, 0}) + Figure::kDiameter;
    for (auto near = std::ranges::lower_bound(walkers, box.centre.x - reach, {}, east);
         near != walkers.end() && near->centre.x < box.centre.x + reach; ++near) {
      if (distance_to(box, near->centre.xy()) < Figure::kDiameter / 2 &&
          std::abs(near->centre.z - body.centre.z) < kLevels)
        report(world.name_of(body) + " + " + world.name_of(*near), where(*near));
    }
  }
}

/// Likewise for each that went further than its speed allows.
void check_walkers_motion(const World& world, const std::vector<Figure>& before, const std::vector<Figure>& after,
                          const auto& report) {
  std::unordered_map<std::uint32_t, const Figure*> earlier;
  for (const Figure& walker : before) earlier[walker.serial] = &walker;
  for (const Figure& is : after) {
    const auto found = earlier.find(is.serial);
    if (found == earlier.end()) continue;
    const Figure& was = *found->second;
    if (distance(was.centre.xy(), is.centre.xy()) >
        ((1.25 * std::max(was.speed, is.speed)) + 0.5) * world.settings().step)
      report(world.name_of(is), std::format("jumps at {:.1f}, {:.1f}", is.centre.x, is.centre.y));
  }
}

}  // namespace crossway::testing
