// The soft part. A walker takes the direction in which it expects to get furthest, at a speed that keeps a time gap to
// whoever is ahead. One who is blocked, and has nobody to wait for, presses on and nudges others aside.

#include <algorithm>
#include <cmath>
#include <utility>

#include "crowd/view.hpp"

namespace crossway::crowd {
namespace {

constexpr float kTimeGap = 0.9F;
constexpr float kStandingGap = 0.15F;
constexpr float kQueueGap = 0.22F;
constexpr float kSecondsToStop = 0.5F;
constexpr float kAcceleration = 1.6F;
constexpr float kBlockedSpeed = 0.35F;
constexpr float kPressingSpeed = 0.7F;
constexpr float kEasingSpeed = 0.3F;
constexpr int kPressBeats = 3;
constexpr float kFidgetAfter = 8;
/// The seconds of walking without getting a metre on, after which a walker tries anything.
constexpr float kLastResort = 8;
/// After this many seconds, one on the wrong side is let back in.
constexpr float kPenance = 20;

/// Who gives way to whom, lowest first. Those who are leaving a tight place go before those who are entering it.
enum class Claim : std::uint8_t { Standing, Astray, LeavingQueue, Walking, AtKerb, CrossingAstray, Crossing, Dodging };

Claim claim_of(const Walker& walker, const Aim& aim) {
  if (aim.mode != Aim::Mode::Walking) return Claim::Standing;
  if (walker.progress == Progress::OnRoad || walker.progress == Progress::Past || walker.in_narrow)
    return aim.astray ? Claim::CrossingAstray : Claim::Crossing;
  if (walker.progress != Progress::Elsewhere || aim.backs_off) return Claim::AtKerb;
  if (aim.astray && walker.stalled < kPenance) return Claim::Astray;
  return walker.waited > 0 ? Claim::LeavingQueue : Claim::Walking;
}

constexpr std::uint16_t kMostHeld = 0xfff;

/// Among equal claims, whoever has been held up longest.
std::uint32_t rank_of(Claim claim, std::uint32_t held, std::uint32_t serial) {
  return (std::uint32_t{std::to_underlying(claim)} << 28U) | (held << 16U) | (serial & 0xffffU);
}
Claim claim_in(std::uint32_t rank) { return static_cast<Claim>(rank >> 28U); }

bool is_in_way(const Walker& walker, Point direction, const Walker& other) {
  const Point between = other.at - walker.at;
  return dot(between, direction) > 0.03F && std::abs(cross(direction, between)) < kApart + 0.03F &&
         square(between) < square(1.1F) && std::abs(other.z - walker.z) <= kStorey;
}

/// A blocked walker waits for one ahead who goes its way, and for one of higher rank who is getting on.
bool waits_for(const Walker& walker, const Aim& aim, const Walker& other) {
  if (other.standing) return aim.with_queue && other.leg == walker.leg;
  if (walker.in_narrow && !other.in_narrow) return false;
  if (walker.stalled > other.stalled + kOverdue && other.stalled < 3 && other.rank < walker.rank) return false;
  if (dot(other.wish, walker.wish) > kSameWay && claim_in(other.rank) != Claim::Standing)
    return dot(other.at - walker.at, other.wish + walker.wish) > 0;
  return other.rank > walker.rank && (other.pressing > 0 || square(other.velocity) > square(0.2F));
}

bool must_wait(const Scene& scene, const Walker& walker, const Aim& aim, const View& view) {
  return std::ranges::any_of(view.around, [&](std::uint32_t index) {
    const Walker& other = scene.people->walkers[index];
    return is_in_way(walker, view.direction, other) && waits_for(walker, aim, other);
  });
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
    const bool at_kerb = walker.heed != Heed::Blocked && walker.bound && distance_to_kerb(scene, walker) < 5;
    walker.look = scene.ground[at_kerb ? walker.bound : walker.leg].along;
  }
}

/// People who are crushed together spread out, so that a jam always has some give.
void ease_off(Walker& walker, const View& view) {
  const float crush = norm(view.crush);
  if (crush < 0.04F) return;
  const float room = (kHurry * walker.pace) - norm(walker.velocity);
  walker.velocity = walker.velocity + (view.crush * (std::min({2.5F * crush, kEasingSpeed, room}) / crush));
}

/// One who has long been stuck changes its mind every two seconds, which undoes any stand-off: it tries another
/// direction, gives way to all, or backs off. Returns whether it waits for nobody.
bool fidget(const Scene& scene, Walker& walker, Aim& aim) {
  const auto spell = static_cast<std::uint64_t>((scene.now() + (0.1 * walker.serial)) / 2);
  Random random = scene.random(walker.group, walker.number, Purpose::Fidget, spell);
  const auto swing = static_cast<float>(random.between(-1, 1));
  const double mood = random.uniform();
  if (mood < 0.2) walker.rank = rank_of(Claim::Astray, 0, walker.serial);
  if (walker.pressing > 0) {
    aim.heading = unit(aim.heading + (right_of(aim.heading) * (swing * std::abs(swing))), aim.heading);
    if (mood > 0.85 && walker.progress != Progress::OnRoad) {
      aim.heading = -aim.heading;
      aim.speed = std::min(aim.speed, kPressingSpeed);
    }
  }
  return walker.crushed && random.uniform() < 0.1;
}

/// The last resort of one who walks and yet gets nowhere, against an obstacle or to and fro. It steps aside in about
/// half of its spells, and the spells grow, so that it gets round larger things in the end.
void sidestep(const Scene& scene, const Walker& walker, Aim& aim) {
  const int seconds = 1 + std::min(static_cast<int>(walker.in_vain / (2 * kLastResort)), 4);
  const auto spell = static_cast<std::uint64_t>((scene.now() + (0.1 * walker.serial)) / seconds);
  Random random = scene.random(walker.group, walker.number, Purpose::Sidestep, spell);
  if (random.uniform() < 0.5) return;
  const Point aside = right_of(aim.heading) * (random.uniform() < 0.5 ? -1.0F : 1.0F);
  const auto onward = static_cast<float>(random.between(walker.progress == Progress::OnRoad ? 0.5 : -1, 1));
  aim.heading = unit(aside + (aim.heading * onward), aside);
}

/// Pressing counts neither way: `fidget` sees to those whom others hold up.
void count_vain_walking(const Scene& scene, Walker& walker, float speed) {
  if (speed < kBlockedSpeed) {
    walker.in_vain = std::max(0.0F, walker.in_vain - scene.beat);
  } else if (walker.pressing == 0) {
    walker.in_vain += scene.beat;
  }
}

/// Nobody joins a crush, but to get off a road or out of a narrow.
float speed_wanted(const Aim& aim, Claim claim, const View& view) {
  if (view.crush_ahead && view.touching == 0 && claim < Claim::AtKerb) return 0;
  return std::min(aim.speed, std::min(aim.stop, 10.0F) / kSecondsToStop);
}

/// It keeps no gap to others, and nudges those that it cannot slip past.
void dodge(Scene& scene, std::uint32_t index, const Aim& aim) {
  Walker& walker = scene.people->walkers[index];
  const View view = take_view(scene, index, aim);
  const bool slips_past = dot(view.direction, aim.heading) > 0.8F && view.gap > kQueueGap;
  // Only a move that nudges can take someone from a landing to the pavement.
  const bool on_landing = walker.progress == Progress::Before || walker.progress == Progress::Past;
  walker.rank = rank_of(Claim::Dodging, 0, walker.serial);
  walker.pressing = aim.speed > 0 && (!slips_past || on_landing) ? 1 : 0;
  walker.standing = false;
  walker.crushed = view.touching > 1;
  walker.wish = walker.look = aim.heading;
  walker.velocity = (slips_past ? view.direction : aim.heading) * aim.speed;
  walker.held = 1;
}

void steer(Scene& scene, std::uint32_t index) {
  Walker& walker = scene.people->walkers[index];
  Aim aim = scene.has_cars_for(walker) ? aim_among_cars(scene, walker) : take_aim(scene, walker);
  if (aim.dodges) {
    dodge(scene, index, aim);
    return;
  }
  const Claim claim = claim_of(walker, aim);
  walker.rank = rank_of(claim, walker.held, walker.serial);
  if (walker.held == 0) aim.heading = unit(aim.heading + (walker.velocity * (0.6F / walker.pace)), aim.heading);
  if (walker.in_vain > kLastResort && claim != Claim::Standing) sidestep(scene, walker, aim);
  const bool pushy = (walker.stalled > kFidgetAfter && claim != Claim::Standing && fidget(scene, walker, aim)) ||
                     (walker.progress == Progress::Past && walker.stalled > 3);

  const View view = take_view(scene, index, aim);
  const float wanted = speed_wanted(aim, claim, view);
  const float room = std::max(view.gap - (claim == Claim::Standing ? kQueueGap : kStandingGap), 0.0F);
  float speed = std::min(room / kTimeGap, wanted);
  const bool free = speed > 0.6F * walker.pace && walker.pressing == 0 && walker.stalled < 2.5F;
  walker.held = free ? 0 : std::min<int>(walker.held + 1, kMostHeld);
  walker.crushed = view.touching > 1;
  walker.wish = aim.heading;
  if (aim.mode == Aim::Mode::Queueing) {
    queue_up(scene, walker, aim, view.direction, speed);
    ease_off(walker, view);
    return;
  }

  const bool blocked = speed * dot(view.direction, aim.heading) < std::min(kBlockedSpeed, 0.5F * wanted);
  walker.pressing = blocked ? 0 : std::max(walker.pressing - 1, 0);
  if (blocked && (pushy || !must_wait(scene, walker, aim, view))) {
    walker.pressing = kPressBeats;
    speed = std::max(speed, std::min(wanted, kPressingSpeed));
  }
  count_vain_walking(scene, walker, speed);
  speed = std::min(speed, norm(walker.velocity) + (kAcceleration * scene.beat));
  walker.velocity = speed < 0.04F ? Point{} : view.direction * speed;
  if (walker.pressing == 0 && speed < kBlockedSpeed) ease_off(walker, view);
  walker.standing = aim.mode == Aim::Mode::Staying;
  if (!walker.standing) walker.look = blocked ? aim.heading : view.direction;
  if (aim.settled && claim == Claim::Walking && walker.held == 0 && speed == walker.pace &&
      view.direction == aim.heading)
    walker.stroll = beats_of_stroll(scene, walker);
}

}  // namespace

void steer_walkers(Scene& scene) {
  begin_views(scene);
  for (std::uint32_t i = 0; i < scene.people->walkers.size(); ++i) {
    if (!strolls_on(scene, i)) steer(scene, i);
  }
}

}  // namespace crossway::crowd
