#include <algorithm>
#include <numbers>

#include "game/arena.hpp"
#include "game/bearings.hpp"
#include "physics/bodies.hpp"

namespace crossway::game {
namespace {

constexpr double kRing = 40;
/// The middle of the ring is up to this far from the middle of the field.
constexpr double kRingDrift = 20;
constexpr double kApartFromCars = 16;
constexpr double kApartFromProps = 4;
constexpr double kClearRun = 14;
constexpr double kRestartRoom = 2;
constexpr double kRestartLevel = 0.97;
/// Metres further from its wish that a start would rather be, than a metre too near to something.
constexpr double kCrowdingCost = 40;

Vec2 any_way(Random& random) { return turned({1, 0}, random.between(-std::numbers::pi, std::numbers::pi)); }

/// What stands about and could move, and how far to keep from it.
struct Neighbour {
  Vec2 position;
  double apart = 0;
};

std::vector<Neighbour> neighbours_in(const Arena& arena, CarId but = {}) {
  const physics::Bodies& bodies = arena.physics->bodies();
  std::vector<Neighbour> neighbours;
  for (const CarId car : arena.physics->cars()) {
    if (car != but) neighbours.push_back({bodies.cars[car].motion.position.xy(), kApartFromCars});
  }
  for (const PropId id : bodies.props.ids()) {
    const Prop& prop = arena.site->physical->props[id];
    if (prop.is_loose())
      neighbours.push_back({bodies.props[id].position.xy(), kApartFromProps + (norm(prop.size.xy()) / 2)});
  }
  return neighbours;
}

Start start_near(const Field& field, Vec2 wish, Vec2 centre, std::span<const Neighbour> neighbours) {
  Vec2 best;
  double least = kForever;
  for (const Vec2 spot : field.spots()) {
    double cost = distance(spot, wish);
    if (cost >= least) continue;
    for (const Neighbour& other : neighbours) {
      cost += kCrowdingCost * std::max(0.0, other.apart - distance(spot, other.position));
    }
    if (cost < least) best = spot;
    least = std::min(least, cost);
  }
  const Vec2 inwards = unit(centre - best);
  for (const double angle : {0.0, 0.4, -0.4, 0.8, -0.8, 1.4, -1.4}) {
    const Vec2 heading = turned(inwards, angle);
    if (field.is_open(best, best + (heading * kClearRun), 2)) return {best, heading};
  }
  return {best, inwards};
}

}  // namespace

std::vector<Start> starts_of_round(const Arena& arena, std::size_t count, Random random) {
  const double drift = random.between(0, kRingDrift);
  const Vec2 centre = arena.field.middle() + (any_way(random) * drift);
  const Vec2 first = any_way(random);
  std::vector<Neighbour> neighbours = neighbours_in(arena);
  std::vector<Start> starts;
  starts.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2 wish = centre + (turned(first, 2 * std::numbers::pi * i / count) * kRing);
    starts.push_back(start_near(arena.field, wish, centre, neighbours));
    neighbours.push_back({starts.back().position, kApartFromCars});
  }
  for (std::size_t i = count; i > 1; --i) std::swap(starts[i - 1], starts[random.bits() % i]);
  return starts;
}

Start start_of_latecomer(const Arena& arena, const State& state, Random random) {
  Vec2 sum;
  int count = 0;
  for (const Player& player : state.players) {
    if (!player.car) continue;
    sum = sum + arena.physics->bodies().cars[player.car].motion.position.xy();
    ++count;
  }
  const Vec2 centre = count > 0 ? sum * (1.0 / count) : arena.field.middle();
  return start_near(arena.field, centre + (any_way(random) * kRing), centre, neighbours_in(arena));
}

std::optional<Start> better_restart(const Arena& arena, CarId car) {
  const physics::Motion& motion = arena.physics->bodies().cars[car].motion;
  const Vec2 here = motion.position.xy();
  const Vec2 ahead = here + (unit(motion.rotation.ahead().xy()) * kClearRun);
  const bool is_roomy = std::min(arena.field.room_at(here), arena.field.room_at(ahead)) > kRestartRoom;
  if (is_roomy && motion.rotation.up().z > kRestartLevel && arena.field.is_open(here, ahead, kRestartRoom)) return {};
  const Start start = start_near(arena.field, here, arena.field.middle(), neighbours_in(arena, car));
  // A person may have driven to where computer drivers cannot go.
  return distance(start.position, here) < kRing ? std::optional(start) : std::nullopt;
}

}  // namespace crossway::game
