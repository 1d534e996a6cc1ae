#include <algorithm>

#include "traffic/dependence.hpp"
#include "traffic/loops.hpp"
#include "traffic/rules.hpp"
#include "traffic/sight.hpp"

namespace crossway::traffic {
namespace {

// After this long without room, a vehicle is promised the next that appears, so that no approach starves.
constexpr double kPromiseAfter = 20;
constexpr double kStuckInside = 6;
constexpr double kLongLane = 100;
// Drivers do not close up a queue exactly.
constexpr double kLooseQueue = 0.2;
// To clear a junction a driver closes up by at least this share of the gap that can be spared.
constexpr double kSqueezeShare = 0.35;

/// Adds up the vehicles ahead, nearest first, until it is clear whether they leave room.
class RoomAhead {
 public:
  RoomAhead(Traffic& traffic, const Asker& asker)
      : traffic_(&traffic),
        needed_(asker.stretch.clear + asker.slot->nose -
                (kSqueezeShare * std::max(0.0, asker.slot->min_gap - kLeastGap))),
        follower_(asker.slot) {}

  /// `seen` is in the asker's miles. Returns whether to go on.
  bool add(Seen seen) {
    const Slot& slot = *seen.slot;
    needed_ += spacing_behind(*traffic_, *follower_, slot) + kLooseQueue + slot.tail + slot.nose;
    follower_ = &slot;
    if (seen.front() + stopping_distance(slot.speed) >= needed_) return false;
    Vehicle& other = (*traffic_)[slot.vehicle];
    const double to_horizon = assured_horizon(*traffic_, other) - traffic_->mile(other);
    const bool starting = traffic_->now() < other.granted_at + 1;
    if ((slot.speed > 0 || starting) && seen.front() + to_horizon >= needed_) return true;
    if (slot.speed > 0) hurry(*traffic_, other);
    blocker_ = slot.vehicle;
    return false;
  }
  [[nodiscard]] Ref blocker() const { return blocker_; }
  [[nodiscard]] double needed() const { return needed_; }

