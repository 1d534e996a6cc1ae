#pragma once

// What the phases of a crowd's step share. Only `people` is saved: the rest follows from it and from the site.
//
// A tick is one or more equal sub-steps, in which everyone moves. Every few sub-steps comes a beat, at which everyone
// chooses a velocity.

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "core/random.hpp"
#include "crowd/cars.hpp"
#include "crowd/crowd.hpp"
#include "crowd/grid.hpp"
#include "crowd/obstructions.hpp"
#include "crowd/router.hpp"
#include "signals/signals.hpp"
#include "site/crossing_use.hpp"
#include "site/intruder.hpp"

namespace crossway::crowd {

constexpr float kFar = std::numeric_limits<float>::max();
/// Nobody goes faster than this, as a share of their pace.
constexpr float kHurry = 1.2F;

/// It has taken twice as long over its last metre as it would like, and a second more.
inline bool is_halted(const Walker& walker) { return (walker.stalled - 1) * walker.pace > 2; }

inline bool is_stopped_by_car(const Walker& walker) {
  return walker.heed == Heed::Blocked || walker.heed == Heed::KeptOff;
}

enum class Purpose : std::uint8_t { Interval = 100, Origin, Destination, Gait, Spot, Surge, Branch, Fidget, Sidestep };

/// The stretch of a leg that `x` lies in, of 64.
inline int stretch_at(const Way& way, float x) { return std::clamp(static_cast<int>(x * 64 / way.length), 0, 63); }

/// Who is on a leg, counted at each beat.
struct Tally {
  std::uint32_t walking = 0;
  std::uint32_t coming = 0;     ///< Those who are about to come on to it.
  std::uint32_t jammed = 0;     ///< For a crossing: those who cannot get off it.
  std::uint32_t queue = 0;      ///< For a crossing: those who stand and wait for it, wherever they are.
  std::uint64_t stretches = 0;  ///< A bit for each of its stretches that holds someone.
  float queue_from = kFar;      ///< Where the last of those who stand on this leg for a crossing is.
};

/// Who uses one end of a narrow, counted at each beat.
struct Turns {
  std::uint32_t inside = 0;
  float waited = 0;
  float lasted = 0;  ///< The seconds since those inside began their turn.
};

/// For each walker, all those that it could touch before the next beat. Any more would change nothing.
struct Contacts {
  std::vector<std::uint32_t> starts;
  std::vector<std::uint32_t> others;
};

struct Spawner {
  WalkerGroupId group;
  std::vector<WalkwayId> walkways;
  std::vector<double> area_up_to;
};

struct Scene {
  Scene(const Site& the_site, const RunSettings& settings, People& the_people);

  const Site* site;
  People* people;
  std::uint64_t seed;
  double step;
  std::uint32_t sub_steps;    ///< In a tick.
  float sub_step;             ///< Seconds.
  std::uint32_t beat_length;  ///< In sub-steps.
  float beat;                 ///< Seconds.

  Ground ground;
  Router router;
  std::vector<Spawner> spawners;
  std::vector<WalkerGroupId> streams_by_start;
  std::vector<WalkerGroupId> surging;

  // Set for each tick.
  const Signals* signals = nullptr;
  CrossingUses* crossings = nullptr;
  double demand_scale = 1;
  std::vector<Car> cars;
  std::vector<Crossed> crossed;

  /// Set at each beat, and so not for moves to use: a restore between two beats does not bring it back.
  Obstructions obstructions;

  Grid grid;
  Contacts contacts;
  std::vector<Tally> tallies;
  std::vector<std::uint32_t> tallied;  ///< The legs whose tallies are not blank.
  std::vector<Turns> turns;
  std::vector<CrossingId> reported;  ///< Those whose use is not blank.

  // Scratch space.
  std::vector<std::uint32_t> in_sight;
  std::vector<std::uint32_t> pressers;
  std::vector<bool> was_nudged;  ///< In this sub-step.
  std::vector<Walker> sorted;
  std::vector<WalkPlace> full_places;

