#include "edit/findings/gazetteer.hpp"

#include <set>
#include <span>

#include "scenario/physical.hpp"
#include "site/crosswalks.hpp"
#include "site/physical.hpp"

namespace crossway::edit {
namespace {

/// Gives the refs of a section's entries, which a scenario lists in the same order.
class Refs {
 public:
  Refs(const Model& model, std::string_view kind) : kind_(kind), ids_(model.document.ids(kind)) {}

  std::optional<Ref> operator()(std::size_t index, std::optional<std::size_t> part = {}) const {
    return index < ids_.size() ? std::optional(Ref{.kind = kind_, .id = ids_[index], .part = part}) : std::nullopt;
  }

 private:
  std::string kind_;
  std::vector<std::string> ids_;
};

Vec2 middle_of(std::span<const Vec3> points) {
  Vec2 sum;
  for (const Vec3 point : points) sum = sum + point.xy();
  return sum * (1.0 / points.size());
}

Vec2 middle_of(const Path& path) { return path.at(path.length() / 2).xy(); }

std::optional<Vec2> middle_of(const scenario::Area& area) {
  if (!area.outline.empty()) return middle_of(area.outline);
  if (!area.points.empty()) return area.points[area.points.size() / 2];
  return area.course.empty() && area.radius > 0 ? std::optional(area.centre) : std::nullopt;
}

}  // namespace

Gazetteer::Gazetteer(const Model& model) {
  add_roads(model);
  add_walking(model);
  if (model.scenario->physical && model.site->physical) add_physical(model);
}

const Gazetteer::Entry* Gazetteer::named(std::string_view name, std::string_view noun) const {
  const auto [first, last] = names_.equal_range(name);
  for (auto entry = first; entry != last; ++entry) {
    if (entry->second.noun == noun) return &entry->second;
  }
  return first == last ? nullptr : &first->second;
}

const Gazetteer::Entry* Gazetteer::written_at(int line) const {
  const auto found = lines_.find(line);
  return found == lines_.end() ? nullptr : &found->second;
}

void Gazetteer::add_roads(const Model& model) {
  const Site& site = *model.site;
  std::set<std::string_view> roads;
  std::set<std::string_view> junctions;
  for (const scenario::Road& road : model.scenario->roads) roads.insert(road.id);
  for (const scenario::Junction& junction : model.scenario->junctions) junctions.insert(junction.id);
  const auto ref_of = [&](const Junction& junction) {
    // The gates of a roundabout are called after it.
    const std::string id = junction.name.substr(0, junction.name.rfind(".ring."));
    return junctions.contains(id) ? std::optional(Ref{.kind = "junction", .id = id}) : std::nullopt;
  };
  for (const crossway::Link& link : site.links) {
    if (link.lanes.empty()) continue;
    const std::string id = roads.contains(link.name) ? link.name : link.name.substr(1);
    const auto ref = roads.contains(id) ? Ref{.kind = "road", .id = id} : ref_of(site.junctions[link.to]);
    const Path& line = site.tracks[link.lanes.front()].path;
    names_.emplace(link.name, Entry{.noun = "road", .ref = ref, .place = middle_of(line), .line = &line});
    for (const TrackId lane : link.lanes) {
      const Track& track = site.tracks[lane];
      names_.emplace(track.name, Entry{.noun = "lane", .ref = ref, .place = track.path.points().back().xy()});
    }
    const Junction& end = site.junctions[link.to];
    names_.emplace(link.name + ":", Entry{.noun = "movement", .ref = ref_of(end), .place = line.points().back().xy()});
  }
  std::set<SignalId> signals;
  for (const Junction& junction : site.junctions) {
    names_.emplace(junction.name, Entry{.noun = "junction", .ref = ref_of(junction), .place = junction.position.xy()});
    for (const TrackId movement : junction.movements) {
      const SignalId signal = site.tracks[movement].signal;
      if (!signal || !signals.insert(signal).second) continue;
      const std::string& id = site.signals[signal].name;
      names_.emplace(id,
                     Entry{.noun = "signal", .ref = Ref{.kind = "signal", .id = id}, .place = junction.position.xy()});
    }
    for (const Crosswalk& crosswalk : junction.crosswalks) {
      const Vec2 place = mix(crosswalk.from, crosswalk.to, 0.5).xy();
      names_.emplace(crosswalk.name, Entry{.noun = "crosswalk", .ref = ref_of(junction), .place = place});
    }
  }
  const Refs stops(model, "bus_stop");
  for (std::size_t i = 0; const BusStop& stop : site.bus_stops) {
    const Vec2 place = site.tracks[stop.lane].path.at(stop.to).xy();
    names_.emplace(stop.name, Entry{.noun = "stop", .ref = stops(i++), .place = place});
  }
}

void Gazetteer::add_walking(const Model& model) {
  const Scenario& given = *model.scenario;
  const Site& site = *model.site;
  const Refs crosswalks(model, "crosswalk");
  for (std::size_t i = 0; const Crosswalk& crosswalk : site.road_crosswalks) {
    const Vec2 place = mix(crosswalk.from, crosswalk.to, 0.5).xy();
    names_.emplace(crosswalk.name, Entry{.noun = "crosswalk", .ref = crosswalks(i++), .place = place});
  }
  const Refs paths(model, "footpath");
  for (std::size_t i = 0; i < given.footpaths.size(); ++i) {
    const std::vector<scenario::Waypoint>& points = given.footpaths[i].waypoints;
    const Vec2 middle = points[points.size() / 2].position.xy();
    names_.emplace(given.footpaths[i].id, Entry{.noun = "footpath", .ref = paths(i), .place = middle});
    for (std::size_t part = 0; part < points.size(); ++part) {
      const Entry entry{.noun = "waypoint", .ref = paths(i, part), .place = points[part].position.xy()};
      names_.emplace(points[part].id, entry);
      for (const std::string& to : points[part].branches) names_.emplace(points[part].id + ">" + to, entry);
    }
  }
  for (const Crossing& crossing : site.crossings) {
    if (crossing.marked) continue;
    const Walkway& way = site.walkways[crossing.walkway];
    const Vec3 place = mix(site.waypoints[way.from].position, site.waypoints[way.to].position, 0.5);
    names_.emplace(crossing.name, Entry{.noun = "crosswalk", .place = place.xy()});
  }
  const Refs buildings(model, "building");
  for (std::size_t i = 0; const scenario::Building& building : given.buildings) {
    names_.emplace(building.id, Entry{.noun = "building", .ref = buildings(i++), .place = middle_of(building.outline)});
  }
  const Refs obstacles(model, "obstacle");
  for (std::size_t i = 0; const scenario::Obstacle& obstacle : given.obstacles) {
    names_.emplace(obstacle.id, Entry{.noun = "obstacle", .ref = obstacles(i++), .place = obstacle.position.xy()});
  }
}

void Gazetteer::add_physical(const Model& model) {
  const scenario::Physical& given = *model.scenario->physical;
  const Physical& made = *model.site->physical;
  const Refs courses(model, "course");
  for (std::size_t i = 0; i < given.courses.size(); ++i) {
    const scenario::Course& course = given.courses[i];
    const Entry whole{.noun = "course", .ref = courses(i), .place = middle_of(made.courses[CourseId(i)].path)};
    names_.emplace(course.id, whole);
    lines_.emplace(course.source.line, whole);
    for (std::size_t part = 0; part < course.details.size(); ++part) {
      const scenario::CoursePoint& point = course.details[part];
      const Entry entry{.noun = "point", .ref = courses(i, part), .place = course.points[part]};
      names_.emplace(point.id, entry);
      for (const std::string& to : point.branches) names_.emplace(point.id + ">" + to, entry);
    }
  }
  const Refs cars(model, "car");
  for (std::size_t i = 0, next = 0; i < given.cars.size(); ++i) {
    for (int copy = 0; copy < given.cars[i].count; ++copy) {
      const Car& car = made.cars[CarId(next++)];
      const Entry entry{.noun = "car", .ref = cars(i), .place = car.position};
      names_.emplace(car.name, entry);
      if (copy == 0 && car.name != given.cars[i].id) names_.emplace(given.cars[i].id, entry);
    }
  }
  const Refs props(model, "prop");
  for (std::size_t i = 0; const scenario::Prop& prop : given.props) {
    const Vec2 place = prop.points.empty() ? prop.position : prop.points.front().xy();
    names_.emplace(prop.id, Entry{.noun = "prop", .ref = props(i++), .place = place});
  }
  const Refs scatters(model, "scatter");
  for (std::size_t i = 0; const scenario::Scatter& scatter : given.scatters) {
    names_.emplace(scatter.prop.id, Entry{.noun = "scatter", .ref = scatters(i++), .place = middle_of(scatter.area)});
  }
  const Ref terrain{.kind = "terrain"};
  for (const scenario::Patch& patch : given.patches) {
    lines_.emplace(patch.source.line, Entry{.noun = "patch", .ref = terrain, .place = middle_of(patch.area)});
  }
  if (given.terrain) lines_.emplace(given.terrain->source.line, Entry{.noun = "terrain", .ref = terrain});
}

}  // namespace crossway::edit
