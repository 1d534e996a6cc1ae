#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "crowd/figure.hpp"
#include "signals/signals.hpp"
#include "site/crossing_use.hpp"
#include "site/intruder.hpp"
#include "site/site.hpp"

namespace crossway::crowd {

struct People;
struct Scene;

/// Someone has reached the far side of a crossing.
struct Crossed {
  CrossingId crossing;
  double wait = 0;
};

/// All the walkers of a world. Their state is in `people.hpp`, which only this module and snapshots need.
class Crowd {
 public:
  Crowd(const Site& site, const RunSettings& settings);
  Crowd(const Crowd&) = delete;
  Crowd(Crowd&&) = delete;
  Crowd& operator=(const Crowd&) = delete;
  Crowd& operator=(Crowd&&) = delete;
  ~Crowd();

  /// Moves everyone by one tick, presses buttons, and reports to `crossings`.
  void step(Signals& signals, CrossingUses& crossings, double demand_scale, std::span<const Intruder> intruders = {});
  /// Works out again what a snapshot leaves out, and reports to `crossings`.
  void restored(const Signals& signals, CrossingUses& crossings);

  void capture(std::vector<Figure>& figures) const;
  [[nodiscard]] const WalkerTotals& totals() const;
  /// In the last step.
  [[nodiscard]] std::span<const Crossed> crossed() const;
  /// Nobody is walking, and nobody will.
  [[nodiscard]] bool is_over() const;

  /// Puts a wanderer of a spawner on a plain walkway by hand, `offset` from its middle to the side that people keep to.
  /// The place must be free. Call `restored` before the next step.
  void put(WalkerGroupId group, WalkwayId walkway, bool backward, double along, double offset);

  [[nodiscard]] People& people() { return *people_; }
  [[nodiscard]] const People& people() const { return *people_; }
  [[nodiscard]] const Scene& scene() const { return *scene_; }

 private:
  std::unique_ptr<People> people_;
  std::unique_ptr<Scene> scene_;
};

/// A walker's id in outputs.
std::string name_of(const Site& site, const Figure& figure);

}  // namespace crossway::crowd
