#include "scenery/excerpts.hpp"

#include <algorithm>
#include <array>

namespace crossway::scenery {
namespace {

/// The things of one kind that an excerpt has, and the ids that they get there.
template <class Key>
class Renumbering {
 public:
  explicit Renumbering(std::vector<Key> keys) : keys_(std::move(keys)) {
    std::erase(keys_, Key());
    std::ranges::sort(keys_);
    keys_.erase(std::ranges::unique(keys_).begin(), keys_.end());
  }

  [[nodiscard]] const std::vector<Key>& old_ids() const { return keys_; }
  /// One that is left out becomes none.
  void apply(Key& key) const {
    const auto found = std::ranges::lower_bound(keys_, key);
    key = found != keys_.end() && *found == key ? Key(static_cast<std::size_t>(found - keys_.begin())) : Key();
  }
  void apply(std::vector<Key>& keys) const {
    for (Key& key : keys) apply(key);
    std::erase(keys, Key());
  }

 private:
  std::vector<Key> keys_;
};

template <class Thing>
GroundIndex<std::size_t> index_by_place(const std::vector<Thing>& things, const auto& points_of) {
  GroundIndex<std::size_t> index;
  for (std::size_t i = 0; i < things.size(); ++i) index.file(i, GroundRect::around(points_of(things[i])));
  return index;
}

template <class Thing>
std::vector<Thing> picked_from(const std::vector<Thing>& things, const std::vector<std::size_t>& places) {
  std::vector<Thing> picked;
  picked.reserve(places.size());
  for (const std::size_t place : places) picked.push_back(things[place]);
  return picked;
}

GroundRect rect_of_tracks(const Site& site, const std::vector<TrackId>& tracks, GroundRect rect = {}) {
  for (const TrackId id : tracks) {
    for (const Vec3& point : site.tracks[id].path.points()) rect.take_in(point.xy());
  }
  return rect;
}

/// A roundabout's island needs the whole ring.
std::vector<JunctionId> with_whole_rings(const Site& site, std::vector<JunctionId> junctions,
                                         const std::vector<LinkId>& links) {
  const auto follow = [&](LinkId id) {
    const Link& link = site.links[id];
    if (link.in_roundabout && !std::ranges::contains(junctions, link.to)) junctions.push_back(link.to);
  };
  std::ranges::for_each(links, follow);
  for (std::size_t next = 0; next != junctions.size();)
    std::ranges::for_each(site.junctions[junctions[next++]].outgoing, follow);
  return junctions;
}

std::vector<LinkId> with_arms(const Site& site, std::vector<LinkId> links, const std::vector<JunctionId>& junctions) {
  for (const JunctionId id : junctions) {
    links.append_range(site.junctions[id].incoming);
    links.append_range(site.junctions[id].outgoing);
  }
  for (const LinkId id : std::vector(links)) links.push_back(site.links[id].opposite);
  return links;
}

void copy_clearance(const Clearance& whole, const Renumbering<TrackId>& tracks, Clearance& part) {
  part.sizes = whole.sizes;
  part.size_of = whole.size_of;
  part.passages.resize(whole.passages.size());
  for (const SizeId size : whole.passages.ids()) {
    for (const TrackId id : tracks.old_ids()) {
      Passage passage = whole.passages[size][id];
      for (Zone& zone : passage.zones) tracks.apply(zone.other);
      std::erase_if(passage.zones, [](const Zone& zone) { return !zone.other; });
      part.passages[size].add(std::move(passage));
    }
  }
}

/// After all that refers to a signal has been copied.
std::vector<SignalId> copy_signals(const Site& whole, Site& part) {
  const auto for_each_mention = [&](const auto& visit) {
    for (Track& track : part.tracks) visit(track.signal);
    for (Crossing& crossing : part.crossings) visit(crossing.signal);
    for (Crosswalk& crosswalk : part.road_crosswalks) visit(crosswalk.signal);
    for (Junction& junction : part.junctions) {
      for (Crosswalk& crosswalk : junction.crosswalks) visit(crosswalk.signal);
    }
  };
  std::vector<SignalId> mentioned;
  for_each_mention([&](SignalId signal) { mentioned.push_back(signal); });
  const Renumbering signals(std::move(mentioned));
  for_each_mention([&](SignalId& signal) { signals.apply(signal); });
  for (const SignalId id : signals.old_ids()) part.signals.add(whole.signals[id]);
  return signals.old_ids();
}

Renumbering<TrackId> copy_roads(const Site& whole, const Renumbering<JunctionId>& junctions,
                                const Renumbering<LinkId>& links, Site& part) {
  std::vector<TrackId> wanted;
  for (const JunctionId id : junctions.old_ids()) wanted.append_range(whole.junctions[id].movements);
  for (const LinkId id : links.old_ids()) wanted.append_range(whole.links[id].lanes);
  Renumbering tracks(std::move(wanted));
  for (const JunctionId id : junctions.old_ids()) {
    Junction& junction = part.junctions[part.junctions.add(whole.junctions[id])];
    links.apply(junction.incoming);
    links.apply(junction.outgoing);
    tracks.apply(junction.movements);
  }
  for (const LinkId id : links.old_ids()) {
    Link& link = part.links[part.links.add(whole.links[id])];
    junctions.apply(link.from);
    junctions.apply(link.to);
    links.apply(link.opposite);
    tracks.apply(link.lanes);
  }
  for (const TrackId id : tracks.old_ids()) {
    Track& track = part.tracks[part.tracks.add(whole.tracks[id])];
    links.apply(track.link);
    junctions.apply(track.junction);
    for (TrackId* other : {&track.from, &track.to}) tracks.apply(*other);
    for (std::vector<TrackId>* others : {&track.entries, &track.exits, &track.yields_to}) tracks.apply(*others);
  }
  return tracks;
}

}  // namespace

Excerpts::Excerpts(const Site& site) : site_(&site) {
  for (const JunctionId id : site.junctions.ids()) {
    const Junction& junction = site.junctions[id];
    GroundRect rect = rect_of_tracks(site, junction.movements, GroundRect::around(junction.outline));
    rect.take_in(junction.position.xy());
    junctions_.file(id, rect);
  }
  for (const LinkId id : site.links.ids()) links_.file(id, rect_of_tracks(site, site.links[id].lanes));
  for (const WalkwayId id : site.walkways.ids()) {
    const Walkway& walkway = site.walkways[id];
    walkways_.file(
        id, GroundRect::around(std::array{site.waypoints[walkway.from].position, site.waypoints[walkway.to].position}));
  }
  for (const ObstacleId id : site.obstacles.ids()) {
    const Box& box = site.obstacles[id].box;
    obstacles_.file(id, GroundRect{.low = box.centre, .high = box.centre}.widened(box.half_length + box.half_width));
  }
  const auto along = [](const Pavement& strip) { return std::span(strip.path.points()); };
  const auto round = [](const auto& thing) { return std::span(thing.outline); };
  pavements_ = index_by_place(site.pavements, along);
  footpaths_ = index_by_place(site.footpaths, along);
  paved_areas_ = index_by_place(site.paved_areas, round);
  buildings_ = index_by_place(site.buildings, round);
  crosswalks_ =
      index_by_place(site.road_crosswalks, [](const Crosswalk& each) { return std::array{each.from, each.to}; });
  bus_stops_ = index_by_place(site.bus_stops,
                              [&](const BusStop& stop) { return std::span(site.tracks[stop.lane].path.points()); });
}

Excerpt Excerpts::of(const GroundRect& rect) const {
  const Site& whole = *site_;
  Site part{.name = whole.name, .driving_side = whole.driving_side, .types = whole.types, .dressing = whole.dressing};
  const std::vector<LinkId> touching = links_.touching(rect);
  const Renumbering junctions(with_whole_rings(whole, junctions_.touching(rect), touching));
  const Renumbering links(with_arms(whole, touching, junctions.old_ids()));
  const Renumbering tracks = copy_roads(whole, junctions, links, part);
  copy_clearance(whole.clearance, tracks, part.clearance);
  copy_walks(rect, part);

  part.road_crosswalks = picked_from(whole.road_crosswalks, crosswalks_.touching(rect));
  part.bus_stops = picked_from(whole.bus_stops, bus_stops_.touching(rect));
  for (BusStop& stop : part.bus_stops) tracks.apply(stop.lane);
  for (const ObstacleId id : obstacles_.touching(rect)) part.obstacles.add(whole.obstacles[id]);
  // A building's looks go by its place in the list, so the others stay, without outlines.
  part.buildings.resize(whole.buildings.size());
  for (const std::size_t i : buildings_.touching(rect)) part.buildings[i] = whole.buildings[i];

  std::vector<SignalId> signals = copy_signals(whole, part);
  return {.site = std::move(part), .signals = std::move(signals), .tracks = tracks.old_ids()};
}

void Excerpts::copy_walks(const GroundRect& rect, Site& part) const {
  const Site& whole = *site_;
  part.pavements = picked_from(whole.pavements, pavements_.touching(rect));
  part.footpaths = picked_from(whole.footpaths, footpaths_.touching(rect));
  part.paved_areas = picked_from(whole.paved_areas, paved_areas_.touching(rect));

  const Renumbering walkways(walkways_.touching(rect));
  std::vector<WaypointId> ends;
  std::vector<CrossingId> crossed;
  for (const WalkwayId id : walkways.old_ids()) {
    ends.insert(ends.end(), {whole.walkways[id].from, whole.walkways[id].to});
    crossed.push_back(whole.walkways[id].crossing);
  }
  const Renumbering waypoints(std::move(ends));
  const Renumbering crossings(std::move(crossed));
  for (const WalkwayId id : walkways.old_ids()) {
    Walkway& walkway = part.walkways[part.walkways.add(whole.walkways[id])];
    waypoints.apply(walkway.from);
    waypoints.apply(walkway.to);
    crossings.apply(walkway.crossing);
    walkway.obstacles.clear();
  }
  for (const WaypointId id : waypoints.old_ids()) {
    Waypoint& waypoint = part.waypoints[part.waypoints.add(whole.waypoints[id])];
    walkways.apply(waypoint.next);
    walkways.apply(waypoint.previous);
    walkways.apply(waypoint.branches);
  }
  for (const CrossingId id : crossings.old_ids())
    walkways.apply(part.crossings[part.crossings.add(whole.crossings[id])].walkway);
}

}  // namespace crossway::scenery
