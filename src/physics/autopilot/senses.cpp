#include "physics/autopilot/senses.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace crossway::physics::autopilot {
namespace {

constexpr std::size_t kMostSightings = 128;
// Seconds for which a sighting is trusted.
constexpr double kFixedLife = 60;
constexpr double kLooseLife = 10;
constexpr double kStandingCarLife = 4;
constexpr double kMovingLife = 1.2;
constexpr double kLeftBehind = 25;

// Low rays pass under cars, and the middle ones under a rover.
constexpr double kMiddleHeight = 0.6;
constexpr double kTopHeight = 1.15;
constexpr double kGentle = 0.87;  // The cosine of the steepest face that is driven up.
constexpr double kLongestPiece = 16;
constexpr double kShortestPiece = 2.5;
constexpr double kBesideBody = 0.7;
constexpr double kWatchedWidth = 9;
constexpr int kLowLanes = 3;
constexpr int kHighLanes = 2;
constexpr int kRaysAround = 5;
constexpr int kRaysAcross = 24;

/// From 0 to 1. Steps of the golden ratio fill the gaps most evenly.
double sweep_of(const Autopilot& pilot) {
  const double turns = pilot.scans * std::numbers::phi;
  return turns - std::floor(turns);
}

void remember(const Situation& now, const Sighting& seen, Autopilot& pilot) {
  std::vector<Sighting>& known = pilot.sightings;
  known.reserve(kMostSightings);
  const double same = 0.12 + (0.01 * distance(seen.point, now.position));
  bool is_new = true;
  for (Sighting& old : known) {
    if (old.car != seen.car) continue;
    if (seen.car) {
      old.velocity = seen.velocity;
      old.life = std::min(old.life, seen.life);
    }
    if (const Vec2 apart = old.point - seen.point; is_new && dot(apart, apart) < same * same) {
      old.velocity = seen.velocity;
      old.life = seen.life;
      is_new = false;
    }
  }
  if (!is_new) return;
  if (known.size() < kMostSightings) {
    known.push_back(seen);
    return;
  }
  // The one that adds least goes: a long wall then thins out evenly, and a lone post is kept.
  const auto crowding = [&](const Sighting& old) { return dot(old.point - seen.point, old.point - seen.point); };
  const auto nearest = std::ranges::min_element(known, {}, crowding);
  const auto remoteness = [&](const Sighting& old) { return distance(old.point, now.position) - (old.life / 2); };
  *(crowding(*nearest) < 0.5 ? nearest : std::ranges::max_element(known, {}, remoteness)) = seen;
}

double life_of(const Hit& hit) {
  if (!hit.body) return kFixedLife;
  if (norm(hit.velocity.xy()) > 0.3) return kMovingLife;
  return hit.owner.car ? kStandingCarLife : kLooseLife;
}

bool is_obstacle(const Hit& hit, const Terrain& terrain) {
  // A piece that starts inside something fixed has come in through a ramp.
  return hit.body || (hit.distance > 0 && dot(hit.normal, terrain.normal_at(hit.point.xy())) <= kGentle);
}

/// One ray, cast piece by piece over the ground.
class Ray {
 public:
  Ray(const Situation& now, Autopilot& pilot, Vec2 from, double height)
      : now_(&now), pilot_(&pilot), height_(height), tip_(above(from)) {}

  /// False once it has met an obstacle.
  bool extend(Vec2 to) { return extend(above(to)); }

 private:
  [[nodiscard]] Vec3 above(Vec2 point) const {
    return at_height(point, now_->step->terrain->height_at(point) + height_);
  }

  bool extend(Vec3 to) {
    const double length = length_of(to - tip_);
    if (length > kShortestPiece) {
      const Vec3 straight = mix(tip_, to, 0.5);
      const Vec3 middle = above(straight.xy());
      const bool strays = std::abs(middle.z - straight.z) > 0.4 * height_;
      if (strays || (length > kLongestPiece && !now_->step->terrain->is_plain())) return extend(middle) && extend(to);
    }
    const Vec3 from = std::exchange(tip_, to);
    if (length < 0.01) return true;
    const CarStep& step = *now_->step;
    const std::optional<Hit> hit =
        step.space->cast_ray(from, (to - from) * (1 / length), length, Sight::Obstacles, step.body);
    const bool is_stopped = hit && is_obstacle(*hit, *step.terrain);
    if (step.rays) step.rays->push_back({.from = from, .to = is_stopped ? hit->point : to, .hit = is_stopped});
    if (!is_stopped) return true;
    remember(*now_,
             {.point = hit->point.xy(), .velocity = hit->velocity.xy(), .car = hit->owner.car, .life = life_of(*hit)},
             *pilot_);
    return false;
  }

