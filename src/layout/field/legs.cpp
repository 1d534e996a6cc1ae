#include "layout/field/legs.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <set>
#include <string_view>
#include <tuple>
#include <utility>

#include "layout/demand/ways.hpp"
#include "layout/signals/approaches.hpp"
#include "layout/signals/conflicts.hpp"
#include "site/routing.hpp"

namespace crossway::layout {
namespace {

using scenario::Bound;

constexpr std::array<std::string_view, 8> kBoundNames{"EB", "NEB", "NB", "NWB", "WB", "SWB", "SB", "SEB"};
constexpr std::string_view kTurnLetters = "TLRU";  // In the order of `Turn`.
constexpr double kNearEnough = 0.766;              // The cosine of 40 degrees.

Bound bound_of(Vec2 direction, int points) {
  const double turns = std::atan2(direction.y, direction.x) / (2 * std::numbers::pi);
  return static_cast<Bound>(((std::lround(turns * points) + points) % points) * (8 / points));
}

/// By four points of the compass where those tell the approaches apart, as the outputs do.
void name_bounds(std::vector<Leg>& legs) {
  std::set<Bound> taken;
  for (const Leg& leg : legs) taken.insert(bound_of(leg.direction, 4));
  const int points = taken.size() == legs.size() ? 4 : 8;
  for (Leg& leg : legs) leg.bound = bound_of(leg.direction, points);
}

Vec2 leaving_direction(const Site& site, LinkId link) {
  return site.tracks[site.links[link].lanes.front()].path.direction_at(0);
}

Leg leg_of(const Site& site, const Approach& approach, bool is_ring) {
  Leg leg{.link = approach.link, .direction = approach.direction};
  if (is_ring) {
    // Its lanes bend to meet the ring.
    const Path& lane = site.tracks[site.links[leg.link].lanes.front()].path;
    leg.direction = unit(lane.points().back().xy() - lane.at(lane.length() / 2).xy());
  }
  for (Way& way : usual_ways(site, leg.link, [&](LinkId link) { return site.links[link].in_roundabout; })) {
    LegExit exit{.turn = way.turn, .links = std::move(way.links)};
    for (const TrackId id : approach.movements) {
      if (site.tracks[site.tracks[id].to].link == exit.links.front()) exit.movements.push_back(id);
    }
    leg.exits.push_back(std::move(exit));
  }
  std::ranges::stable_sort(leg.exits, {}, [&](const LegExit& exit) {
    return std::pair(exit.turn, -dot(leg.direction, leaving_direction(site, exit.links.back())));
  });
  return leg;
}

}  // namespace

const LegExit* Leg::exit(Turn turn) const {
  const auto found = std::ranges::find(exits, turn, &LegExit::turn);
  return found != exits.end() ? &*found : nullptr;
}

const Leg* Legs::approach(Bound bound) const {
  const auto named = std::ranges::find(approaches, bound, &Leg::bound);
  if (named != approaches.end()) return &*named;
  const auto nearness = [&](const Leg& leg) { return dot(leg.direction, direction_of(bound)); };
  const auto nearest = std::ranges::max_element(approaches, {}, nearness);
  return nearest != approaches.end() && nearness(*nearest) > kNearEnough ? &*nearest : nullptr;
}

Legs legs_of(const Site& site, JunctionId junction) {
  Legs legs{.junction = junction, .parts = round_the_ring(site, junction)};
  for (const JunctionId part : legs.parts) {
    for (const Approach& approach : approaches_of(site, part)) {
      if (site.links[approach.link].in_roundabout) continue;
      legs.approaches.push_back(leg_of(site, approach, legs.parts.size() > 1));
    }
  }
  name_bounds(legs.approaches);
  // A road comes before a cycle track or a slip road beside it.
  std::ranges::stable_sort(legs.approaches, {}, [&](const Leg& leg) {
    const bool is_track = std::ranges::all_of(
        leg.exits, [&](const LegExit& exit) { return is_for_riders(site, exit.movements.front()); });
    return std::tuple(leg.bound, is_track, -std::ssize(site.links[leg.link].lanes));
  });
  return legs;
}

std::vector<std::size_t> crosswalks_over(const Site& site, const Legs& legs, Bound bound) {
  const Leg* leg = legs.approach(bound);
  const Vec2 inwards = leg != nullptr ? leg->direction : direction_of(bound);
  const Junction& junction = site.junctions[legs.junction];
  const auto is_on_arm = [&](TrackId id, const Crosswalk& crosswalk) {
    const Track& movement = site.tracks[id];
    const std::optional<double> at = meeting_point(movement, crosswalk);
    if (!at) return false;
    if (*at < movement.length() / 2) return leg != nullptr && approach_of(site, id) == leg->link;
    const LinkId out = site.tracks[movement.to].link;
    if (const LinkId back = site.links[out].opposite; back && leg != nullptr) return back == leg->link;
    return -dot(leaving_direction(site, out), inwards) > kNearEnough;
  };
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < junction.crosswalks.size(); ++i) {
    const auto crosses = [&](TrackId id) { return is_on_arm(id, junction.crosswalks[i]); };
    if (std::ranges::any_of(junction.movements, crosses)) found.push_back(i);
  }
  return found;
}

Vec2 direction_of(Bound bound) {
  const double angle = std::to_underlying(bound) * std::numbers::pi / 4;
  return {std::cos(angle), std::sin(angle)};
}

std::string compass_name(Bound bound, std::optional<Turn> turn) {
  std::string name(kBoundNames.at(std::to_underlying(bound)));
  if (turn) name += kTurnLetters.at(std::to_underlying(*turn));
  return name;
}

std::string list_turns(const Legs& legs) {
  std::string list;
  for (const Leg& leg : legs.approaches) {
    for (const Turn turn : {Turn::Left, Turn::Straight, Turn::Right, Turn::Back}) {
      if (leg.exit(turn) != nullptr) list.append(list.empty() ? "" : ", ").append(compass_name(leg.bound, turn));
    }
  }
  return list;
}

}  // namespace crossway::layout
