#include "traffic/forecast.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "traffic/kinematics.hpp"

namespace crossway::traffic {
namespace {

constexpr double kFurthest = 200;
constexpr double kWidestSpacing = 2;
constexpr double kLongestInterval = 0.5;
constexpr double kEasyBraking = 3.5;
constexpr double kBrakingForRed = 6;
constexpr double kOvershoot = 1;
// The cosine of the widest angle at which a car still keeps to a track.
constexpr double kAligned = 0.97;
// Of tracks that fork, a car is on the one that fits where its arc takes it in this time.
constexpr double kTellingSeconds = 0.6;
// Nobody expects a car to turn through more than about a right angle.
constexpr double kWidestTurn = 1.6;

/// To the left, by about `angle` if that is small. It needs no trigonometry.
Vec2 turned(Vec2 direction, double angle) {
  const double t = angle / 2;
  return ((direction * (1 - (t * t))) + (left_of(direction) * (2 * t))) * (1 / (1 + (t * t)));
}

/// Shares of a driver's usual rates. Whichever is the less safe is assumed.
struct Manner {
  double acceleration = 1;
  double braking = 1;
};
constexpr Manner kSluggish{.acceleration = 0.65};
constexpr Manner kBrisk{.braking = 0.4};

struct Footing {
  TrackId track;
  double position = 0;
  double offset = 0;  ///< To the left.
};

Footing footing_of(const Traffic& traffic, const Intruder& intruder) {
  const Vec2 centre = intruder.box.centre;
  const Vec2 travel = turned(intruder.velocity, intruder.turn_rate * kTellingSeconds / 2) * kTellingSeconds;
  Footing best;
  double least = kForever;
  for (const TrackId id : traffic.site->tracks.ids()) {
    const Track& track = traffic.track(id);
    const Path& path = track.path;
    if (path.length() == 0 || distance(path.points().front().xy(), centre) > path.length() + track.width) continue;
    const double position = path.project(centre);
    const Vec3 point = path.at(position);
    const Vec2 direction = path.direction_at(position);
    const double apart = distance(point.xy(), centre);
    if (apart > track.width / 2 || std::abs(point.z - intruder.ground) > Intruder::kStorey ||
        dot(direction, unit(intruder.velocity)) < kAligned)
      continue;
    const double misfit = apart + distance(path.at(position + norm(travel)).xy(), centre + travel);
    if (misfit >= least) continue;
    least = misfit;
    best = {.track = id,
            .position = position + dot(direction, centre - point.xy()),
            .offset = cross(direction, centre - point.xy())};
  }
  return best;
}

/// Round a roundabout, and otherwise as straight on as can be.
TrackId likely_after(const Traffic& traffic, const Track& track) {
  if (!track.is_lane()) return track.to;
  if (track.exits.empty()) return {};
  const Vec2 direction = track.path.direction_at(track.length());
  return std::ranges::max(track.exits, {}, [&](TrackId id) {
    const Track& exit = traffic.track(id);
    const double straightness = dot(direction, traffic.track(exit.to).path.direction_at(0));
    return std::pair(is_in_roundabout(*traffic.site, exit.to),
                     straightness - (exit.role == Track::Role::Shortcut ? 1 : 0));
  });
}

bool stops_for(Aspect aspect, double speed, double metres) {
  return says_stop(aspect) &&
         stopping_distance(speed, is_red(aspect) ? kBrakingForRed : kEasyBraking) <= metres + kOvershoot;
}

void follow_tracks(const Traffic& traffic, const Intruder& intruder, Footing footing, double spacing, int count,
                   Forecast& forecast) {
  const double speed = norm(intruder.velocity);
  const Track* track = &traffic.track(footing.track);
  if (!track->is_lane()) forecast.movement = footing.track;
  TrackId next = likely_after(traffic, *track);
  double start = -footing.position;
  for (int i = 1; i <= count; ++i) {
    const double metres = i * spacing;
    while (next) {
      const Track& after = traffic.track(next);
      const double to_line = start + track->length() - intruder.box.half_length;
      if (metres > to_line && stops_for(traffic.signals->aspect(after), speed, to_line)) return;
      if (metres <= start + track->length()) break;
      if (!forecast.movement) forecast.movement = next;
      start += track->length();
      track = &after;
      next = likely_after(traffic, after);
    }
    const Vec3 point = track->path.at(metres - start);
    const Vec2 direction = track->path.direction_at(metres - start);
    Box box = intruder.box;
    box.centre = point.xy() + (left_of(direction) * footing.offset);
    box.axis = direction;
    forecast.glimpses.push_back(
        {.box = box, .ground = point.z, .velocity = direction * speed, .seconds = metres / speed});
  }
}

void follow_arc(const Intruder& intruder, double spacing, int count, Forecast& forecast) {
  const double interval = spacing / norm(intruder.velocity);
  Glimpse glimpse = glimpse_of(intruder);
  for (int i = 1; i <= count; ++i) {
    const double angle =
        std::abs(intruder.turn_rate) * glimpse.seconds < kWidestTurn ? intruder.turn_rate * interval : 0;
    glimpse.box.centre = glimpse.box.centre + (turned(glimpse.velocity, angle / 2) * interval);
    glimpse.box.axis = turned(glimpse.box.axis, angle);
    glimpse.velocity = turned(glimpse.velocity, angle);
    glimpse.seconds += interval;
    forecast.glimpses.push_back(glimpse);
  }
}

double metres_in(const Slot& slot, double speed, double pace, double seconds, Manner manner) {
  const double acceleration =
      pace > speed ? manner.acceleration * slot.acceleration : -manner.braking * slot.easy_braking();
  const double ramp = std::min(seconds, (pace - speed) / acceleration);
  return (speed * ramp) + (acceleration * ramp * ramp / 2) + (pace * (seconds - ramp));
}

double mile_after(const Rehearsal& rehearsal, const Intent& intent, double seconds, Manner manner) {
  const Slot& slot = rehearsal.slot();
  const double mile =
      rehearsal.mile() + metres_in(slot, slot.speed, intent.pace, std::max(0.0, seconds - intent.delay), manner);
  if (mile <= intent.free_from) return mile;
  return intent.free_from +
         metres_in(slot, intent.pace, intent.free_pace, (mile - intent.free_from) / intent.pace, manner);
}

}  // namespace

const Forecast& foresee(const Traffic& traffic, const Intruder& intruder) {
  thread_local Forecast forecast;
  forecast.glimpses.assign(1, glimpse_of(intruder));
  forecast.movement = {};
  const double speed = norm(intruder.velocity);
  const double spacing = std::min(kWidestSpacing, kLongestInterval * speed);
  const int count = static_cast<int>(std::min(kFurthest, kForecastSeconds * speed) / spacing);
  if (const Footing footing = footing_of(traffic, intruder); footing.track) {
    follow_tracks(traffic, intruder, footing, spacing, count, forecast);
  } else {
    follow_arc(intruder, spacing, count, forecast);
  }
  const double needs = stopping_distance(speed, kEasyBraking) + (speed * traffic.step);
  forecast.sure = std::min(forecast.glimpses.size(), 1 + static_cast<std::size_t>(needs / spacing));
  return forecast;
}

bool meets(const Rehearsal& rehearsal, std::span<const Glimpse> glimpses, const Intent& intent) {
  return std::ranges::any_of(glimpses, [&](const Glimpse& glimpse) {
    if (glimpse.seconds + intent.behind_by < intent.delay) return false;
    const double from = mile_after(rehearsal, intent, glimpse.seconds - intent.ahead_by, kSluggish);
    const Span miles{
        .from = intent.waits_there ? std::min(from, intent.until) : from,
        .to = std::min(intent.until, mile_after(rehearsal, intent, glimpse.seconds + intent.behind_by, kBrisk))};
    return rehearsal.march(glimpse, miles, kElbowRoom).contact < kForever;
  });
}

bool bears_down_on(const Rehearsal& rehearsal, std::span<const Glimpse> glimpses) {
  const Span here{.from = rehearsal.mile(), .to = rehearsal.mile()};
  return std::ranges::any_of(
      glimpses, [&](const Glimpse& glimpse) { return rehearsal.march(glimpse, here, 0).contact < kForever; });
}

}  // namespace crossway::traffic
