#pragma once

// The arithmetic of car following. It only chooses between numbers, and never between things to do, so one text serves
// for a `double` and for a `Four`, of four.hpp.

#include <cmath>
#include <type_traits>

namespace crossway::traffic {

/// Every vehicle can brake this hard, and none brakes harder. Safety rests on it being the same for all.
constexpr double kHardBraking = 7;
/// The share of their hardest chosen braking at which drivers plan to slow down.
constexpr double kEasyBrakingShare = 0.6;
/// A driver at rest does not set off for less than this, which is what makes a queue start in order.
constexpr double kWorthStarting = 0.8;

namespace following {

template <class Number>
[[gnu::always_inline]] inline Number least(Number a, Number b) {
  return b < a ? b : a;
}
template <class Number>
[[gnu::always_inline]] inline Number most(Number a, Number b) {
  return a < b ? b : a;
}

template <class Number>
[[gnu::always_inline]] inline Number square_root(Number value) {
  if constexpr (std::is_floating_point_v<Number>) {
    return std::sqrt(value);
  } else {
    return Number{std::sqrt(value[0]), std::sqrt(value[1]), std::sqrt(value[2]), std::sqrt(value[3])};
  }
}

template <class Number>
[[gnu::always_inline]] constexpr Number stopping_distance(Number speed, auto braking) {
  return speed * speed * (0.5 / braking);
}

/// The highest speed after this step from which the vehicle, carrying on for `headway` and then braking, stops within
/// `room` of where it is now. A steady gap therefore does not depend on the step.
template <class Number>
[[gnu::always_inline]] inline Number speed_within(Number room, Number speed, auto braking, auto headway, double step) {
  const Number rest = room - (speed * step / 2);
  const auto lag = braking * (headway + (step / 2));
  return rest <= 0 ? Number{} : square_root((lag * lag) + (2 * braking * rest)) - lag;
}

template <class Number>
struct Motion {
  Number speed;  ///< After this step.
  Number advance;
};

/// These are a Slot's.
template <class Number>
struct Driver {
  Number speed;
  Number wish;
  Number headway;
  Number acceleration;
  Number braking;
  Number spacing_time;

  [[nodiscard, gnu::always_inline]] Number easy_braking() const { return kEasyBrakingShare * braking; }

  /// The distance within which it may have to react in this step.
  [[nodiscard, gnu::always_inline]] Number reaction_distance(double step) const {
    const Number soon = most(speed, least(wish, speed + (acceleration * step)));
    return stopping_distance(soon, easy_braking()) + (soon * (step + 0.2)) + 3;
  }

  /// The speed from which it can stop with ease within `metres`.
  [[nodiscard, gnu::always_inline]] Number speed_to_stop(Number metres, double step) const {
    return speed_within(metres, speed, easy_braking(), 0.0, step);
  }

  /// The speed that it would choose with `spare` metres to a leader at `pace`, keeping `share` of its time gap.
  [[nodiscard, gnu::always_inline]] Number speed_behind(Number spare, Number pace, double share, double step) const {
    const Number room = spare + (pace * step) + stopping_distance(pace, easy_braking());
    return speed_within(room, speed, easy_braking(), share * headway, step);
  }

  /// The speed that keeps `spacing_time` behind a leader. See discharge.hpp.
  [[nodiscard, gnu::always_inline]] Number pacing_speed(Number gap, Number pace, double step) const {
    constexpr double kCarLength = 4.5;
    // The time is to where the leader is now, so it must allow for speeding up to the leader's pace.
    constexpr double kPaceShare = 0.5;
    constexpr double kCoasting = 0.7;
    const Number spacing =
        gap + kCarLength + ((pace - (speed / 2)) * step) - (spacing_time * kPaceShare * most(Number{}, pace - speed));
    return most(spacing / (spacing_time + (step / 2)), speed - (kCoasting * step));
  }

  /// What it wishes behind a leader, where it would leave `spacing` at rest.
  [[nodiscard, gnu::always_inline]] Number wish_behind(Number gap, Number spacing, Number pace, double step) const {
    const Number safe = speed_behind(gap - spacing, pace, 1, step);
    return spacing_time > 0 ? least(safe, pacing_speed(gap, pace, step)) : safe;
  }

  /// The share of its acceleration that it uses while it leaves a queue with the road clear.
  [[nodiscard, gnu::always_inline]] Number moving_off(double step) const {
    constexpr double kAtRest = 0.45;
    constexpr double kForEachMetreASecond = 0.1;
    return kAtRest + (kForEachMetreASecond * (speed + (kAtRest * acceleration * step / 2)));
  }

  /// As near to `wanted` as it can go, and still stop within `room`.
  [[nodiscard, gnu::always_inline]] Motion<Number> move(Number wanted, Number room, double step) const {
    constexpr double kCreep = 0.2;
    const Number none{};
    const Number usual = 1 - (0.55 * least(none + 1, speed / wish));
    const Number eagerness = spacing_time > 0 && wanted > wish ? least(usual, moving_off(step)) : usual;
    Number next = least(least(wanted, wish), speed + (acceleration * eagerness * step));
    next = wanted < (speed == 0 ? none + kWorthStarting : none + kCreep) ? none : next;
    next = most(next, speed - (braking * step));
    const auto overshoots = ((speed + next) * step / 2) + stopping_distance(next, kHardBraking) > room;
    next = overshoots ? least(next, speed_within(room, speed, kHardBraking, 0.0, step)) : next;
    next = most(most(next, speed - (kHardBraking * step)), none);
    const Number advance = (speed + next) * step / 2;
    return {next, next == 0 ? least(advance, most(room, stopping_distance(speed, kHardBraking))) : advance};
  }

  /// Whether it is slowed enough to look at other lanes, if it would go at `wanted` behind a leader at `pace`.
  [[nodiscard, gnu::always_inline]] auto is_held_up(Number pace, Number wanted) const {
    return pace <= 0.85 * wish && wanted <= 1.15 * wish;
  }
};

}  // namespace following
}  // namespace crossway::traffic