  [[nodiscard]] double now() const { return static_cast<double>(people->tick) * step; }
  [[nodiscard]] Random random(WalkerGroupId group, std::uint32_t number, Purpose purpose,
                              std::uint64_t more = 0) const {
    return Random(seed, purpose, group.index, number, more);
  }
  [[nodiscard]] const Way& way_of(const Walker& walker) const { return ground[walker.leg]; }
  [[nodiscard]] const Way& way_under(const Walker& walker) const {
    return ground[walker.aside ? walker.aside : walker.leg];
  }
  /// What there is to steer round on a leg, standing cars included. Null if nothing.
  [[nodiscard]] const Clutter* clutter_on(Leg leg) const {
    if (const Obstruction* obstruction = obstructions.on(leg)) return &obstruction->clutter;
    return ground[leg].clutter == Way::kClear ? nullptr : &ground.clutter(ground[leg]);
  }
  [[nodiscard]] bool has_cars_for(const Walker& walker) const { return !cars.empty() || walker.heed != Heed::None; }
};

// demand.cpp
void plan_demand(Scene& scene);
void request_walkers(Scene& scene);
bool is_demand_over(const Scene& scene);
std::uint32_t wanderers_wanted(const Scene& scene, WalkerGroupId group);
/// By share, leaving out those at `avoid` if there are others.
std::uint32_t draw_place(const Site& site, const std::vector<WalkPlace>& places, const WalkPlace* avoid, Random random);

// admission.cpp
void admit_walkers(Scene& scene);
/// Adds a wanderer at a point of a leg's frame, whoever is there already.
void put_wanderer(Scene& scene, WalkerGroupId group, Leg leg, Point local);

// journey.cpp
/// What a walker will take after a leg, which it is on at `hop`.
Leg leg_after(const Scene& scene, const Walker& walker, Leg leg, std::uint32_t hop);
/// Chooses what follows the walker's leg, and looks for a crossing ahead.
void look_ahead(const Scene& scene, Walker& walker);
/// Moves walkers on to their next legs, ends their trips, and turns the impatient back.
void follow_journeys(Scene& scene);
/// Changes the ground under a walker for some that holds `point` too: its next leg, its last, or in a jostle any that
/// meets its own. Does nothing if there is none.
void spill_over(Scene& scene, Walker& walker, Point point, bool jostled);
/// The place that a walker on a trip makes for.
const WalkPlace& place_ahead(const Site& site, const Walker& walker);
float along_leg(const Scene& scene, Leg leg, const WalkPlace& place);

// wandering.cpp
/// What a wanderer takes after a leg: the same for any one hop, so that it can be known in advance.
Leg wander_on(const Scene& scene, const Walker& walker, Leg leg, std::uint32_t hop);
bool has_lost_patience(const Scene& scene, const Walker& walker, const Way& way, float x);
/// A wanderer chooses again rather than join a long queue.
void shun_long_queue(const Scene& scene, Walker& walker);

// steering.cpp
void steer_walkers(Scene& scene);

// view.cpp
void find_contacts(Scene& scene);

// motion.cpp
/// Unless that would bring it down on someone on the steps below, or up under someone.
void change_height(const Scene& scene, std::uint32_t index, float z);
void move_walkers(Scene& scene, bool first_of_tick);

// confine.cpp
/// The nearest point to `target` of the ground that a walker may use. Where it is now, if that is in doubt.
Point confine(const Scene& scene, const Walker& walker, Point target);

// kerbs.cpp
bool may_cross(const Scene& scene, CrossingId crossing);
/// Whether a crossing's signal shows flashing or don't walk.
bool is_held_by_signal(const Scene& scene, CrossingId crossing);
float distance_to_kerb(const Scene& scene, const Walker& walker);
/// Lets a walker on a crossing step off the kerb, or takes that back.
void heed_kerb(const Scene& scene, Walker& walker);
/// Notes that a walker on a crossing has reached the road, or left it.
void note_progress(Scene& scene, Walker& walker);
void wait_at_kerbs(Scene& scene, Signals& signals);
void report_crossings(Scene& scene);

}  // namespace crossway::crowd
