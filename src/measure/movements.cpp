#include "measure/movements.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <numbers>
#include <span>
#include <string_view>
#include <tuple>

namespace crossway {
namespace {

constexpr std::array<std::string_view, 8> kBounds{"EB", "NEB", "NB", "NWB", "WB", "SWB", "SB", "SEB"};
constexpr std::string_view kTurnLetters = "TLRU";  // In the order of Turn.

/// The directions in which a movement comes to its junction and leaves it.
struct Course {
  Vec2 arrival;
  Vec2 departure;
};

/// The nearest of four or of eight compass points, as an index into kBounds.
std::size_t bound_of(Vec2 direction, int points) {
  const double turns = std::atan2(direction.y, direction.x) / (2 * std::numbers::pi);
  return static_cast<std::size_t>((std::lround(turns * points) + points) % points) * kBounds.size() / points;
}

bool four_points_suffice(std::span<const Movement> movements, std::span<const Course> courses) {
  std::array<LinkId, kBounds.size()> taken_by;
  for (std::size_t i = 0; i < movements.size(); ++i) {
    LinkId& link = taken_by.at(bound_of(courses[i].arrival, 4));
    if (link && link != movements[i].from) return false;
    link = movements[i].from;
  }
  return true;
}

/// Of movements that would share a name, the gentlest keeps it and the others are numbered from 2.
void name_movements(std::span<Movement> movements, std::span<const Course> courses) {
  const int points = four_points_suffice(movements, courses) ? 4 : 8;
  std::vector<std::tuple<std::string, double, std::size_t>> claims;
  claims.reserve(movements.size());
  for (std::size_t i = 0; i < movements.size(); ++i) {
    const std::string bound(kBounds.at(bound_of(courses[i].arrival, points)));
    claims.emplace_back(bound + kTurnLetters.at(std::to_underlying(movements[i].turn)),
                        -dot(courses[i].arrival, courses[i].departure), i);
  }
  std::ranges::sort(claims);
  std::string_view previous;
  int repeats = 0;
  for (const auto& [name, sharpness, index] : claims) {
    repeats = name == previous ? repeats + 1 : 1;
    previous = name;
    movements[index].name = repeats == 1 ? name : name + std::to_string(repeats);
  }
}

/// The way from a roundabout's centre along one of its arms, taken beyond the bend at the ring.
Vec2 arm_direction(const Site& site, LinkId link, bool is_entry, Vec2 centre) {
  constexpr double kBeyondFlare = 25;
  const Path& lane = site.tracks[site.links[link].lanes.back()].path;
  const double out = std::min(kBeyondFlare, lane.length());
  return unit(lane.at(is_entry ? lane.length() - out : out).xy() - centre);
}

Turn turn_of(const Course& course) {
  const double ahead = dot(course.arrival, course.departure);
  if (ahead > std::numbers::sqrt2 / 2) return Turn::Straight;
  if (ahead < -0.85) return Turn::Back;
  return cross(course.arrival, course.departure) > 0 ? Turn::Left : Turn::Right;
}

Movement movement_round(const Site& site, LinkId from, LinkId to) {
  Movement movement{.junction = site.links[from].to, .from = from, .to = to};
  for (const TrackId lane : site.links[from].lanes) {
    for (const TrackId id : site.tracks[lane].exits) {
      const Track& track = site.tracks[id];
      if (!is_in_roundabout(site, track.to) && site.tracks[track.to].link != to) continue;
      movement.tracks.push_back(id);
      if (track.signal) movement.signalled = true;
    }
  }
  return movement;
}

}  // namespace

std::vector<Movement> movements_at(const Site& site, JunctionId junction) {
  std::vector<Movement> movements;
  std::vector<Course> courses;
  for (const TrackId id : site.junctions[junction].movements) {
    const Track& track = site.tracks[id];
    if (track.role == Track::Role::Entry) continue;
    const LinkId from = site.tracks[track.from].link;
    const LinkId to = site.tracks[track.to].link;
    auto movement = std::ranges::find_if(movements, [&](const Movement& m) { return m.from == from && m.to == to; });
    if (movement == movements.end()) {
      movement = movements.insert(movement, {.junction = junction, .from = from, .to = to, .turn = track.turn});
      const Path& lane = site.tracks[track.from].path;
      courses.push_back({lane.direction_at(lane.length()), site.tracks[track.to].path.direction_at(0)});
    }
    movement->tracks.push_back(id);
    if (track.signal) movement->signalled = true;
  }
  name_movements(movements, courses);
  std::ranges::sort(movements, {}, [](const Movement& m) { return std::tie(m.from, m.name); });
  return movements;
}

std::vector<Movement> movements_round(const Site& site, std::span<const JunctionId> parts, Vec2 centre) {
  std::vector<LinkId> entries;
  std::vector<LinkId> exits;
  for (const JunctionId part : parts) {
    entries.append_range(site.junctions[part].incoming);
    exits.append_range(site.junctions[part].outgoing);
  }
  const auto is_no_arm = [&](LinkId id) { return site.links[id].in_roundabout || site.links[id].lanes.empty(); };
  std::erase_if(entries, is_no_arm);
  std::erase_if(exits, is_no_arm);
  std::vector<Movement> movements;
  std::vector<Course> courses;
  for (const LinkId from : entries) {
    for (const LinkId to : exits) {
      Movement movement = movement_round(site, from, to);
      if (movement.tracks.empty()) continue;
      courses.push_back({-arm_direction(site, from, true, centre), arm_direction(site, to, false, centre)});
      movement.turn = turn_of(courses.back());
      movements.push_back(std::move(movement));
    }
  }
  name_movements(movements, courses);
  return movements;
}

std::vector<Movement> list_movements(const Site& site) {
  std::vector<Movement> movements;
  for (const JunctionId junction : site.junctions.ids()) {
    std::ranges::move(movements_at(site, junction), std::back_inserter(movements));
  }
  return movements;
}

bool carries_motors(const Site& site, const Track& lane) {
  return std::ranges::any_of(site.types, [&](const VehicleType& type) {
    return !is_rider(type.kind) && lane.allowed.allows(type.vehicle_class);
  });
}

double geh_of(double requested, double served, double seconds) {
  if (requested + served <= 0 || seconds <= 0) return 0;
  return std::abs(served - requested) * std::sqrt(2 * (3600 / seconds) / (served + requested));
}

char level_of_service(double delay, bool signalled) {
  constexpr std::array<double, 5> kWithSignals{10, 20, 35, 55, 80};
  constexpr std::array<double, 5> kWithout{10, 15, 25, 35, 50};
  const auto& upper_bounds = signalled ? kWithSignals : kWithout;
  return static_cast<char>('A' + (std::ranges::lower_bound(upper_bounds, delay) - upper_bounds.begin()));
}

}  // namespace crossway
