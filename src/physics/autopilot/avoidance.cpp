#include "physics/autopilot/avoidance.hpp"

#include <algorithm>
#include <cmath>

#include "physics/autopilot/senses.hpp"

namespace crossway::physics::autopilot {
namespace {

/// Room round the body. A detour is kept with less than it was chosen with, so that the choice does not waver.
struct Room {
  double chosen = 0;
  double kept = 0;
};
constexpr Room kRoomy{.chosen = 0.85, .kept = 0.45};
constexpr Room kTight{.chosen = 0.3, .kept = 0.15};

constexpr auto kOffsets =
    std::to_array<double>({0,  -0.5, 0.5, -1, 1,  -1.5, 1.5, -2, 2,    -2.5, 2.5, -3, 3,   -3.5, 3.5, -4, 4,
                           -5, 5,    -6,  6,  -7, 7,    -8,  8,  -9.5, 9.5,  -11, 11, -13, 13,   -15, 15});
constexpr double kSwerveShare = 0.5;  // Of full lock.
constexpr double kShortestSight = 26;
constexpr double kSightAround = 30;
constexpr double kStandOff = 3;
constexpr double kRoomToPullOut = 5;
constexpr double kPatienceBeforePassing = 4;
constexpr double kOncoming = 0.5;
constexpr double kHeadway = 0.9;
constexpr double kSearchPause = 0.5;
constexpr int kMostExtensions = 5;

double swerve_length(const Outline& car, double shift) {
  return std::max(5.0, std::sqrt(6 * std::abs(shift) / (kSwerveShare * car.tightest)));
}

struct Search {
  const Situation* now = nullptr;
  const Autopilot* pilot = nullptr;
  Obstruction obstruction;
  double range = 0;
  bool tight = false;
  bool abrupt = false;  ///< It steers for the new offset at once, as hard as it takes.

