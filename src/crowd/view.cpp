#include "crowd/view.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "crowd/fan.hpp"

namespace crossway::crowd {
namespace {

constexpr float kSight = 3;
constexpr float kHorizon = 2.4F;
/// The seconds for which a walker trusts the one ahead to keep going.
constexpr float kFollowing = 0.5F;
/// It goes this much closer to one that it will slip past than to one that it follows.
constexpr float kSlipping = 0.2F;
// Distances between centres.
constexpr float kShoulders = kApart + 0.005F;
constexpr float kTouching = kApart + 0.04F;
constexpr float kElbowRoom = 0.52F;
constexpr float kComfort = 0.56F;

/// What a metre along each ray of a fan is worth, and how many count.
constexpr std::array<float, Fan::kRays> kWorth{1, 0.94F, 0.92F, 0.8F, 0.77F, 0.5F, 0.47F, 0.2F};
constexpr std::array<float, Fan::kRays> kCounted{kHorizon, kHorizon, kHorizon, 2, 2, 1.1F, 1.1F, 0.6F};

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
  for (const Grid::Entry& entry : scene.grid.gather(low, high)) {
    const std::size_t is_other = entry.walker != index ? 1 : 0;
    near[touching] = seen[seeing] = entry.walker;
    touching += square(entry.at - at) < square(own_reach + (stride * entry.pace)) ? is_other : 0;
    seeing += square(entry.at - focus) < square(radius) ? is_other : 0;
  }
  scene.contacts.starts[index + 1] = static_cast<std::uint32_t>(touching);
  return {seen, seeing};
}

std::size_t best_ray(const Fan& now, const Fan& expected) {
  std::size_t best = 0;
  float most = 0;
  for (std::size_t ray = 0; ray < Fan::kRays; ++ray) {
    const float worth = kWorth[ray] * std::min({expected[ray], 2 * now[ray], kCounted[ray]});
    best = worth > most ? ray : best;
    most = std::max(most, worth);
  }
  return best;
}

/// `at` is where the other stands, in the frame of the walker's heading.
void feel_crush(const Walker& walker, const Walker& other, Point at, View& view) {
  if (other.crushed && walker.stalled < other.stalled + kOverdue && at.x > 0 && at.x < 1.2F && std::abs(at.y) < 0.4F)
    view.crush_ahead = true;
  if (square(at) >= square(kElbowRoom)) return;
  view.crush = view.crush + (unit(walker.at - other.at, {}) * (kElbowRoom - norm(at)));
  if (square(at) < square(kTouching)) ++view.touching;
}

}  // namespace

void begin_views(Scene& scene) {
  const std::size_t count = scene.people->walkers.size();
  scene.contacts.starts.resize(count + 1);
  scene.in_sight.resize(count + 1);
}

View take_view(Scene& scene, std::uint32_t index, const Aim& aim) {
  const Walker& walker = scene.people->walkers[index];
  const Point side = scene.ground.beside(aim.heading);
  const auto framed = [&](Point vector) { return Point{dot(vector, aim.heading), dot(vector, side)}; };
  const bool walks = aim.mode == Aim::Mode::Walking;
  const float shoulders = walks ? kShoulders : kComfort;
  const float slipping = walks ? kSlipping : 0;
  View view{.around = look_round(scene, index, aim.heading)};
  // The others as they stand, and as they will stand when the walker gets there.
  Fan now(kSight);
  Fan expected(kHorizon);
  for (const std::uint32_t each : view.around) {
    const Walker& other = scene.people->walkers[each];
    if (std::abs(other.z - walker.z) > kStorey) continue;
    const Point at = framed(other.at - walker.at);
    const Point velocity = framed(other.velocity);
    const bool same_way = dot(other.wish, aim.heading) >= kSameWay;
    const float leeway = (kFollowing * std::max(0.0F, velocity.x)) + (same_way ? 0 : slipping);
    const float seconds = std::min(1.5F, std::max(0.0F, at.x) / std::max(0.2F, aim.speed - velocity.x));
    now.block({at.x + (at.x > 0 ? leeway : 0), at.y}, shoulders);
    expected.block(at + (velocity * seconds), kComfort);
    feel_crush(walker, other, at, view);
    // The ground that one of higher rank presses into is left to it.
    if (other.pressing > 0 && other.rank > walker.rank && !same_way)
      now.block(at + (framed(other.wish) * 0.35F), kShoulders);
  }
  expected.bound(framed(scene.way_of(walker).side), aim.near_room, aim.far_room);
  const std::size_t ray = best_ray(now, expected);
  view.direction = (aim.heading * Fan::ray(ray).x) + (side * Fan::ray(ray).y);
  view.gap = now[ray];
  return view;
}

bool glance(Scene& scene, std::uint32_t index) {
  const Walker& walker = scene.people->walkers[index];
  return std::ranges::none_of(look_round(scene, index, walker.wish), [&](std::uint32_t each) {
    const Walker& other = scene.people->walkers[each];
    const float beside = cross(walker.wish, other.at - walker.at);
    const float soon = beside + cross(walker.wish, other.velocity);
    return std::min(beside, soon) < kComfort && std::max(beside, soon) > -kComfort;
  });
}

void find_contacts(Scene& scene) {
  begin_views(scene);
  for (std::uint32_t i = 0; i < scene.people->walkers.size(); ++i) look_round(scene, i, {});
}

}  // namespace crossway::crowd
