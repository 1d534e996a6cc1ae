#include "world/lookout.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "site/crosswalks.hpp"
#include "world/drawn.hpp"
#include "world/driving/driving.hpp"
#include "world/state.hpp"

namespace crossway {
namespace {

/// From a front axle's place on its track to the centre of the body, at most.
constexpr double kBodyStray = 25;
/// In metres a second. Within a tick, a body is shown up to a step's way behind its slot.
constexpr double kFastestBody = 70;
/// From a signal's movements and crosswalks to its heads, at most.
constexpr double kHeadStray = 20;

void add_sought_vehicle(const WorldState& state, std::uint32_t serial, Glimpse& glimpse) {
  const traffic::Traffic& traffic = state.traffic;
  if (std::exchange(glimpse.sought, serial) != serial) {
    glimpse.found = {};
    if (serial == 0) return;
    traffic.for_each_occupied([&](TrackId track) {
      for (const traffic::Slot& slot : traffic.tracks[track].slots) {
        if (slot.vehicle.serial == serial) glimpse.found = slot.vehicle;
      }
    });
  }
  if (!traffic.alive(glimpse.found) || std::ranges::contains(glimpse.frame.bodies, serial, &Body::serial)) return;
  const traffic::Vehicle& vehicle = traffic[glimpse.found];
  if (vehicle.duty != traffic::Duty::Traffic) return;
  if (const auto body = drawn_body(traffic, traffic.slot(vehicle), state.share()))
    glimpse.frame.bodies.push_back(*body);
}

/// Leaves the `most` that are nearest, in no order.
template <class Thing>
void keep_nearest(std::vector<Thing>& things, std::size_t most, const auto& distance_of) {
  if (things.size() <= most) return;
  std::ranges::nth_element(things, things.begin() + static_cast<std::ptrdiff_t>(most), {}, distance_of);
  things.resize(most);
}

}  // namespace

/// An outlook's ground, as the sides that bound it.
class Lookout::Field {
 public:
  explicit Field(const Outlook& outlook) : eye_(outlook.eye) {
    const std::vector<Vec2>& corners = outlook.ground;
    if (corners.size() < 3) return;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Vec2 along = corners[(i + 1) % corners.size()] - corners[i];
      if (along != Vec2{}) sides_.push_back({.point = corners[i], .inwards = left_of(unit(along))});
      rect_.take_in(corners[i]);
    }
    rect_ = rect_.within(GroundRect{.low = eye_, .high = eye_}.widened(Outlook::kReach));
  }

  [[nodiscard]] const GroundRect& rect() const { return rect_; }
  [[nodiscard]] bool holds(Vec2 point) const { return touches({.low = point, .high = point}); }
  [[nodiscard]] bool touches(const GroundRect& other) const {
    return !rect_.within(other).is_empty() && std::ranges::all_of(sides_, [&](const Side& side) {
      const Vec2 innermost{side.inwards.x > 0 ? other.high.x : other.low.x,
                           side.inwards.y > 0 ? other.high.y : other.low.y};
      return dot(innermost - side.point, side.inwards) >= 0;
    });
  }
  [[nodiscard]] double distance_to(Vec2 point) const { return distance(point, eye_); }
  [[nodiscard]] double distance_to(const GroundRect& other) const {
    return distance_to(
        Vec2{std::clamp(eye_.x, other.low.x, other.high.x), std::clamp(eye_.y, other.low.y, other.high.y)});
  }

 private:
  struct Side {
    Vec2 point;
    Vec2 inwards;
  };

  Vec2 eye_;
  GroundRect rect_;
  std::vector<Side> sides_;
};

Lookout::Lookout(const Site& site) : Lookout(site, Limits()) {}

Lookout::Lookout(const Site& site, Limits limits)
    : limits_(limits), bundles_(site.links.size() + site.junctions.size()), signal_rects_(site.signals.size()) {
  for (const TrackId id : site.tracks.ids()) {
    const Track& track = site.tracks[id];
    const JunctionId junction = track.junction;
    const LinkId link = track.is_lane() ? track.link : site.tracks[track.to].link;
    Bundle& bundle = bundles_[!track.is_lane() && junction ? site.links.size() + junction.index : link.index];
    bundle.tracks.push_back(id);
    for (const Vec3& point : track.path.points()) {
      bundle.rect.take_in(point.xy());
      if (track.signal) signal_rects_[track.signal].take_in(point.xy());
    }
  }
  for (const Crosswalk* crosswalk : crosswalks_of(site)) {
    if (!crosswalk->signal) continue;
    for (const Vec3 end : {crosswalk->from, crosswalk->to}) signal_rects_[crosswalk->signal].take_in(end.xy());
  }
  for (std::size_t i = 0; i < bundles_.size(); ++i) bundle_index_.file(i, bundles_[i].rect);
  for (const SignalId id : site.signals.ids()) {
    signal_rects_[id] = signal_rects_[id].widened(kHeadStray);
    signal_index_.file(id, signal_rects_[id]);
  }
}

