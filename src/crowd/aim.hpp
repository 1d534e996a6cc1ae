#pragma once

#include "crowd/scene.hpp"

namespace crossway::crowd {

/// From this near, a walker concerns those on its next leg.
constexpr float kNearEnd = 6;
/// People wait this far before a narrow, so that those who come out can get by.
constexpr float kStandOff = 1.3F;

/// The distance in which a walker drifts to its own line.
constexpr float kDrift = 6;
/// How far ahead it heeds obstacles.
constexpr float kLookAhead = 2.6F;

/// What a walker would do if nobody stood in its way.
struct Aim {
  enum class Mode : std::uint8_t { Walking, Queueing, Staying };

  Mode mode = Mode::Walking;
  Point heading;
  float speed = 0;
  float stop = kFar;        ///< The distance to where it must stand.
  float near_room = 0;      ///< How far it may stray to the side that people keep to.
  float far_room = 0;       ///< And to the other.
  bool with_queue = false;  ///< It cannot get past a queue for a crossing, and so waits behind it.
  bool astray = false;      ///< It is on the side of those who come the other way.
  bool backs_off = false;   ///< It has been jostled up to a narrow out of turn, and makes room again.
  bool settled = false;     ///< It is in its own part of the width, and only drifts to its line.
  bool dodges = false;      ///< It gets out of a car's path, at once and before anyone else.
};

// tallies.cpp
void clear_tallies(Scene& scene);
void tally(Scene& scene, const Walker& walker);

// aim.cpp
/// Also takes the walker's turn at a narrow. One who `must_queue` does so whatever the state of its crossing.
Aim take_aim(Scene& scene, Walker& walker, bool must_queue = false);
/// It has come to the crossing that it is bound for, or to the tail of its queue, or will have `further` on.
bool has_come_to_crossing(const Scene& scene, const Walker& walker, float further = 0);

// stroll.cpp
/// How many beats a walker who has just chosen to walk freely can keep its velocity.
std::uint8_t beats_of_stroll(const Scene& scene, const Walker& walker);
/// Whether it has no need to decide at this beat. If so, its contacts are listed.
bool strolls_on(Scene& scene, std::uint32_t index);

// blocked.cpp
/// Its aim, given the cars that stand in its way or keep it on the kerb. Sets its `heed`.
Aim aim_among_cars(Scene& scene, Walker& walker);
/// Whether no car has any bearing on where it walks now.
bool is_clear_of_cars(const Scene& scene, const Walker& walker);

// dodging.cpp
/// Takes a walker out of the path of a moving car, or stops it short of that.
void shun_moving_cars(const Scene& scene, Walker& walker, Aim& aim);

// narrows.cpp
/// The distance to a narrow at which a walker does not have its turn yet. It takes the turn if it can.
float take_turn(Scene& scene, Walker& walker, float x);
void tally_turn(Scene& scene, const Walker& walker, float x);

}  // namespace crossway::crowd
