#include "crowd/translation.hpp"

#include <algorithm>

namespace crossway::crowd {
namespace {

/// How deep in what stands on their leg someone is. Another crossing's road counts too.
float depth_in_clutter(const Scene& scene, const Walker& walker) {
  const Way& way = scene.way_under(walker);
  float depth = 0;
  if (way.clutter == Way::kClear) return depth;
  for (const Block& block : scene.ground.clutter(way).blocks)
    depth = std::max(depth, -block.edge_near(walker.at).clearance);
  return depth;
}

bool keeps_route(const Scene& scene, const Walker& walker, const WalkPlace& place) {
  const std::span<const Leg> left =
      std::span(walker.route).subspan(std::min<std::size_t>(walker.hop, walker.route.size()));
  const auto is_parted = [&](Leg a, Leg b) { return end_of(*scene.site, a) != start_of(*scene.site, b); };
  return !left.empty() && std::ranges::all_of(left, [](Leg leg) { return static_cast<bool>(leg); }) &&
         left.back().walkway == place.walkway && std::ranges::adjacent_find(left, is_parted) == left.end();
}

bool reroute(Scene& scene, Walker& walker, const WalkPlace& place) {
  const Way& way = scene.way_of(walker);
  const float x = std::clamp(way.local(walker.at).x, 0.0F, way.length);
  const WalkPlace here{.walkway = walker.leg.walkway, .along = walker.leg.backward ? way.length - x : x};
  walker.route = scene.router.route(here, place);
  walker.hop = 0;
  walker.previous = {};
  if (walker.route.empty()) return false;
  if (walker.route.front() == walker.leg) return true;
  if (way.crossing) {
    // Nobody turns round on the road.
    walker.route.insert(walker.route.begin(), walker.leg);
  } else {
    walker.leg = walker.route.front();
    walker.milestone = way.length - x + 1;
    walker.in_narrow = false;
  }
  return true;
}

bool find_way(Scene& scene, Walker& walker) {
  const WalkerGroup& group = scene.site->walker_groups[walker.group];
  if (group.from.empty() || walker.to >= group.to.size() || walker.via > group.via.size()) return false;
  // One who stays at a place sets off from it.
  const WalkPlace& place = walker.stay > 0 ? group.via[walker.via - 1] : place_ahead(*scene.site, walker);
  if (!keeps_route(scene, walker, place) && (walker.stay > 0 || !reroute(scene, walker, place))) return false;
  walker.goal = along_leg(scene, walker.route.back(), place);
  return true;
}

}  // namespace

std::optional<Walker> translate(const Scene& from, Scene& to, const Counterparts& same, const Walker& old) {
  Walker walker = old;
  const auto renumber = [&](Leg& leg) {
    leg = same.walkways(leg.walkway) ? Leg{same.walkways(leg.walkway), leg.backward} : Leg{};
  };
  for (Leg* leg : {&walker.leg, &walker.previous, &walker.aside, &walker.bound}) renumber(*leg);
  std::ranges::for_each(walker.route, renumber);
  walker.group = same.groups(old.group);
  if (!walker.group || !walker.leg || (old.aside && !walker.aside)) return std::nullopt;
  walker.at = to.ground.from_site(from.ground.on_site(old.at));
  if (depth_in_clutter(to, walker) > depth_in_clutter(from, old) + kGraze) return std::nullopt;
  if (!walker.wanders && !find_way(to, walker)) return std::nullopt;
  const Leg bound = walker.bound;
  look_ahead(to, walker);
  if (to.site->crossings.empty()) walker.bound = {};
  if (old.bound && (!bound || walker.bound != bound)) {
    walker.standing = false;
    walker.waited = 0;
  }
  return walker;
}

}  // namespace crossway::crowd
