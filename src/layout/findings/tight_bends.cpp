// A body is led along each track as traffic leads it. The angle between it and its path is the lock that it needs.

#include <algorithm>
#include <cmath>
#include <format>
#include <numbers>
#include <optional>
#include <span>

#include "layout/findings/review.hpp"
#include "scenario/names.hpp"
#include "site/routing.hpp"

namespace crossway::layout {
namespace {

constexpr double kFullLock = 50;  // Degrees: the mean of a bus's two front wheels.
constexpr double kShortestLong = 7;
constexpr double kStep = 0.5;
/// Either side. It evens out the corners of a polyline, as a driver would.
constexpr double kSmoothing = 2;

struct Body {
  std::string name = "a bus";
  SizeClass size{.length = 12};
};

struct Pinch {
  double lock = 0;
  Vec2 place;
  std::string body;
};

Pinch tightest_on(const Site& site, const Track& track, const Body& body) {
  Vec2 facing = track.path.direction_at(0);
  if (track.from) facing = settled_facing(site.tracks[track.from].path, site.tracks[track.from].length(), body.size);
  double least = 1;
  Vec2 place;
  for (int step = 0; step * kStep <= track.length(); ++step) {
    const double s = step * kStep;
    const Vec2 direction = unit((track.path.at(s + kSmoothing) - track.path.at(s - kSmoothing)).xy());
    facing = trail(facing, direction, kStep, body.size.wheelbase());
    if (dot(facing, direction) >= least) continue;
    least = dot(facing, direction);
    place = track.path.at(s).xy();
  }
  return {.lock = std::acos(std::max(-1.0, least)) * 180 / std::numbers::pi, .place = place, .body = body.name};
}

/// The longest that the demand sends over a track, if that is a long one. Any lane that is open to buses should suit
/// one.
std::optional<Body> body_on(const Site& site, TrackId track) {
  std::optional<Body> longest;
  if (site.tracks[track].is_lane() && permits(site, track, VehicleClass::Bus)) longest.emplace();
  for (const TypeId id : site.types.ids()) {
    const VehicleType& type = site.types[id];
    const SizeId size = site.clearance.size_of[id];
    if (!size || type.length <= (longest ? longest->size.length : kShortestLong)) continue;
    if (!site.clearance.passages[size][track].open || !permits(site, track, type.vehicle_class)) continue;
    longest = {.name = type.name == "bus" ? "a bus" : "vehicles of type " + in_quotes(type.name),
               .size = {.length = type.length}};
  }
  return longest;
}

std::optional<Pinch> too_tight_among(const Site& site, std::span<const TrackId> tracks) {
  std::optional<Pinch> worst;
  for (const TrackId id : tracks) {
    const Track& track = site.tracks[id];
    // Neither a straight line nor a sidestep that layout added is a bend of the design.
    if (track.path.points().size() < 3 || track.role == Track::Role::Shortcut) continue;
    const std::optional<Body> body = body_on(site, id);
    if (!body) continue;
    const Pinch pinch = tightest_on(site, track, *body);
    if (pinch.lock > (worst ? worst->lock : kFullLock + 0.5)) worst = pinch;
  }
  return worst;
}

std::string describe(const Pinch& pinch) {
  return std::format("at {} is too tight for {}, which would have to steer {:.0f}° and can steer {:.0f}°",
                     describe_place(pinch.place), pinch.body, pinch.lock, kFullLock);
}

}  // namespace

Warnings find_tight_bends(const Site& site) {
  Warnings found;
  for (const LinkId id : site.links.ids()) {
    const Link& link = site.links[id];
    if (link.opposite < id) continue;
    std::vector<TrackId> lanes = link.lanes;
    if (link.opposite) lanes.append_range(site.links[link.opposite].lanes);
    if (const auto pinch = too_tight_among(site, lanes)) {
      found.push_back(std::format("the bend of road {} {}. Ease it", in_quotes(link.name), describe(*pinch)));
    }
  }
  for (const Junction& junction : site.junctions) {
    if (const auto pinch = too_tight_among(site, junction.movements)) {
      found.push_back(std::format("a turn of junction {} {}. Give it a larger corner_radius, or send them another way",
                                  in_quotes(junction.name), describe(*pinch)));
    }
  }
  return found;
}

}  // namespace crossway::layout