  [[nodiscard]] bool is_oncoming() const { return obstruction.speed < -kOncoming; }
};

/// Keeps to the present detour for as long as it can, is at `offset` by the obstruction, and stays there to `until`.
Detour detour_by(const Search& search, double offset, double until) {
  const Outline& car = search.now->plan->car;
  const Detour& old = search.pilot->detour;
  const double here = search.now->place.station;
  const double there = search.obstruction.station;
  Detour detour{.tight = search.tight};
  double reached = here;
  if (!search.abrupt) {
    const double length = swerve_length(car, std::max(std::abs(offset), std::abs(offset - old.at(there).offset)));
    double from = search.is_oncoming() ? here : std::max(here, there + 1 - length);
    if (old.count > 0 && old.knots[std::min<std::size_t>(old.count - 1, 5)].station < from && old.count > 6)
      from = here;
    for (std::size_t i = 0; i < old.count && old.knots[i].station < from - 0.01 && detour.count < 6; ++i) {
      detour.add(old.knots[i]);
    }
    detour.add(old.at(from));
    const double shortest = 0.75 * swerve_length(car, offset - old.at(from).offset);
    reached = std::max(from + shortest, search.is_oncoming() ? here + (0.35 * (there - here)) : there + 1);
  }
  detour.add({.station = reached, .offset = offset});
  until = std::max(until, reached + 0.5);
  detour.add({.station = until, .offset = offset});
  detour.add({.station = until + swerve_length(car, offset)});
  return detour;
}

/// Stays out for longer and longer, until the way back is clear too.
std::optional<Detour> try_offset(const Search& search, double offset) {
  const Situation& now = *search.now;
  const Outline& car = now.plan->car;
  const double length = car.nose + car.tail;
  double until = search.obstruction.station + length;
  for (int extension = 0; extension <= kMostExtensions; ++extension) {
    const Detour detour = detour_by(search, offset, until);
    until = detour.knots[detour.count - 2].station;
    const double back = detour.knots[detour.count - 1].station;
    const Forecast way = forecast(now, detour, std::max(search.range, until + (2 * length) - now.place.station));
    const std::optional<Obstruction> met =
        look_along(now, way, search.pilot->sightings, (search.tight ? kTight : kRoomy).chosen).standing;
    // What stands well beyond the detour gets one of its own.
    if (!met) {
      const bool gets_past =
          way.poses().back().station > search.obstruction.station + 1 || way.count == way.steps.size();
      const bool ends = !now.plan->line.is_loop() && way.poses().back().station > now.plan->line.length() - 1;
      return gets_past || ends ? std::optional(detour) : std::nullopt;
    }
    if (met->station > back + length) return detour;
    if (met->station < until - 1) return {};
    // With nothing to go round here, a later turn is not helped by staying out.
    if (offset == 0) return met->station > until + length ? std::optional(detour) : std::nullopt;
    if (extension >= 2 && met->station > search.obstruction.station + (5 * length)) return detour;
    until = std::max(until + 2, met->station + (extension * length / 2));
  }
  return {};
}

bool is_barred(const Search& search, double offset, double furthest) {
  return std::abs(offset) > furthest || (search.is_oncoming() && offset > 0);
}

std::optional<Detour> find_detour(Search search) {
  const double planned = search.pilot->detour.at(search.obstruction.station).offset;
  // Two cars that meet must choose alike.
  const double for_the_left = search.obstruction.is_car ? 3 : 0.1;
  const auto cost = [&](double offset) {
    return std::pair(std::abs(offset) + (0.8 * std::abs(offset - planned)) + (offset > 0 ? for_the_left : 0), offset);
  };
  auto offsets = kOffsets;
  std::ranges::sort(offsets, {}, cost);
  const bool slow = search.now->speed < 4;
  const DrivingPlan& plan = *search.now->plan;
  const double furthest = std::max(0.0, (plan.line.width_at(search.obstruction.station) / 2) - plan.car.half_width);
  // Near the line with little room is better than far from it with plenty.
  for (const auto& [from, to] : {std::pair(0.0, 6.5), std::pair(6.5, kForever)}) {
    for (const auto& [tight, abrupt] : {std::pair(false, false), {false, true}, {true, false}, {true, true}}) {
      if ((abrupt && !slow) || (tight && search.is_oncoming())) continue;
      search.tight = tight;
      search.abrupt = abrupt;
      for (const double offset : offsets) {
        if (std::abs(offset) < from || std::abs(offset) >= to || is_barred(search, offset, furthest)) continue;
        if (const std::optional<Detour> detour = try_offset(search, offset)) return detour;
      }
    }
  }
  return {};
}

Slowing slowing_for(const Obstruction& obstruction, double braking) {
  // One that comes towards it needs its half of the gap.
  if (obstruction.speed < -kOncoming) return {.distance = (obstruction.distance / 2) - kStandOff, .braking = braking};
  const double stand_off = obstruction.is_car ? kRoomToPullOut : kStandOff;
  if (obstruction.speed <= 0) return {.distance = obstruction.distance - stand_off, .braking = braking};
  const double gap = obstruction.distance - stand_off - (kHeadway * obstruction.speed);
  return {.speed = std::max(0.0, obstruction.speed + (0.5 * std::min(0.0, gap))),
          .distance = gap,
          .braking = braking,
          .drift = obstruction.speed};
}

/// A car that has only just stopped is likely to drive on, and the more so if there is traffic for it to wait for.
bool waits_for_car(const Outlook& outlook, Autopilot& pilot) {
  const bool stands = outlook.standing && outlook.standing->is_car && outlook.standing->speed > -kOncoming;
  const bool busy =
      std::ranges::any_of(pilot.sightings, [](const Sighting& seen) { return norm(seen.velocity) > kOncoming; });
  const double counted = busy ? kScanSeconds / 4 : kScanSeconds;
  pilot.car_stood_for =
      std::clamp(pilot.car_stood_for + (stands ? counted : -kScanSeconds), 0.0, kPatienceBeforePassing + 1);
  return stands && pilot.car_stood_for < kPatienceBeforePassing;
}

}  // namespace

void look_ahead(const Situation& now, Autopilot& pilot) {
  const double braking = now.plan->line.near(now.place.station).braking;
  const double range = std::min(kLongestSight, kShortestSight + (now.speed * now.speed / (2 * braking)));
  pilot.detour.forget_before(now.place.station - 5);
  Forecast way = forecast(now, pilot.detour, range);
  scan_along(now, way, pilot);
  scan_around(now, now.heading, kSightAround, pilot);
  watch_crossing_car(now, pilot);
  const auto look = [&] {
    Outlook seen = look_along(now, way, pilot.sightings, (pilot.detour.tight ? kTight : kRoomy).kept);
    if (pilot.detour.count > 0) fall_in_behind(now, way, pilot.sightings, seen);
    return seen;
  };
  Outlook outlook = look();

  pilot.next_search = std::max(0.0, pilot.next_search - kScanSeconds);
  const bool patient = waits_for_car(outlook, pilot);
  if (outlook.standing && !patient && pilot.next_search <= 0) {
    scan_across(now, outlook.standing->point, 4, pilot);
    scan_across(now, outlook.standing->point, 20, pilot);
    outlook = look();
    const std::optional<Detour> detour =
        outlook.standing ? find_detour({.now = &now, .pilot = &pilot, .obstruction = *outlook.standing, .range = range})
                         : std::nullopt;
    if (detour) {
      pilot.detour = *detour;
      way = forecast(now, pilot.detour, range);
      scan_along(now, way, pilot);
      outlook = look();
    } else {
      pilot.next_search = now.speed < 0.2 ? 2 * kSearchPause : kSearchPause;
    }
  }

  pilot.slowing = way.slowing;
  pilot.hindrance = Hindrance::None;
  for (const std::optional<Obstruction>& obstruction : {outlook.standing, outlook.moving}) {
    if (!obstruction) continue;
    const Slowing slowing =
        slowing_for(*obstruction, std::min(braking, now.plan->line.near(obstruction->station).braking));
    if (slowing.allows() >= pilot.slowing.allows()) continue;
    pilot.slowing = slowing;
    pilot.hindrance = obstruction->is_car ? Hindrance::Car : Hindrance::Fixed;
  }
}

void look_behind(const Situation& now, double curvature, Autopilot& pilot) {
  constexpr double kRange = 4;
  const Outline& car = now.plan->car;
  for (int sweep = 0; sweep < 2; ++sweep, ++pilot.scans) scan_around(now, -now.heading, 12, pilot);
  scan_across(now, now.position - (now.heading * (car.tail + 1)), car.half_width + 1, pilot);
  const Outlook outlook = look_along(now, forecast_reversing(now, curvature, kRange), pilot.sightings, kRoomy.kept);
  for (const std::optional<Obstruction>& obstruction : {outlook.standing, outlook.moving}) {
    if (obstruction) pilot.leg_limit = std::min(pilot.leg_limit, pilot.leg + obstruction->distance - 0.2);
  }
}

}  // namespace crossway::physics::autopilot
