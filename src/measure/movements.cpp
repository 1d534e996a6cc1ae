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

Vec2 arrival_direction(const Site& site, const Movement& movement) {
  const Path& lane = site.tracks[site.tracks[movement.tracks.front()].from].path;
  return lane.direction_at(lane.length());
}

/// The nearest of four or of eight compass points, as an index into kBounds.
std::size_t bound_of(Vec2 direction, int points) {
  const double turns = std::atan2(direction.y, direction.x) / (2 * std::numbers::pi);
  return static_cast<std::size_t>((std::lround(turns * points) + points) % points) * kBounds.size() / points;
}

bool four_points_suffice(const Site& site, std::span<const Movement> movements) {
  std::array<LinkId, kBounds.size()> taken_by;
  for (const Movement& movement : movements) {
    LinkId& link = taken_by.at(bound_of(arrival_direction(site, movement), 4));
    if (link && link != movement.from) return false;
    link = movement.from;
  }
  return true;
}

/// Of movements that would share a name, the gentlest keeps it and the others are numbered from 2.
void name_movements(const Site& site, std::span<Movement> movements) {
  const int points = four_points_suffice(site, movements) ? 4 : 8;
  std::vector<std::tuple<std::string, double, std::size_t>> claims;
  for (const Movement& movement : movements) {
    const Track& track = site.tracks[movement.tracks.front()];
    const Vec2 arrival = arrival_direction(site, movement);
    const double sharpness = -dot(arrival, site.tracks[track.to].path.direction_at(0));
    const std::string bound(kBounds.at(bound_of(arrival, points)));
    claims.emplace_back(bound + kTurnLetters.at(std::to_underlying(track.turn)), sharpness, claims.size());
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

std::vector<Movement> movements_at(const Site& site, JunctionId junction) {
  std::vector<Movement> movements;
  for (const TrackId id : site.junctions[junction].movements) {
    const Track& track = site.tracks[id];
    if (track.role == Track::Role::Entry) continue;
    const LinkId from = site.tracks[track.from].link;
    const LinkId to = site.tracks[track.to].link;
    auto movement = std::ranges::find_if(movements, [&](const Movement& m) { return m.from == from && m.to == to; });
    if (movement == movements.end()) movement = movements.insert(movement, {junction, from, to});
    movement->tracks.push_back(id);
    if (track.signal) movement->signalled = true;
  }
  name_movements(site, movements);
  std::ranges::sort(movements, {}, [](const Movement& m) { return std::tie(m.from, m.name); });
  return movements;
}

}  // namespace

std::vector<Movement> list_movements(const Site& site) {
  std::vector<Movement> movements;
  for (const JunctionId junction : site.junctions.ids()) {
    std::ranges::move(movements_at(site, junction), std::back_inserter(movements));
  }
  return movements;
}

char level_of_service(double delay, bool signalled) {
  constexpr std::array<double, 5> kWithSignals{10, 20, 35, 55, 80};
  constexpr std::array<double, 5> kWithout{10, 15, 25, 35, 50};
  const auto& upper_bounds = signalled ? kWithSignals : kWithout;
  return static_cast<char>('A' + (std::ranges::lower_bound(upper_bounds, delay) - upper_bounds.begin()));
}

}  // namespace crossway