 private:
  Traffic* traffic_;
  double needed_;  ///< Where the front bumper of the last one counted must get to.
  const Slot* follower_;
  Ref blocker_;
};

/// Whether the exit is so empty that it would do even if all who are bound for it were of the largest size.
bool is_plainly_free(const Traffic& traffic, const Asker& asker, const Leg& exit) {
  const std::vector<Slot>& slots = traffic.tracks[exit.track].slots;
  if (exit.has_zones || exit.length < kLongLane || (!slots.empty() && slots.back().position < kLongLane / 2))
    return false;
  double needed = asker.stretch.clear - exit.start + traffic.longest_shadow;
  for (const TrackId entry : traffic.atlas.tracks_before(exit.track)) {
    needed += static_cast<double>(traffic.claims_on(entry)) * 2 * traffic.longest_shadow;
  }
  return needed + traffic.longest_shadow < (slots.empty() ? exit.length / 2 : slots.back().position) &&
         !traffic.any_stops && traffic.cautions.empty();
}

Ref find_blocker(Traffic& traffic, const Asker& asker, std::size_t exit) {
  const Vehicle& vehicle = *asker.vehicle;
  RoomAhead room(traffic, asker);
  thread_local std::vector<Seen> inbound;
  inbound.clear();
  const Leg& lane = vehicle.legs[exit];
  if (exit > vehicle.at) {
    for_each_inbound(traffic, lane.track, [&](Seen seen, const Vehicle& other) {
      // One behind on the same path comes after, whatever it has been granted.
      const bool behind =
          lane.start + seen.position <= asker.mile && leg_ahead_on(other, vehicle.leg().track) != nullptr;
      if (!behind) inbound.push_back({.slot = seen.slot, .position = lane.start + seen.position});
    });
  }
  std::ranges::sort(inbound, {}, [](Seen seen) { return std::pair(seen.position, seen.slot->vehicle.serial); });
  for (const Seen seen : inbound) {
    if (!room.add(seen)) return room.blocker();
  }
  for (std::size_t i = exit; i < vehicle.legs.size() && vehicle.legs[i].start < room.needed() + traffic.longest_shadow;
       ++i) {
    const Leg& leg = vehicle.legs[i];
    for (const Slot& slot : traffic.tracks[leg.track].slots | std::views::reverse) {
      const Seen seen{.slot = &slot, .position = leg.start + slot.position};
      if (seen.position > asker.mile && slot.vehicle != vehicle.self && !room.add(seen)) return room.blocker();
    }
    const Seen out = leaving(traffic, leg.track);
    const bool turns_off =
        out && (i + 1 == vehicle.legs.size() || traffic[out.slot->vehicle].track != vehicle.legs[i + 1].track);
    if (turns_off && out.slot->speed == 0 && out.slot->vehicle != vehicle.self &&
        leg.start + out.rear() < room.needed())
      return out.slot->vehicle;
  }
  return {};
}

Refusal check_one_leader(Traffic& traffic, const Asker& asker, Seen leader) {
  const Stretch& stretch = asker.stretch;
  Vehicle& other = traffic[leader.slot->vehicle];
  if (leader.rear() - kLeastGap - asker.slot->nose >= std::max(stretch.end, stretch.clear)) return {};
  if (leader.slot->ghost)
    return leader.position < stretch.from ? Refusal{.reason = Hold::Leader, .by = other.self} : Refusal{};
  // The leader must have been granted every gate of the stretch, and be sure of those beyond it.
  const bool granted = leader.position + other.horizon - traffic.mile(other) >= stretch.end - 0.01;
  const double limit = granted ? assured_horizon(traffic, other) : std::min(other.horizon, other.halt_at);
  const double to_limit = limit - traffic.mile(other);
  const double reach = leader.rear() + to_limit - kLeastGap - asker.slot->nose;
  const double gate = std::max(stretch.from, asker.mile);
  // One that turns off before its horizon is no longer in the way there; the zone where the paths part covers it.
  const auto last = std::ranges::find_if(other.legs, [&](const Leg& leg) { return leg.end() >= limit; });
  const bool same_way = last != other.legs.end() && leg_ahead_on(*asker.vehicle, last->track) != nullptr;
  const bool past_the_gate = leader.position + to_limit > gate + 1 && (!same_way || reach > gate);
  const bool through =
      leader.position + to_limit >= stretch.end - 0.01 && (!stretch.keep_clear || reach >= stretch.clear);
  if (past_the_gate && (!same_way || through)) return {};
  if (leader.slot->speed > 0) hurry(traffic, other);
  return {.reason = Hold::Leader, .by = other.self, .at = past_the_gate ? reach : -kForever};
}

bool is_at_waiting_point(const Traffic& traffic, const Vehicle& vehicle) {
  return std::ranges::any_of(vehicle.legs, [&](const Leg& leg) {
    const double point = traffic.passage(vehicle, leg.track).waiting_point;
    return point > 0 && std::abs(leg.start + point - vehicle.horizon) < 1e-3;
  });
}

bool gives_way_in_stretch(const Traffic& traffic, const Asker& asker) {
  return std::ranges::any_of(asker.vehicle->legs, [&](const Leg& leg) {
    return must_give_way(traffic, leg) && asker.crosses_line(leg, traffic.size(*asker.vehicle));
  });
}

}  // namespace

void hurry(Traffic& traffic, Vehicle& vehicle) {
  vehicle.hurried = true;
  traffic.slot(vehicle).wake();
}

Refusal check_leader(Traffic& traffic, const Asker& asker) {
  Refusal refusal;
  for_each_leader(traffic, *asker.vehicle, *asker.slot, asker.stretch.end, [&](Seen leader) {
    if (!refusal) refusal = check_one_leader(traffic, asker, leader);
  });
  return refusal;
}

Refusal check_room(Traffic& traffic, const Asker& asker) {
  Vehicle& vehicle = *asker.vehicle;
  std::size_t exit = vehicle.at;
  const double end = std::max(asker.stretch.clear, asker.stretch.end);
  while (exit + 1 < vehicle.legs.size() && (!vehicle.legs[exit].lane || vehicle.legs[exit].end() < end)) ++exit;
  const bool in_the_way = vehicle.partial && blocks_others_at(traffic, vehicle, asker.mile);
  if (vehicle.pushy || (in_the_way && asker.slot->still > kStuckInside && !is_at_waiting_point(traffic, vehicle)))
    return {};

  TrackState& lane = traffic.tracks[vehicle.legs[exit].track];
  const bool joins = exit > vehicle.at && asker.crosses_line(vehicle.legs[exit - 1], traffic.size(vehicle));
  const bool promised = lane.promised_tick + 1 >= traffic.tick && traffic.alive(lane.promised_to) &&
                        traffic[lane.promised_to].hold == Hold::NoRoom;
  const bool leaves_gap = !traffic.loops.empty() && !vehicle.partial && joins && joins_loop(traffic, vehicle, exit);
  if (promised && lane.promised_to != vehicle.self && joins && !in_the_way &&
      traffic.slot(traffic[lane.promised_to]).still >= asker.slot->still) {
    return {.reason = Hold::NoRoom, .by = lane.promised_to};
  }
  const bool minor = gives_way_in_stretch(traffic, asker);
  if (!asker.stretch.keep_clear && !minor && !leaves_gap) return {};
  Asker whole = asker;
  if (minor) whole.stretch.clear = std::max(asker.stretch.clear, vehicle.legs[exit].start);
  if (leaves_gap) whole.stretch.clear = std::max(asker.stretch.clear, vehicle.legs[exit].start) + kLoopGap;
  const Ref blocker = exit > vehicle.at && is_plainly_free(traffic, whole, vehicle.legs[exit])
                          ? Ref{}
                          : find_blocker(traffic, whole, exit);
  if (!blocker) return {};
  if (asker.slot->still > kPromiseAfter && joins && !leaves_gap &&
      !traffic.facts(vehicle, vehicle.legs[exit - 1].track).enters_roundabout) {
    lane.promised_to = vehicle.self;
    lane.promised_tick = traffic.tick;
  }
  return {.reason = Hold::NoRoom, .by = blocker};
}

}  // namespace crossway::traffic
