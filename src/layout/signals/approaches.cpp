#include "layout/signals/approaches.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <string_view>
#include <utility>

#include "core/dressing.hpp"
#include "scenario/names.hpp"

namespace crossway::layout {
namespace {

constexpr std::string_view kTurnLetters = "TLRU";  // In the order of `Turn`.

std::string compass_name(Vec2 direction) {
  if (std::abs(direction.y) >= std::abs(direction.x)) return direction.y > 0 ? "NB" : "SB";
  return direction.x > 0 ? "EB" : "WB";
}

const std::string& link_name(const Site& site, TrackId lane) { return site.links[site.tracks[lane].link].name; }

std::string turn_name(const Track& movement) {
  return std::string(scenario::kTurnNames.at(std::to_underlying(movement.turn)));
}

using Vocabulary = std::map<std::string, std::vector<TrackId>>;

Vocabulary road_names(const Site& site, JunctionId junction) {
  Vocabulary names;
  Vocabulary by_next_road;
  for (const TrackId id : site.junctions[junction].movements) {
    const Track& movement = site.tracks[id];
    const std::string& road = link_name(site, movement.from);
    names[road].push_back(id);
    names[road + ":" + turn_name(movement)].push_back(id);
    by_next_road[road + ":" + link_name(site, movement.to)].push_back(id);
  }
  names.merge(by_next_road);
  return names;
}

Vocabulary compass_names(const Site& site, JunctionId junction) {
  Vocabulary names;
  for (const Approach& approach : approaches_of(site, junction)) {
    const std::string bound = compass_name(approach.direction);
    for (const TrackId id : approach.movements) {
      names[bound].push_back(id);
      names[bound + kTurnLetters.at(std::to_underlying(site.tracks[id].turn))].push_back(id);
    }
  }
  return names;
}

void require_one_approach(const Site& site, const std::vector<TrackId>& movements, const std::string& name,
                          const Source& source) {
  const std::string& first = link_name(site, site.tracks[movements.front()].from);
  const std::string& last = link_name(site, site.tracks[movements.back()].from);
  if (first == last) return;
  throw InputError(source, in_quotes(name) + " fits both road " + in_quotes(first) + " and road " + in_quotes(last),
                   "name the road instead");
}

}  // namespace

bool is_mapped(const Site& site) { return site.dressing && site.dressing->map; }

std::vector<Approach> approaches_of(const Site& site, JunctionId junction) {
  std::vector<Approach> approaches;
  for (const TrackId id : site.junctions[junction].movements) {
    const Track& lane = site.tracks[site.tracks[id].from];
    auto found = std::ranges::find(approaches, lane.link, &Approach::link);
    if (found == approaches.end()) {
      found = approaches.insert(found, {.link = lane.link, .direction = lane.path.direction_at(lane.length())});
    }
    found->movements.push_back(id);
  }
  return approaches;
}

LinkId approach_of(const Site& site, TrackId movement) { return site.tracks[site.tracks[movement].from].link; }

bool is_far_turn(const Site& site, TrackId movement) {
  return site.tracks[movement].turn == (site.driving_side == DrivingSide::Right ? Turn::Left : Turn::Right);
}

bool is_near_turn(const Site& site, TrackId movement) {
  return site.tracks[movement].turn == (site.driving_side == DrivingSide::Right ? Turn::Right : Turn::Left);
}

bool turns_across(const Site& site, TrackId movement) {
  return is_far_turn(site, movement) || site.tracks[movement].turn == Turn::Back;
}

bool has_turn_lane(const Site& site, TrackId movement) {
  return std::ranges::all_of(site.tracks[site.tracks[movement].from].exits,
                             [&](TrackId exit) { return turns_across(site, exit); });
}

bool is_for_riders(const Site& site, TrackId movement) {
  const Track& track = site.tracks[movement];
  Permissions others{track.allowed.bits & site.tracks[track.from].allowed.bits & site.tracks[track.to].allowed.bits};
  others.deny(VehicleClass::Bike);
  others.deny(VehicleClass::Moped);
  return !others.any();
}

bool are_opposite(const Site& site, TrackId a, TrackId b) {
  constexpr double kOncoming = -0.6;  // The cosine of the angle between two approaches.
  const auto heading = [&](TrackId movement) {
    const Path& lane = site.tracks[site.tracks[movement].from].path;
    return lane.direction_at(lane.length());
  };
  return dot(heading(a), heading(b)) < kOncoming;
}

std::vector<TrackId> movements_named(const Site& site, JunctionId junction, const std::string& name,
                                     const Source& source) {
  Vocabulary names = road_names(site, junction);
  if (names.contains(name)) return names.at(name);
  Vocabulary compass = compass_names(site, junction);
  if (compass.contains(name)) {
    require_one_approach(site, compass.at(name.substr(0, 2)), name, source);
    return compass.at(name);
  }
  names.merge(compass);
  std::vector<std::string> known;
  for (const auto& entry : names) known.push_back(entry.first);
  throw InputError(source,
                   "junction " + in_quotes(site.junctions[junction].name) + " has no movement " + in_quotes(name),
                   scenario::suggest(name, known, "put the signal at a junction that vehicles pass through"));
}

std::string describe_movement(const Site& site, TrackId movement) {
  const Track& track = site.tracks[movement];
  return in_quotes(link_name(site, track.from) + ":" + turn_name(track)) + " (to road " +
         in_quotes(link_name(site, track.to)) + ")";
}

std::string describe_movements(const Site& site, TrackId first, TrackId second) {
  return describe_movement(site, first) + " and " + describe_movement(site, second);
}

}  // namespace crossway::layout
