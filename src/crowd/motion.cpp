// The hard constraint. Walkers move one at a time, each only as far as it touches nobody and stays on its ground, so
// that whatever steering asks for, there is never an overlap to undo.

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "crowd/scene.hpp"

namespace crossway::crowd {
namespace {

constexpr float kTurnRate = 4;  ///< Radians a second.
constexpr float kNudgeSpeed = 0.8F;
/// How much a nudge sends someone to the side rather than back.
constexpr float kAside = 0.7F;
constexpr int kNudgeDepth = 30;

struct Touch {
  float share = 1;  ///< Of the move that can be made.
  Point towards;
  std::uint32_t other = 0;
};

/// When `nudging`, those who have been nudged already do not count.
Touch first_touch(const Scene& scene, std::uint32_t index, Point move, bool nudging = false) {
  const std::vector<Walker>& walkers = scene.people->walkers;
  const Walker& walker = walkers[index];
  const float length = square(move);
  Touch first;
  for (std::uint32_t i = scene.contacts.starts[index]; i < scene.contacts.starts[index + 1]; ++i) {
    const std::uint32_t other = scene.contacts.others[i];
    const Point between = walkers[other].at - walker.at;
    const float closing = dot(between, move);
    const float beyond = square(between) - square(kApart);

    if (beyond - (2 * std::max(closing, 0.0F)) > 0 || closing <= 0) continue;
    const float root = square(closing) - (length * beyond);
    if (root <= 0 || std::abs(walkers[other].z - walker.z) > kStorey || (nudging && scene.was_nudged[other])) continue;
    // Sliding along someone must not be stopped by rounding.
    if (square(between) - (square(closing) / length) > square(kApart - kGraze)) continue;
    const float share = std::max(0.0F, (closing - std::sqrt(root)) / length);
    if (share < first.share || (share == first.share && other < first.other))
      first = {.share = share, .towards = between - (move * share), .other = other};
  }
  return first;
}

/// Where a walker gets to, sliding along the first person that it touches.
Point allowed_end(const Scene& scene, std::uint32_t index, Point end) {
  const Walker& walker = scene.people->walkers[index];
  const Point move = end - walker.at;
  const Touch touch = first_touch(scene, index, move);
  if (touch.share >= 1) return end;
  const Point normal = unit(touch.towards, {});
  const Point slide = confine(scene, walker, end - (normal * (dot(move, normal) * (1 - touch.share)))) - walker.at;
  const float slid = first_touch(scene, index, slide).share;
  const Point best = square(slide * slid) > square(move * touch.share) ? slide * slid : move * touch.share;
  // Part of a move may cut the corner of an obstacle.
  const Point reached = walker.at + best;
  return square(best) > 1e-8F && confine(scene, walker, reached) == reached ? reached : walker.at;
}

void turn(Walker& walker, float most) {
  if (dot(walker.facing, walker.look) > 1 - (square(most) / 2)) {
    walker.facing = walker.look;
    return;
  }
  const float towards = cross(walker.facing, walker.look) > 0 ? -most : most;
  walker.facing = unit(walker.facing + (right_of(walker.facing) * towards), walker.look);
}

void find_footing(Scene& scene, Walker& walker, Point target, bool jostled) {
  const auto is_on = [](const Way& way, Point point) {
    return way.crossing ? way.has_on_landing(way.local(point)) : way.holds(way.local(point));
  };
  if (walker.aside && is_on(scene.way_of(walker), walker.at)) walker.aside = {};
  const Way& way = scene.way_under(walker);
  const Point local = way.local(target);
  const bool leaves = way.crossing
                          ? std::abs(local.y) > way.reach || local.x < way.kerbs.back || local.x > way.kerbs.front
                          : !way.holds(local);
  if (leaves) spill_over(scene, walker, target, jostled);
}

void climb(const Scene& scene, std::uint32_t index, const Way& way, float most) {
  const Walker& walker = scene.people->walkers[index];
  if (way.slope == 0 && walker.z == way.z) return;
  change_height(scene, index, walker.z + std::clamp(way.height_at(way.local(walker.at).x) - walker.z, -most, most));
}

/// `depth` is how many people in a row it may nudge.
void move(Scene& scene, std::uint32_t index, Point by, int depth);

/// Moves those who are in the way of a move aside, each at most once.
void make_way(Scene& scene, std::uint32_t index, Point by, int depth) {
  const Point ahead = unit(by, {});
  const Point side = scene.ground.beside(ahead);
  for (int each = 0; each < 3; ++each) {
    const Touch touch = first_touch(scene, index, by, true);
    if (touch.share >= 1) return;
    scene.was_nudged[touch.other] = true;
    const Walker& other = scene.people->walkers[touch.other];

    const Point normal = unit(touch.towards, {});
    const Point own_side = scene.way_of(other).side;
    const Point aside = side * (dot(normal + (own_side * 0.3F), side) > 0 ? kAside : -kAside);
    const Point direction = unit(normal + aside, normal);
    const float needed = dot(by, normal) * (1 - touch.share) / std::max(0.5F, dot(direction, normal));
    // With its own move, it must go no further than contacts were found for.
    const float own = other.pressing > 0 ? 0 : norm(other.velocity);
    const float most = std::clamp((kHurry * other.pace) - own, 0.0F, kNudgeSpeed) * scene.sub_step;
    move(scene, touch.other, direction * std::min(needed + 0.005F, most), depth - 1);
  }
}

void move(Scene& scene, std::uint32_t index, Point by, int depth) {
  Walker& walker = scene.people->walkers[index];
  const Point target = walker.at + by;
  walker.stroll = 0;
  const Way* way = &scene.way_of(walker);
  Point end = target;
  if (way->crossing || way->clutter != Way::kClear || walker.aside || !way->holds(way->local(target)) ||
      !scene.cars.empty()) {
    find_footing(scene, walker, target, depth > 0);
    way = &scene.way_under(walker);
    end = confine(scene, walker, target);
  }
  if (depth > 0) make_way(scene, index, end - walker.at, depth);
  end = allowed_end(scene, index, end);
  if (!scene.cars.empty() && steps_in_front(scene.cars, walker, end)) end = walker.at;
  const float distance = norm(end - walker.at);
  walker.at = end;
  walker.travelled += distance;
  climb(scene, index, *way, distance);
  if (way->crossing) note_progress(scene, walker);
}

/// What `move` comes to for a stroller who touches nobody. False if it would.
bool stroll(const Scene& scene, Walker& walker, std::uint32_t index) {
  const Point by = walker.velocity * scene.sub_step;
  const bool is_alone = scene.contacts.starts[index] == scene.contacts.starts[index + 1];
  if (!is_alone && first_touch(scene, index, by).share < 1) return false;
  if (!scene.cars.empty() && car_entered(scene.cars, walker, walker.at + by) != nullptr) return false;
  const float distance = walker.pace * scene.sub_step;
  walker.at = walker.at + by;
  walker.travelled += distance;
  climb(scene, index, scene.way_of(walker), distance);
  return true;
}

void walk(Scene& scene, Walker& walker, std::uint32_t index) {
  if (walker.progress != Progress::Elsewhere) heed_kerb(scene, walker);
  if (walker.pressing > 0) {
    scene.pressers.push_back(index);
  } else if (walker.velocity != Point{}) {
    move(scene, index, walker.velocity * scene.sub_step, 0);
  }
}

}  // namespace

void change_height(const Scene& scene, std::uint32_t index, float z) {
  Walker& walker = scene.people->walkers[index];
  for (std::uint32_t i = scene.contacts.starts[index]; i < scene.contacts.starts[index + 1]; ++i) {
    const Walker& other = scene.people->walkers[scene.contacts.others[i]];
    const bool comes_level = std::abs(other.z - walker.z) > kStorey && std::abs(other.z - z) <= kStorey;
    if (comes_level && square(other.at - walker.at) < square(kApart)) return;
  }
  walker.z = z;
}

void move_walkers(Scene& scene, bool first_of_tick) {
  std::vector<Walker>& walkers = scene.people->walkers;
  const float most_turn = kTurnRate * scene.sub_step;
  scene.pressers.clear();
  for (std::uint32_t i = 0; Walker& walker : walkers) {
    if (first_of_tick) walker.travelled = 0;
    if (walker.stroll == 0 || !stroll(scene, walker, i)) walk(scene, walker, i);
    if (walker.facing != walker.look) turn(walker, most_turn);
    ++i;
  }
  if (scene.pressers.empty()) return;
  // The highest in rank nudges first, and so gets on whatever the others do.
  std::ranges::sort(scene.pressers, std::greater{}, [&](std::uint32_t i) { return std::pair(walkers[i].rank, i); });
  scene.was_nudged.assign(walkers.size(), false);
  for (const std::uint32_t i : scene.pressers) {
    if (scene.was_nudged[i] || walkers[i].velocity == Point{}) continue;
    scene.was_nudged[i] = true;
    move(scene, i, walkers[i].velocity * scene.sub_step, kNudgeDepth);
  }
}

}  // namespace crossway::crowd
