#pragma once

// Runs a crowd, and checks from its figures alone that nobody overlaps, jumps or leaves the ground.

#include <algorithm>
#include <cmath>
#include <format>
#include <functional>
#include <string>
#include <vector>

#include "crowd/yard.hpp"

namespace crossway::testing {

constexpr double kBodyRadius = Figure::kDiameter / 2;
constexpr double kSlack = 0.001;

/// Along a walkway, and to its right.
inline Vec2 on_walkway(const Site& site, WalkwayId id, Vec2 point) {
  const Walkway& walkway = site.walkways[id];
  const Vec2 offset = point - site.waypoints[walkway.from].position.xy();
  return {dot(offset, walkway.direction), cross(offset, walkway.direction)};
}

inline bool touches_road(const Site& site, CrossingId id, Vec2 point) {
  const Crossing& crossing = site.crossings[id];
  const Vec2 local = on_walkway(site, crossing.walkway, point);
  const Vec2 outside{local.x - std::clamp(local.x, crossing.road.from, crossing.road.to),
                     std::max(0.0, std::abs(local.y) - (site.walkways[crossing.walkway].width / 2))};
  return norm(outside) < kBodyRadius - kSlack;
}

class Watch : public Stroll {
 public:
  using Stroll::Stroll;

  std::string fault;  ///< The first.

  /// Runs until the crowd is over or the time is `limit`, and calls `after` after each step.
  void run_to(double limit, const std::function<void()>& after = {}) {
    while (time() < limit - 1e-6 && !crowd.is_over()) {
      step();
      check();
      if (after) after();
    }
  }

  /// Where someone was before the last step, or is now if it has only just appeared.
  [[nodiscard]] Figure before(const Figure& figure) const {
    return figure.serial < before_.size() && before_[figure.serial].serial != 0 ? before_[figure.serial] : figure;
  }

 private:
  void note(const char* what, const Figure& figure) {
    if (!fault.empty()) return;
    fault = std::format("{} {} at ({:.3f}, {:.3f}), {:.1f} s", crowd::name_of(site, figure), what, figure.centre.x,
                        figure.centre.y, time());
  }

  [[nodiscard]] bool is_on(WalkwayId id, Vec2 point) const {
    const Walkway& walkway = site.walkways[id];
    const Vec2 local = on_walkway(site, id, point);
    const double reach = (walkway.width / 2) - kBodyRadius + kSlack;
    if (!walkway.crossing) return norm({local.x - std::clamp(local.x, 0.0, walkway.length), local.y}) <= reach;
    const Span landings = site.crossings[walkway.crossing].landings;
    return std::abs(local.y) <= reach && local.x >= landings.from + kBodyRadius - kSlack &&
           local.x <= landings.to - kBodyRadius + kSlack;
  }

  static bool is_in(const Obstacle& obstacle, Vec2 point) {
    const Box& box = obstacle.box;
    const Vec2 offset = point - box.centre;
    if (is_round(obstacle.kind)) return norm(offset) < box.half_width + kBodyRadius - kSlack;
    return norm({std::max(0.0, std::abs(dot(offset, box.axis)) - box.half_length),
                 std::max(0.0, std::abs(cross(offset, box.axis)) - box.half_width)}) < kBodyRadius - kSlack;
  }

  void check_one(const Figure& figure) {
    const Vec2 at = figure.centre.xy();
    const Figure last = before(figure);
    const double moved = distance(last.centre.xy(), at);
    if (moved > (figure.speed * settings.step) + kSlack || figure.speed > 2.7) note("jumps", figure);
    if (std::abs(figure.centre.z - last.centre.z) > moved + 0.2) note("jumps in height", figure);
    if (figure.waiting && moved > 0) note("moves while it waits", figure);
    if (settings.step < 0.2 && distance(last.facing, figure.facing) > 4.2 * settings.step) note("spins", figure);
    if (std::ranges::none_of(site.walkways.ids(), [&](WalkwayId id) { return is_on(id, at); }))
      note("is off the ground", figure);
    if (std::ranges::any_of(site.obstacles, [&](const Obstacle& obstacle) { return is_in(obstacle, at); }))
      note("is in an obstacle", figure);
  }

  void check() {
    for (const Figure& figure : last_) {
      if (before_.size() <= figure.serial) before_.resize(figure.serial + 1);
      before_[figure.serial] = figure;
    }
    last_ = figures;
    std::ranges::sort(last_, {}, [](const Figure& figure) { return figure.centre.x; });
    for (auto a = last_.begin(); a != last_.end(); ++a) {
      check_one(*a);
      for (auto b = a + 1; b != last_.end() && b->centre.x - a->centre.x < Figure::kDiameter; ++b) {
        if (distance(a->centre.xy(), b->centre.xy()) < Figure::kDiameter && std::abs(a->centre.z - b->centre.z) <= 2.5)
          note("overlaps another", *a);
      }
    }
    const WalkerTotals& sums = totals();
    if (sums.walking != figures.size() || sums.requested != sums.waiting_to_enter + sums.walking + sums.arrived)
      fault = "the totals do not add up";
  }

  std::vector<Figure> last_;
  std::vector<Figure> before_;  ///< By serial.
};

}  // namespace crossway::testing
