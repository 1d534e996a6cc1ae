#include "traffic/attention.hpp"

#include <bit>
#include <limits>

#include "traffic/crossings.hpp"
#include "traffic/files.hpp"
#include "traffic/gates.hpp"
#include "traffic/transit.hpp"

namespace crossway::traffic {
namespace {

constexpr double kStopSight = 70;

double next_bend(const Leg& leg, const std::vector<Bend>& bends, double mile) {
  const auto bend = std::ranges::find_if(bends, [&](const Bend& each) { return leg.start + each.span.to >= mile; });
  return bend == bends.end() ? kForever : leg.start + bend->span.from;
}

/// The first mile at which anything matters but leaders, the gate and the road.
double next_concern(const Traffic& traffic, const Vehicle& vehicle, double mile) {
  if (vehicle.lets_in || vehicle.hurried || traffic.now() < vehicle.resume_at ||
      (vehicle.change.from && leader_in_old_lane(traffic, vehicle)))
    return -kForever;
  double next = std::min({vehicle.halt_at - kStopSight, vehicle.finish, crossing_gate(traffic, vehicle, mile)});
  for (const Wait& wait : vehicle.waits) next = std::min(next, wait.start);
  return next;
}

/// The first bend or lower limit, if that comes before the mile `next`.
double next_slowing(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, double mile, double next) {
  for (const Leg& leg : vehicle.legs | std::views::drop(vehicle.at)) {
    if (leg.start > std::min(next, vehicle.horizon)) break;
    if (leg.wish < slot.wish) next = std::min(next, leg.start);
    if (leg.has_bends) next = std::min(next, next_bend(leg, traffic.site->clearance.bends[leg.track], mile));
    if (is_rider(slot)) next = std::min(next, next_bend(leg, files_of(traffic).tracks[leg.track].corners, mile));
  }
  return next;
}

/// The next float down, without a call to the library.
float just_below(float value) {
  if (value == 0) return -std::numeric_limits<float>::denorm_min();
  return std::bit_cast<float>(std::bit_cast<std::int32_t>(value) + (value > 0 ? -1 : 1));
}

void forget_the_past(const Traffic& traffic, Vehicle& vehicle) {
  std::erase_if(vehicle.waits, [&](const Wait& wait) {
    return !traffic.alive(wait.foe) || traffic.mile(traffic[wait.foe]) > wait.foe_end;
  });
  if (traffic.now() > vehicle.lets_in_until) vehicle.lets_in = {};
}

void note_crossings(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, Errands& errands) {
  const double bumper = vehicle.leg().start + slot.position + slot.nose;
  for (std::size_t i = vehicle.at + 1; i < vehicle.legs.size() && vehicle.legs[i].start < bumper + slot.advance; ++i) {
    const Leg& leg = vehicle.legs[i];
    if (leg.lane || leg.start < bumper || leg.light == kNoLight) continue;
    errands.crossed.push_back(
        {.movement = leg.track, .serial = vehicle.self.serial, .on_red = is_red(traffic.signals->aspect(leg.light))});
  }
}

bool is_at_red_light(const Traffic& traffic, const Vehicle& vehicle) {
  if (vehicle.partial || !vehicle.leg().lane || vehicle.at + 1 == vehicle.legs.size()) return false;
  const Leg& next = vehicle.legs[vehicle.at + 1];
  return says_stop(traffic.signals->aspect(next.light)) &&
         std::abs(line_of(next, traffic.size(vehicle)) - kStopLineGap - vehicle.horizon) < 0.01;
}

}  // namespace

void summarise(const Traffic& traffic, const Vehicle& vehicle, Slot& slot) {
  const Leg& leg = vehicle.leg();
  const double mile = leg.start + slot.position;
  const double concern = next_concern(traffic, vehicle, mile);
  plan_transit(vehicle, concern, slot);
  slot.attention = static_cast<float>(
      std::clamp<double>(next_slowing(traffic, vehicle, slot, mile, concern) - leg.start, -Slot::kFar, Slot::kFar));
  // Rounded down, as the vehicle must stop by it.
  slot.gate = just_below(static_cast<float>(std::min<double>(vehicle.horizon - leg.start, Slot::kFar)));
  const bool at_line = vehicle.hold == Hold::Signal && leg.lane && vehicle.at + 1 < vehicle.legs.size();
  slot.red_light = at_line ? vehicle.legs[vehicle.at + 1].light : kNoLight;
  slot.holding = std::ranges::any_of(vehicle.legs, &Leg::claimed);
  slot.squeezing = slot.speed < kSqueezeSpeed && slot.holding && blocks_others_at(traffic, vehicle, mile);
}

void attend(Traffic& traffic, Slot& slot, Choice choice, Errands& errands) {
  Vehicle& vehicle = traffic[slot.vehicle];
  forget_the_past(traffic, vehicle);
  look_ahead(traffic, vehicle, slot, choice);
  commit(slot, choice, traffic.step);
  const Leg& leg = vehicle.leg();
  if (slot.position + slot.advance > leg.length) errands.overrun.push_back({leg.track, vehicle.self});
  note_crossings(traffic, vehicle, slot, errands);
  const double mile = vehicle.origin + slot.position + slot.advance;
  const std::optional<int> rank = rank_of_ask(traffic, vehicle, slot, mile);
  if (rank && is_at_red_light(traffic, vehicle)) {
    vehicle.hold = Hold::Signal;
    if (slot.still < kLongWait) vehicle.blocker = {};
    vehicle.hurried = false;
  }
  summarise(traffic, vehicle, slot);
  if (crossing_gate(traffic, vehicle, mile) - mile <= reaction_distance(slot, slot.next_speed, traffic.step))
    errands.crossers.push_back(vehicle.self);

  if (mile >= std::min(vehicle.finish, vehicle.halt_at - kStopSight) || slot.position + slot.advance > slot.release) {
    errands.chores.push_back(vehicle.self);
  }
  if (rank && !says_stop(traffic.signals->aspect(slot.red_light))) {
    errands.asks.push_back({.rank = *rank,
                            .still = slot.still,
                            .junction = traffic.tracks[leg.track].junction,
                            .track = leg.track,
                            .position = slot.position,
                            .vehicle = vehicle.self});
  }
}

}  // namespace crossway::traffic
