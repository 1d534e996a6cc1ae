#pragma once

// A computer driver picks an aim, works out where that lies, finds a clear heading near it, and works the controls.

#include <vector>

#include "core/car_model.hpp"
#include "core/ground_vocabulary.hpp"
#include "core/random.hpp"
#include "game/computer/skill.hpp"
#include "game/field.hpp"
#include "game/mind.hpp"

namespace crossway::game {

/// Radians a second of turning, for each radian that the heading is out.
constexpr double kEagerness = 2.8;

/// What anyone can see of a car.
struct Seen {
  CarId car;
  Box body;
  Vec2 velocity;
  double yaw_rate = 0;
  bool fair_game = true;  ///< A hit on it by this driver could score.
  bool safe = false;
  bool chasing = false;
  bool after_this_one = false;
  int hunters = 0;  ///< Other computer drivers that are after it.

  [[nodiscard]] double speed() const { return dot(velocity, body.axis); }
  [[nodiscard]] Vec2 tail() const { return body.centre - (body.axis * body.half_length); }
  [[nodiscard]] Vec2 nose() const { return body.centre + (body.axis * body.half_length); }
};

/// What a computer driver goes by.
struct View {
  const Field* field = nullptr;
  Skill skill;
  const CarModel* model = nullptr;
  Seen own;
  std::vector<Seen> rivals;  ///< Only when it looks round.
  double grip = 0;           ///< The acceleration that its tyres can give here.
  double radius = 0;         ///< Of its tightest turn.
  double bend = 0;           ///< The curvature that its wheels are set to.
  double winding = 0;        ///< By how much that can change in a second.

  [[nodiscard]] double cornering() const { return grip * skill.nerve; }
  [[nodiscard]] const Seen* find(CarId car) const;
};

/// Where a driver would go if nothing were in the way.
struct Wish {
  Vec2 point;
  double speed = 0;
  CarId ramming;  ///< A car that it means to hit there.
};

/// Chooses between chasing, guarding and roaming.
void choose_aim(const View& view, Mind& mind, Random& random);
Wish wish_of(const View& view, const Mind& mind);
/// Sets the mind's heading and speed.
void find_way(const View& view, Wish wish, Mind& mind, Random& random);
/// Those that make for the mind's heading and speed, or back out of where the car is stuck.
CarControls work_controls(const View& view, Mind& mind, double seconds);

}  // namespace crossway::game
