// The soft part. A walker takes the direction in which it expects to get furthest, at a speed that keeps a time gap to
// whoever is ahead. One who is blocked presses, and those of lower rank make room.

#include <algorithm>
#include <array>
#include <cmath>

#include "crowd/aim.hpp"
#include "crowd/fan.hpp"

namespace crossway::crowd {
namespace {

constexpr float kSight = 3;
constexpr float kHorizon = 2.4F;
constexpr float kTimeGap = 0.85F;
constexpr float kStandingGap = 0.1F;
constexpr float kQueueGap = 0.22F;
constexpr float kShoulders = kApart + 0.005F;
constexpr float kComfort = 0.56F;
constexpr float kAcceleration = 1.6F;
constexpr float kBlockedSpeed = 0.35F;
constexpr float kSqueezeSpeed = 0.35F;
constexpr std::uint8_t kPressBeats = 3;
/// The cosine within which two go the same way.
constexpr float kSameWay = 0.6F;

/// What a metre along each ray of a fan is worth, and how many count.
constexpr std::array<float, Fan::kRays> kWorth{1, 0.94F, 0.92F, 0.8F, 0.77F, 0.5F, 0.47F, 0.2F};
constexpr std::array<float, Fan::kRays> kCounted{kHorizon, kHorizon, kHorizon, 2, 2, 1.1F, 1.1F, 0.6F};

/// A rank is passed on, one less each time, until its low bits run out.
constexpr std::uint32_t kRelays = 7;
bool can_pass_on(std::uint32_t rank) { return (rank & kRelays) != 0; }

/// Those on a road or in a narrow, then other walkers, those on the wrong side, and those who stand by choice. Within
/// each, whoever has been held up longest.
std::uint32_t rank_of(const Walker& walker, const Aim& aim) {
  std::uint32_t standing = aim.astray ? 1 : 3;
  if (walker.progress == Progress::OnRoad || walker.progress == Progress::Past || walker.in_narrow)
    standing = aim.astray ? 4 : 5;
  if (aim.mode != Aim::Mode::Walking && walker.progress != Progress::Past) standing = 0;
  return (standing << 28U) | (std::min<std::uint32_t>(walker.held, 0xfff) << 16U) | ((walker.serial & 0x1fffU) << 3U) |
         kRelays;
}

bool is_in_way(const Walker& of, Point wish, Point point, float within) {
  const Point between = point - of.at;
  return dot(between, wish) > 0.03F && std::abs(cross(wish, between)) < kApart + 0.03F &&
         square(between) < square(within);
}

/// Lists those that a walker could touch before the next beat, and returns those that it heeds.
std::span<const std::uint32_t> look_round(Scene& scene, std::uint32_t index, Point heading) {
  const Walker& walker = scene.people->walkers[index];
  const float stride = 1.03F * kHurry * scene.beat;
  const float own_reach = kApart + 0.05F + (stride * walker.pace);
  const float range = own_reach + (stride * scene.grid.top_pace());
  const Point at = walker.at;
  const Point focus = at + (heading * (kSight * 0.38F));
  const float radius = kSight * 0.62F;
  const Point low{std::min(at.x - range, focus.x - radius), std::min(at.y - range, focus.y - radius)};
  const Point high{std::max(at.x + range, focus.x + radius), std::max(at.y + range, focus.y + radius)};

  std::vector<std::uint32_t>& contacts = scene.contacts.others;
  std::size_t touching = scene.contacts.starts[index];
  const std::size_t everyone = scene.grid.entries().size();
  if (contacts.size() <= touching + everyone) contacts.resize(2 * (touching + everyone));
  std::uint32_t* const near = contacts.data();
  std::uint32_t* const seen = scene.in_sight.data();
  std::size_t seeing = 0;
  scene.grid.scan(low, high, [&](std::span<const Grid::Entry> entries) {
    for (const Grid::Entry& entry : entries) {
      const std::size_t is_other = entry.walker != index ? 1 : 0;
      near[touching] = seen[seeing] = entry.walker;
      touching += square(entry.at - at) < square(own_reach + (stride * entry.pace)) ? is_other : 0;
      seeing += square(entry.at - focus) < square(radius) ? is_other : 0;
    }
  });
  scene.contacts.starts[index + 1] = static_cast<std::uint32_t>(touching);
  return {seen, seeing};
}

/// What a walker makes of those round it.
struct View {
  Fan now{kSight};         ///< As they stand.
  Fan expected{kHorizon};  ///< As they will stand when it gets there.
  const Walker* pusher = nullptr;
};

/// Takes over the rank of one who presses from behind, or notes one to give way to.
void heed_pressure(Walker& walker, const Aim& aim, const Walker& other, View& view) {
  if (!is_in_way(other, other.wish, walker.at, 0.9F)) return;
  const bool leads = aim.mode == Aim::Mode::Walking && dot(other.wish, aim.heading) > kSameWay &&
                     !is_in_way(walker, aim.heading, other.at, 0.9F);
  if (!leads) {
    if (!view.pusher || other.rank > view.pusher->rank) view.pusher = &other;
  } else if (can_pass_on(other.rank) && !aim.astray) {
    walker.rank = std::max(walker.rank, other.rank - 1);
  }
}

View take_view(const Scene& scene, Walker& walker, const Aim& aim, std::span<const std::uint32_t> around) {
  const Point side = scene.ground.beside(aim.heading);
  const auto framed = [&](Point vector) { return Point{dot(vector, aim.heading), dot(vector, side)}; };
  const float shoulders = aim.mode == Aim::Mode::Walking ? kShoulders : kComfort;
  View view;
  for (const std::uint32_t index : around) {
    const Walker& other = scene.people->walkers[index];
    if (std::abs(other.z - walker.z) > kStorey) continue;
    const Point at = framed(other.at - walker.at);
    const Point velocity = framed(other.velocity);
    const float seconds = std::min(1.5F, std::max(0.0F, at.x) / std::max(0.2F, aim.speed - velocity.x));
    view.now.block(at, shoulders);
    view.expected.block(at + (velocity * seconds), kComfort);
    if (other.pressing == 0) continue;
    heed_pressure(walker, aim, other, view);
    // The ground that one of higher rank presses into is left to it.
    if (other.rank > walker.rank && dot(other.wish, aim.heading) < kSameWay)
      view.now.block(at + (framed(other.wish) * 0.35F), kShoulders);
  }
  view.expected.bound(framed(scene.way_of(walker).side), aim.near_room, aim.far_room);
  if (view.pusher &&
      (view.pusher->rank < walker.rank || (view.pusher->rank == walker.rank && view.pusher->serial < walker.serial))) {
    view.pusher = nullptr;
  }
  return view;
}

std::size_t best_ray(const View& view) {
  std::size_t best = 0;
  float most = 0;
  for (std::size_t ray = 0; ray < Fan::kRays; ++ray) {
    const float free = std::min({view.expected[ray], (2 * view.now[ray]), kCounted[ray]});
    const float worth = kWorth[ray] * free;
    best = worth > most ? ray : best;
    most = std::max(most, worth);
  }
  return best;
}

/// Whether a blocked walker may squeeze on: all who are close in its way must make room for it.
bool may_squeeze(const Scene& scene, const Walker& walker, Point direction, std::span<const std::uint32_t> around) {
  return std::ranges::none_of(around, [&](std::uint32_t index) {
    const Walker& other = scene.people->walkers[index];
    if (!is_in_way(walker, direction, other.at, 0.8F)) return false;
    if (other.giving_way || other.standing) return other.rank > walker.rank;
    return other.rank > walker.rank ||
           (dot(other.wish, direction) > kSameWay && !is_in_way(other, other.wish, walker.at, 0.9F));
  });
}

void step_aside(const Scene& scene, Walker& walker, const Walker& pusher, std::span<const std::uint32_t> around) {
  walker.velocity = give_way(scene, walker, pusher, around);
  walker.wish = unit(walker.velocity, pusher.wish);
  walker.giving_way = true;
  walker.pressing = can_pass_on(pusher.rank) && walker.velocity != Point{} ? 1 : 0;
  if (walker.pressing > 0) walker.rank = pusher.rank - 1;
}

/// Those in a queue either stand quite still, or take a proper step forward.
void queue_up(const Scene& scene, Walker& walker, const Aim& aim, Point direction, float speed) {
  const bool goes = walker.standing ? speed > 0.45F && aim.stop > 0.45F : speed > 0.18F;
  walker.standing = !goes;
  walker.pressing = 0;
  walker.velocity = goes ? direction * speed : Point{};
  if (goes) {
    walker.look = direction;
  } else {
    walker.look = scene.ground[distance_to_kerb(scene, walker) < 5 ? walker.bound : walker.leg].along;
  }
}

/// One who has been stuck for a while tries other directions, which undoes any stand-off.
Point fidget(const Scene& scene, const Walker& walker, Point heading) {
  Random random =
      scene.random(walker.group, walker.number, Purpose::Fidget, static_cast<std::uint64_t>(scene.now() / 1.5));
  const auto swing = static_cast<float>(random.between(-1, 1));
  return unit(heading + (right_of(heading) * (swing * std::abs(swing))), heading);
}

void steer(Scene& scene, std::uint32_t index) {
  Walker& walker = scene.people->walkers[index];
  Aim aim = take_aim(scene, walker);
  const float last_speed = norm(walker.velocity);
  if (walker.held == 0) {
    aim.heading = unit(aim.heading + (walker.velocity * (0.6F / walker.pace)), aim.heading);
  } else if (walker.stalled > 6 && walker.pressing > 0 && aim.mode == Aim::Mode::Walking) {
    aim.heading = fidget(scene, walker, aim.heading);
  }
  walker.rank = rank_of(walker, aim);
  const std::span<const std::uint32_t> around = look_round(scene, index, aim.heading);
  const View view = take_view(scene, walker, aim, around);
  const std::size_t ray = best_ray(view);
  const Point direction = (aim.heading * Fan::ray(ray).x) + (scene.ground.beside(aim.heading) * Fan::ray(ray).y);
  const float gap = view.now[ray] - (aim.mode == Aim::Mode::Walking ? kStandingGap : kQueueGap);
  const float wanted = std::min(aim.speed, aim.stop / 0.5F);
  float speed = std::clamp(gap / kTimeGap, 0.0F, wanted);

  const bool blocked = speed * Fan::ray(ray).x < std::min(kBlockedSpeed, 0.5F * wanted);
  const bool free = speed > 0.6F * walker.pace && walker.pressing == 0 && walker.stalled < 2.5F;
  walker.held = free ? 0 : std::min(walker.held + 1, 0xfff);
  walker.giving_way = false;
  walker.wish = aim.heading;
  if (aim.mode != Aim::Mode::Queueing) walker.standing = aim.mode == Aim::Mode::Staying;
  if (view.pusher && (speed < 0.5F || aim.mode != Aim::Mode::Walking)) {
    step_aside(scene, walker, *view.pusher, around);
    return;
  }
  // One who has only just left the road clears the landing before it queues for another.
  if (aim.mode == Aim::Mode::Queueing && walker.progress != Progress::Past) {
    queue_up(scene, walker, aim, direction, speed);
    return;
  }
  walker.pressing = blocked ? kPressBeats : std::max(walker.pressing - 1, 0);
  if (blocked && may_squeeze(scene, walker, direction, around))
    speed = std::max(speed, std::min(wanted, kSqueezeSpeed));
  speed = std::min(speed, last_speed + (kAcceleration * scene.beat));
  walker.velocity = speed < 0.04F ? Point{} : direction * speed;
  if (aim.mode != Aim::Mode::Staying) walker.look = blocked ? aim.heading : direction;
}

void make_room_for_lists(Scene& scene) {
  const std::size_t count = scene.people->walkers.size();
  scene.contacts.starts.resize(count + 1);
  scene.in_sight.resize(count + 1);
}

}  // namespace

void steer_walkers(Scene& scene) {
  make_room_for_lists(scene);
  for (std::uint32_t i = 0; i < scene.people->walkers.size(); ++i) steer(scene, i);
}

void find_contacts(Scene& scene) {
  make_room_for_lists(scene);
  for (std::uint32_t i = 0; i < scene.people->walkers.size(); ++i) look_round(scene, i, {});
}

}  // namespace crossway::crowd
