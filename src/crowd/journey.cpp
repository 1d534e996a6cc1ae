// From one leg to the next: routes, wanderers' choices, places on the way, and turning back.

#include <algorithm>
#include <cmath>

#include "crowd/aim.hpp"
#include "crowd/scene.hpp"

namespace crossway::crowd {
namespace {

/// How far ahead a walker knows of a crossing, and so can join its queue.
constexpr float kForesight = 30;
constexpr std::uint32_t kLegsOfForesight = 24;

constexpr float kShortLeg = 0.5F;
constexpr float kThere = 0.35F;
/// A walker who takes longer than this over a metre is stuck.
constexpr float kStuck = 4;

void find_bound(const Scene& scene, Walker& walker) {
  walker.to_bound = 0;
  walker.bound = walker.leg;
  if (walker.progress != Progress::Elsewhere && walker.progress != Progress::Past) return;
  walker.bound = walker.next;
  for (std::uint32_t ahead = 1; walker.bound && !scene.ground[walker.bound].crossing; ++ahead) {
    walker.to_bound += scene.ground[walker.bound].length;
    const bool in_mind = walker.to_bound < kForesight && ahead < kLegsOfForesight;
    walker.bound = in_mind ? leg_after(scene, walker, walker.bound, walker.hop + ahead) : Leg{};
  }
}

void enter(const Scene& scene, Walker& walker, Leg leg) {
  const Way& way = scene.ground[leg];
  const float x = way.local(walker.at).x;
  walker.milestone += x - scene.way_of(walker).local(walker.at).x;
  if (leg.walkway != walker.leg.walkway) walker.aside = {};
  walker.previous = walker.leg;
  walker.in_narrow = walker.in_narrow && leg != walker.leg.reversed();
  walker.leg = leg;
  walker.stroll = 0;
  walker.progress = Progress::Elsewhere;
  if (way.crossing) walker.progress = x <= way.kerbs.near ? Progress::Before : Progress::Past;
  look_ahead(scene, walker);
}

void advance(Scene& scene, Walker& walker) {
  ++walker.hop;
  enter(scene, walker, walker.next);
  if (!walker.wanders || walker.done || walker.progress != Progress::Elsewhere) return;
  std::uint32_t& wandering = scene.people->groups[walker.group].wandering;
  walker.done = wandering > wanderers_wanted(scene, walker.group);
  if (walker.done) --wandering;
}

void turn_back(const Scene& scene, Walker& walker) {
  const bool is_on_road = walker.progress == Progress::OnRoad;
  ++walker.hop;
  enter(scene, walker, walker.leg.reversed());
  if (is_on_road) {
    walker.progress = Progress::OnRoad;
    walker.stalled = 0;
    look_ahead(scene, walker);
  }
  walker.previous = {};
  walker.standing = false;
  walker.waited = 0;
  // Between two cars, it would otherwise turn at every beat.
  if (walker.heed != Heed::None) walker.stalled = 0;
}

bool is_at_end(const Scene& scene, const Walker& walker, const Way& way, Point local) {
  const float left = way.length - local.x;
  if (way.crossing ? walker.progress != Progress::Past : left > way.reach + 1) return false;
  if (!way.crossing && walker.next == walker.leg.reversed()) return left < kThere || is_halted(walker);
  if (!scene.ground.admits(walker.next, walker.at)) return false;
  const Way& next = scene.ground[walker.next];
  if (way.crossing) return walker.next != walker.leg.reversed() || left < kThere || is_halted(walker);
  if (next.crossing || way.length < kShortLeg || is_halted(walker)) return true;
  // Turning on the line that halves the corner keeps the two directions' lanes apart.
  const Point beyond = walker.at - next.origin;
  return dot(beyond, way.along + next.along) > -kThere ||
         (left < 0 && norm(beyond) > std::min(way.reach, next.reach) - kThere);
}

void set_off_from(Scene& scene, Walker& walker, const WalkPlace& place) {
  const WalkPlace& ahead = place_ahead(*scene.site, walker);
  walker.route = scene.router.route(place, ahead);
  walker.hop = 0;
  walker.standing = false;
  walker.goal = walker.route.empty() ? -kFar : along_leg(scene, walker.route.back(), ahead);
  enter(scene, walker, walker.route.empty() ? walker.leg : walker.route.front());
  walker.previous = {};
}

void stay_or_arrive(Scene& scene, Walker& walker, float x) {
  const std::vector<WalkPlace>& via = scene.site->walker_groups[walker.group].via;
  if (walker.stay > 0) {
    walker.stay -= scene.beat;
    walker.stalled = 0;
    walker.held = 0;
    if (walker.stay <= 0) set_off_from(scene, walker, via[walker.via - 1]);
    return;
  }
  // One who is kept from the very spot by others, or by an obstacle, makes do with being near.
  if (walker.goal - x > kThere + std::clamp(walker.stalled - 2, 0.0F, 10.0F)) return;
  walker.done = walker.via == via.size();
  if (walker.done) return;
  const WalkPlace& place = via[walker.via++];
  walker.stay = static_cast<float>(place.stay);
  if (walker.stay <= 0) set_off_from(scene, walker, place);
}

void follow_journey(Scene& scene, Walker& walker) {
  Point local = scene.way_of(walker).local(walker.at);
  walker.stalled += scene.beat;
  walker.milestone = std::min(walker.milestone, local.x + 3);
  if (local.x >= walker.milestone) {
    walker.milestone = local.x + 1;
    walker.stalled = 0;
    walker.in_vain = 0;
  } else if (walker.stalled > kStuck && is_halted(walker)) {
    double& longest = scene.people->totals.longest_wait;
    longest = std::max<double>(longest, walker.stalled);
  }
  if (walker.stroll > 0) return;  // It is far from the end of its leg.
  for (int hops = 0; hops < 8 && walker.next && is_at_end(scene, walker, scene.way_of(walker), local); ++hops) {
    advance(scene, walker);
    local = scene.way_of(walker).local(walker.at);
  }
  if (!walker.next) {
    stay_or_arrive(scene, walker, local.x);
  } else if (walker.wanders && has_lost_patience(scene, walker, scene.way_of(walker), local.x)) {
    turn_back(scene, walker);
  }
}

}  // namespace

Leg leg_after(const Scene& scene, const Walker& walker, Leg leg, std::uint32_t hop) {
  if (walker.wanders) return wander_on(scene, walker, leg, hop);
  return hop + 1 < walker.route.size() ? walker.route[hop + 1] : Leg{};
}

const WalkPlace& place_ahead(const Site& site, const Walker& walker) {
  const WalkerGroup& group = site.walker_groups[walker.group];
  return walker.via < group.via.size() ? group.via[walker.via] : group.to[walker.to];
}

float along_leg(const Scene& scene, Leg leg, const WalkPlace& place) {
  const auto along = static_cast<float>(place.along);
  return leg.backward ? scene.ground[leg].length - along : along;
}

void look_ahead(const Scene& scene, Walker& walker) {
  walker.next = leg_after(scene, walker, walker.leg, walker.hop);
  if (scene.site->crossings.empty()) return;
  const Leg before = walker.bound;
  find_bound(scene, walker);
  if (walker.bound != before) walker.waited = 0;
}

void spill_over(Scene& scene, Walker& walker, Point point, bool jostled) {
  const Way& way = scene.way_of(walker);
  const float x = way.local(point).x;
  const auto holds_both = [&](Leg leg) {
    return leg && leg.walkway != walker.leg.walkway && !scene.ground[leg].crossing && scene.ground.admits(leg, point) &&
           scene.ground.admits(leg, walker.at);
  };
  if (!way.crossing && x > way.length && holds_both(walker.next)) {
    advance(scene, walker);
  } else if (!way.crossing && x < 0 && walker.stay <= 0 && holds_both(walker.previous)) {
    --walker.hop;
    enter(scene, walker, walker.previous);
    walker.previous = walker.wanders || walker.hop == 0 ? Leg{} : walker.route[walker.hop - 1];
  } else if (jostled && walker.progress != Progress::OnRoad) {
    const WaypointId end = 2 * x < way.length ? start_of(*scene.site, walker.leg) : end_of(*scene.site, walker.leg);
    for_each_leg_from(*scene.site, end, [&](Leg leg) {
      if (holds_both(leg)) walker.aside = leg;
    });
    if (walker.aside && walker.progress == Progress::LetOn) walker.progress = Progress::Before;
  }
}

void follow_journeys(Scene& scene) {
  People& people = *scene.people;
  clear_tallies(scene);
  for (std::size_t i = 0; i < people.walkers.size();) {
    Walker& walker = people.walkers[i];
    if (!walker.done) follow_journey(scene, walker);
    if (!walker.done) {
      tally(scene, walker);
      ++i;
      continue;
    }
    if (&walker != &people.walkers.back()) walker = std::move(people.walkers.back());
    people.walkers.pop_back();
    --people.totals.walking;
    ++people.totals.arrived;
  }
  if (scene.site->crossings.empty()) return;
  for (Walker& walker : people.walkers) {
    if (walker.wanders) shun_long_queue(scene, walker);
  }
}

}  // namespace crossway::crowd