void Lookout::capture(const World& world, const Outlook& outlook, Glimpse& glimpse) const {
  const WorldState& state = world.state();
  const Field field(outlook);
  Frame& frame = glimpse.frame;
  frame.tick = world.tick();
  frame.time = world.time();
  capture_vehicles(world, field, frame.bodies);
  add_sought_vehicle(state, outlook.vehicle, glimpse);
  capture_signals(world, field, glimpse);

  state.crowd.capture(frame.walkers);
  if (state.share() < 1) wind_back(state.driving, frame.walkers, state.share());
  glimpse.vehicles = world.totals().running;
  glimpse.walkers = frame.walkers.size();
  const auto is_sought = [&](const Figure& walker) { return outlook.walker != 0 && walker.serial == outlook.walker; };
  std::erase_if(frame.walkers,
                [&](const Figure& walker) { return !is_sought(walker) && !field.holds(walker.centre.xy()); });
  keep_nearest(frame.walkers, limits_.walkers,
               [&](const Figure& walker) { return is_sought(walker) ? -1 : field.distance_to(walker.centre.xy()); });

  state.physics.capture(frame.cars, frame.props);
  driving::capture_guests(state, frame);
}

void Lookout::capture_vehicles(const World& world, const Field& field, std::vector<Body>& bodies) const {
  const traffic::Traffic& traffic = world.state().traffic;
  const double share = world.state().share();
  const double stray = kBodyStray + (share < 1 ? kFastestBody * traffic.step : 0);
  std::vector<std::pair<double, std::size_t>> nearest;
  for (const std::size_t i : bundle_index_.touching(field.rect().widened(stray))) {
    if (field.touches(bundles_[i].rect.widened(stray))) nearest.emplace_back(field.distance_to(bundles_[i].rect), i);
  }
  std::ranges::sort(nearest);
  bodies.clear();
  for (const std::size_t i : nearest | std::views::values) {
    for (const TrackId track : bundles_[i].tracks) {
      for (const traffic::Slot& slot : traffic.tracks[track].slots) {
        if (bodies.size() == limits_.vehicles) return;
        const Vec2 axle = traffic.track(track).path.at(slot.position).xy();
        if (!field.touches(GroundRect{.low = axle, .high = axle}.widened(stray))) continue;
        const std::optional<Body> body = drawn_body(traffic, slot, share);
        if (body && field.holds(body->centre.xy())) bodies.push_back(*body);
      }
    }
  }
}

void Lookout::capture_signals(const World& world, const Field& field, Glimpse& glimpse) const {
  const Signals& signals = world.state().signals;
  glimpse.signals = signal_index_.touching(field.rect());
  std::erase_if(glimpse.signals, [&](SignalId id) { return !field.touches(signal_rects_[id]); });
  keep_nearest(glimpse.signals, limits_.signals, [&](SignalId id) { return field.distance_to(signal_rects_[id]); });
  std::ranges::sort(glimpse.signals);
  Frame& frame = glimpse.frame;
  frame.aspects.resize(glimpse.signals.size());
  frame.countdowns.resize(glimpse.signals.size());
  for (const SignalId row : frame.aspects.ids()) {
    const SignalId signal = glimpse.signals[row.index];
    frame.aspects[row] = signals.aspects(signal);
    frame.countdowns[row].resize(frame.aspects[row].size());
    for (int group = 0; float& seconds : frame.countdowns[row])
      seconds = static_cast<float>(signals.countdown(signal, group++));
  }
}

Table<LinkId, std::optional<float>> link_speeds(const World& world) {
  const Site& site = world.site();
  const traffic::Traffic& traffic = world.state().traffic;
  Table<LinkId, std::optional<float>> speeds(site.links.size());
  for (const LinkId link : site.links.ids()) {
    double sum = 0;
    int count = 0;
    for (const TrackId lane : site.links[link].lanes) {
      for (const traffic::Slot& slot : traffic.tracks[lane].slots) {
        if (slot.ghost) continue;
        sum += slot.speed;
        ++count;
      }
    }
    if (count > 0) speeds[link] = static_cast<float>(sum / count);
  }
  return speeds;
}

}  // namespace crossway
