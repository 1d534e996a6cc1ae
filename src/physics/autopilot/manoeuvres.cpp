#include "physics/autopilot/manoeuvres.hpp"

#include <algorithm>
#include <cmath>

#include "physics/autopilot/senses.hpp"

namespace crossway::physics::autopilot {
namespace {

constexpr double kStill = 0.15;
constexpr double kStallSeconds = 4;
constexpr double kStallReach = 0.3;
constexpr double kPatience = 1.5;
constexpr double kPatienceWithCars = 12;
// After so many tries at something that it can see, it waits for the way to clear.
constexpr std::uint32_t kTriesAtObstacle = 3;
constexpr std::uint32_t kTriesAtTurn = 16;
constexpr double kPastTrouble = 12;
constexpr double kNearTheEnd = 2;
constexpr double kTurnedEnough = 0.85;
constexpr double kAskew = 0.6;

void begin(Manoeuvre manoeuvre, double limit, Autopilot& pilot) {
  pilot.manoeuvre = manoeuvre;
  pilot.leg = 0;
  pilot.leg_limit = limit;
  pilot.stalled_for = 0;
  pilot.waited_for = 0;
  pilot.next_scan = 0;
  pilot.next_search = 0;
  pilot.slowing = {};
  pilot.hindrance = Hindrance::None;
  pilot.feet = {};
}

void back_out(const Situation& now, const Aim& wish, Autopilot& pilot) {
  const double radius = 1 / now.plan->car.tightest;
  if (pilot.tries++ == 0) pilot.trouble = pilot.progress;
  pilot.excused_to = std::max(pilot.excused_to, pilot.progress + kPastTrouble);
  if (wish.alignment < kAskew) {
    begin(Manoeuvre::Turning, radius, pilot);
  } else {
    begin(Manoeuvre::Backing, radius * (0.8 + (0.6 * std::min(pilot.tries, kTriesAtObstacle))), pilot);
  }
}

void arrive(const Situation& now, const Aim& wish, Autopilot& pilot) {
  const double overshoot = std::max(0.0, now.place.beyond);
  if (norm({overshoot, wish.miss}) < kNearTheEnd || pilot.tries >= kTriesAtObstacle) {
    begin(Manoeuvre::Parked, 0, pilot);
    return;
  }
  if (pilot.tries++ == 0) pilot.trouble = pilot.progress;
  begin(Manoeuvre::Backing, overshoot + (3 * std::abs(wish.miss)), pilot);
}

void wait(const Situation& now, const Aim& wish, Autopilot& pilot) {
  const bool for_car = pilot.hindrance == Hindrance::Car;
  // Two cars in each other's way must not both back out at once.
  const double patience = for_car ? kPatienceWithCars + (now.step->body.index % 4) : kPatience;
  if (pilot.waited_for < patience) return;
  const Outline& car = now.plan->car;
  if (wish.to_go < car.nose + car.tail + kNearTheEnd) {
    // The end itself is taken, and it can get no nearer.
    begin(Manoeuvre::Parked, 0, pilot);
  } else if (pilot.tries < (wish.alignment < kAskew ? kTriesAtTurn : kTriesAtObstacle) ||
             (for_car && pilot.waited_for > 2 * patience)) {
    back_out(now, wish, pilot);
  }
}

void while_following(const Situation& now, const Aim& wish, Autopilot& pilot) {
  if (pilot.progress > pilot.trouble + kPastTrouble) pilot.tries = 0;
  if (wish.to_go < kThere) {
    if (std::abs(now.speed) < kStill) arrive(now, wish, pilot);
  } else if (wish.must_turn && pilot.leg > 1.5 && now.speed < 3) {
    begin(Manoeuvre::Turning, 1.2 / now.plan->car.tightest, pilot);
  } else if (pilot.stalled_for > kStallSeconds) {
    suspect_obstacle(now, pilot);
    back_out(now, wish, pilot);
  } else if (pilot.hindrance != Hindrance::None) {
    wait(now, wish, pilot);
  }
}

}  // namespace

void choose_manoeuvre(const Situation& now, const Aim& wish, bool means_to_move, Autopilot& pilot) {
  const double seconds = now.step->seconds;
  const bool forwards = pilot.manoeuvre == Manoeuvre::Following;
  pilot.leg += std::max(0.0, forwards ? now.speed : -now.speed) * seconds;
  pilot.stalled_for += seconds;
  if (!means_to_move || distance(now.position, pilot.last_moved) > kStallReach) {
    pilot.last_moved = now.position;
    pilot.stalled_for = 0;
  }
  pilot.waited_for = means_to_move || std::abs(now.speed) > kStill ? 0 : pilot.waited_for + seconds;

  if (forwards) {
    while_following(now, wish, pilot);
  } else if (pilot.manoeuvre != Manoeuvre::Parked) {
    const bool turned = pilot.manoeuvre == Manoeuvre::Turning && wish.alignment > kTurnedEnough;
    if (turned || pilot.leg_limit - pilot.leg < kThere || pilot.stalled_for > kStallSeconds) {
      begin(Manoeuvre::Following, 0, pilot);
    }
  }
}

}  // namespace crossway::physics::autopilot
