#include <algorithm>
#include <utility>

#include "layout/roads/passes.hpp"
#include "layout/roads/shapes.hpp"

namespace crossway::layout::roads {
namespace {

constexpr double kScrap = 3;
constexpr double kInLine = 0.9;
constexpr double kLeastHalf = 0.05;

Path lane_path(const Plan& plan, const Way& way, std::size_t number) {
  if (!way.lanes[number].shape.empty()) return repaired_lane(plan, way, way.lanes[number].shape);
  const Street& street = *way.street;
  const Arm& from = way.departure();
  const double until = street.axis.length() - way.arrival().mouth;
  Path path(from.line(from.mouth, until, way.offsets[number]));
  if (!street.is_mapped || path.points().size() > 2) return path;
  // On the inside of a bend, a scrap of lane can come out sideways or backwards.
  const Pose middle = from.at((from.mouth + until) / 2, way.offsets[number]);
  if (until - from.mouth > kScrap || (path.length() > 0 && dot(path.direction_at(0), middle.heading) > kInLine))
    return path;
  return Path(Points{middle.moved(-kLeastHalf).point, middle.moved(kLeastHalf).point});
}

void add_link(Plan& plan, Way& way) {
  Site& site = plan.site();
  Link link{.name = way.name, .from = way.street->start.junction, .to = way.street->end.junction};
  if (way.is_back()) std::swap(link.from, link.to);
  link.in_roundabout = way.road->in_roundabout;
  way.link = site.links.add(link);
  site.junctions[link.from].outgoing.push_back(way.link);
  site.junctions[link.to].incoming.push_back(way.link);
  plan.ways.add(&way);
  plan.draft->links_by_name.emplace(way.name, way.link);
  plan.draft->link_origins.add(
      {.road = way.street->in_ring ? nullptr : way.road, .lanes = std::vector<TrackId>(way.lanes.size())});
}

void add_lane(Plan& plan, const Way& way, std::size_t number) {
  const scenario::Lane& lane = way.lanes[number];
  Link& link = plan.site().links[way.link];
  Track track{.name = way.name + "_" + std::to_string(number),
              .path = lane_path(plan, way, number),
              .width = lane.width,
              .speed_limit = lane.speed_limit.value_or(way.road->speed_limit),
              .allowed = lane.allowed,
              .link = way.link,
              .index = static_cast<int>(link.lanes.size())};
  if (lane.bay_length) track.opens_at = std::max(0.0, track.length() - *lane.bay_length);
  link.lanes.push_back(plan.site().tracks.add(std::move(track)));
  plan.lane_numbers.add(static_cast<std::uint32_t>(number));
  plan.draft->link_origins[way.link].lanes[number] = link.lanes.back();
}

void lay_way(Plan& plan, Way& way) {
  if (way.carries_vehicles()) add_link(plan, way);
  for (std::size_t number = 0; number < way.lanes.size(); ++number) {
    if (way.lanes[number].allowed.any()) {
      add_lane(plan, way, number);
    } else {
      plan.site().pavements.push_back({.path = lane_path(plan, way, number), .width = way.lanes[number].width});
      plan.draft->pavement_origins.push_back(
          {.name = way.name + "_" + std::to_string(number), .way = way.name, .road = way.road, .is_lane = true});
    }
  }
  const auto is_bay = [&](TrackId lane) { return plan.site().tracks[lane].opens_at > 0; };
  if (!way.link || !std::ranges::all_of(plan.site().links[way.link].lanes, is_bay)) return;
  if (!way.street->is_mapped) {
    throw InputError(way.road->source, "every lane of road " + in_quotes(way.name) + " is a turn bay",
                     "let at least one lane run its whole length");
  }
  for (const TrackId lane : plan.site().links[way.link].lanes) plan.site().tracks[lane].opens_at = 0;
}

Vec2 middle_of(const Site& site, LinkId link) {
  const Path& path = site.tracks[site.links[link].lanes.back()].path;
  return path.at(path.length() / 2).xy();
}

/// The nearest one-way link that runs the other way between the same junctions.
LinkId nearest_reverse(const Plan& plan, LinkId id) {
  const Site& site = plan.site();
  LinkId nearest;
  double least = kForever;
  for (const LinkId other : site.junctions[site.links[id].to].outgoing) {
    const Street& street = *plan.ways[other]->street;
    const bool is_two_way = street.forward.link && street.back.link;
    if (other == id || is_two_way || site.links[other].in_roundabout || site.links[other].to != site.links[id].from) {
      continue;
    }
    if (const double apart = distance(middle_of(site, id), middle_of(site, other)); apart < least) {
      least = apart;
      nearest = other;
    }
  }
  return nearest;
}

}  // namespace

void lay_lanes(Plan& plan) {
  for (Street& street : plan.streets) {
    lay_way(plan, street.forward);
    lay_way(plan, street.back);
  }
}

void pair_opposites(Plan& plan) {
  for (const LinkId id : plan.site().links.ids()) {
    const Way& way = *plan.ways[id];
    LinkId other = way.is_back() ? way.street->forward.link : way.street->back.link;
    if (!other) {
      const LinkId nearest = nearest_reverse(plan, id);
      if (nearest && nearest_reverse(plan, nearest) == id) other = nearest;
    }
    plan.site().links[id].opposite = other;
  }
}

}  // namespace crossway::layout::roads
