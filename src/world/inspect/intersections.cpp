#include "world/inspect/intersections.hpp"

#include <algorithm>
#include <set>
#include "site/routing.hpp"

namespace crossway {
namespace {

constexpr double kLeastRadius = 5;

SignalId signal_at(const Site& site, const Junction& junction) {
  for (const TrackId movement : junction.movements) {
    if (site.tracks[movement].signal) return site.tracks[movement].signal;
  }
  for (const Crosswalk& crosswalk : junction.crosswalks) {
    if (crosswalk.signal) return crosswalk.signal;
  }
  return {};
}

bool has_three_arms(const Site& site, const Junction& junction) {
  std::set<LinkId> arms(junction.incoming.begin(), junction.incoming.end());
  for (const LinkId link : junction.outgoing) {
    const auto leads_back = [&](LinkId in) { return site.links[in].from == site.links[link].to; };
    if (std::ranges::none_of(junction.incoming, leads_back)) arms.insert(link);
  }
  return arms.size() > 2;
}

Intersection describe(const Site& site, std::vector<JunctionId> parts) {
  Intersection made{.name = site.junctions[parts.front()].name, .radius = kLeastRadius, .parts = std::move(parts)};
  std::vector<Vec3> ends;
  for (const JunctionId id : made.parts) {
    const Junction& junction = site.junctions[id];
    made.centre = made.centre + (junction.position * (1.0 / static_cast<double>(made.parts.size())));
    if (!made.signal) made.signal = signal_at(site, junction);
    for (const TrackId each : junction.movements) {
      const Track& movement = site.tracks[each];
      if (!movement.from) continue;
      ends.insert(ends.end(), {movement.path.points().front(), movement.path.points().back()});
      if (movement.must_stop) made.control = Intersection::Control::Stop;
    }
  }
  for (const Vec3 end : ends) made.radius = std::max(made.radius, distance(end.xy(), made.centre.xy()));
  if (made.parts.size() > 1) made.control = Intersection::Control::Roundabout;
  if (made.signal) made.control = Intersection::Control::Signal;
  return made;
}

}  // namespace

Intersections::Intersections(const Site& site) : of(site.junctions.size()) {
  for (const JunctionId id : site.junctions.ids()) {
    if (of[id]) continue;
    const Junction& junction = site.junctions[id];
    std::vector<JunctionId> parts = round_the_ring(site, id);
    if (parts.size() == 1 && !signal_at(site, junction) && !has_three_arms(site, junction)) continue;
    for (const JunctionId part : parts) of[part] = IntersectionId(all.size());
    all.add(describe(site, std::move(parts)));
  }
}

}  // namespace crossway