  const Situation* now_;
  Autopilot* pilot_;
  double height_;
  Vec3 tip_;
};

double upper_height(std::uint32_t turn) { return turn % 3 == 0 ? kTopHeight : kMiddleHeight; }

void scan_lane(const Situation& now, std::span<const Pose> poses, double across, double height, Autopilot& pilot) {
  const Outline& car = now.plan->car;
  const double side = ((2 * across) - 1) * (car.half_width + kBesideBody);
  const auto beside = [&](const Pose& pose, double ahead) {
    return pose.position + (pose.heading * ahead) + (left_of(pose.heading) * side);
  };
  Ray ray(now, pilot, beside(poses.front(), 0), height);
  const Pose* from = poses.data();
  for (const Pose& pose : poses) {
    // An arc strays from its chord by an eighth of its length times its turn.
    const double length = pose.distance - from->distance;
    if (length < kLongestPiece - 3 && length * distance(pose.heading, from->heading) < 1.2) continue;
    if (!ray.extend(beside(pose, car.nose / 2))) return;
    from = &pose;
  }
  ray.extend(beside(poses.back(), car.nose + kBesideBody));
}

}  // namespace

void age_sightings(const Situation& now, double seconds, Autopilot& pilot) {
  for (Sighting& seen : pilot.sightings) {
    seen.point = seen.point + (seen.velocity * seconds);
    seen.life -= seconds;
  }
  std::erase_if(pilot.sightings, [&](const Sighting& seen) {
    return seen.life <= 0 || dot(seen.point - now.position, now.heading) < -kLeftBehind;
  });
}

void scan_around(const Situation& now, Vec2 facing, double range, Autopilot& pilot) {
  for (std::uint32_t i = 0; i < kRaysAround; ++i) {
    // The tangent of half the angle. Its cube gathers the rays ahead.
    const double even = (2 * (i + sweep_of(pilot)) / kRaysAround) - 1;
    const double half = even * (0.8 + (0.7 * even * even));
    const Vec2 way = unit((facing * (1 - (half * half))) + (left_of(facing) * (2 * half)));
    const std::uint32_t turn = i + pilot.scans;
    const double height = turn % 2 == 0 ? now.plan->car.step_over : upper_height(turn / 2);
    Ray(now, pilot, now.position, height).extend(now.position + (way * (range / (1 + (half * half / 2)))));
  }
}

void scan_along(const Situation& now, const Forecast& way, Autopilot& pilot) {
  const double sweep = sweep_of(pilot);
  for (int i = 0; i < kLowLanes; ++i)
    scan_lane(now, way.poses(), (i + sweep) / kLowLanes, now.plan->car.step_over, pilot);
  for (std::uint32_t i = 0; i < kHighLanes; ++i) {
    scan_lane(now, way.poses(), (i + sweep) / kHighLanes, upper_height(i + pilot.scans), pilot);
  }
}

void scan_across(const Situation& now, Vec2 point, double half_width, Autopilot& pilot) {
  const Vec2 facing = unit(point - now.position);
  for (std::uint32_t i = 0; i < kRaysAcross; ++i) {
    const Vec2 to = point + (left_of(facing) * (half_width * ((2 * (i + sweep_of(pilot)) / kRaysAcross) - 1)));
    const double height = i % 2 == 0 ? now.plan->car.step_over : upper_height(i / 2);
    Ray(now, pilot, now.position, height).extend(to + (unit(to - now.position) * 8));
  }
}

void watch_crossing_car(const Situation& now, Autopilot& pilot) {
  std::optional<Vec2> nearest;
  for (const Sighting& seen : pilot.sightings) {
    const double speed = norm(seen.velocity);
    const Vec2 to = seen.point - now.position;
    if (!seen.car || speed < 0.3 || dot(seen.velocity, now.heading) > 0.9 * speed || dot(to, now.heading) < 0) continue;
    if (!nearest || norm(to) < norm(*nearest)) nearest = to;
  }
  if (!nearest) return;
  const Vec2 facing = unit(*nearest);
  for (std::uint32_t i = 0; i < kRaysAround; ++i) {
    const double across = kWatchedWidth * (((i + sweep_of(pilot)) / kRaysAround) - 0.5);
    Ray(now, pilot, now.position, upper_height(i + pilot.scans))
        .extend(now.position + *nearest + (facing * 5) + (left_of(facing) * across));
  }
}

void suspect_obstacle(const Situation& now, Autopilot& pilot) {
  const Outline& car = now.plan->car;
  for (const double side : {-1.0, 0.0, 1.0}) {
    const Vec2 point =
        now.position + (now.heading * (car.nose + 0.1)) + (left_of(now.heading) * (side * car.half_width));
    remember(now, {.point = point, .life = 2 * kFixedLife}, pilot);
  }
}

}  // namespace crossway::physics::autopilot
