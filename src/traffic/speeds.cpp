// The hot loop. Most vehicles need only their own slot and the one before it; the rest of a vehicle is read once it
// passes its `attention` position.

#include <bit>
#include <limits>

#include "traffic/crossings.hpp"
#include "traffic/driver.hpp"
#include "traffic/files.hpp"
#include "traffic/gates.hpp"
#include "traffic/legs.hpp"
#include "traffic/outlook.hpp"
#include "traffic/phases.hpp"

namespace crossway::traffic {
namespace {

// A driver at rest does not set off for less than this, which is what makes a queue start in order.
constexpr double kWorthStarting = 0.8;
constexpr double kSqueezeSpeed = 2;
constexpr double kCreep = 0.2;
constexpr double kSeekInterval = 0.5;
constexpr double kIdleSeekInterval = 3;
constexpr double kTooSlowToPass = 1;
constexpr double kStopSight = 70;
constexpr double kRiderSeekInterval = 1;
constexpr double kRestingGlance = 1;
// Marks in `next_speed`, for those in files.
constexpr double kUndecided = -1;
constexpr double kDeciding = -2;

void commit(Slot& slot, const Choice& choice, double step) {
  const double speed = slot.speed;
  if (speed == 0 && choice.wish < kWorthStarting) {
    slot.next_speed = slot.advance = 0;
    return;
  }
  double eagerness = 1 - (0.55 * std::min(1.0, speed / slot.wish));
  if (slot.spacing_time > 0 && choice.wish > slot.wish) eagerness = std::min(eagerness, moving_off(slot, step));
  double next = std::min({choice.wish, static_cast<double>(slot.wish), speed + (slot.acceleration * eagerness * step)});
  if (choice.wish < kCreep) next = 0;
  next = std::max(next, speed - (slot.braking * step));
  if (((speed + next) * step / 2) + stopping_distance(next) > choice.room)
    next = std::min(next, speed_within(choice.room, speed, kHardBraking, 0, step));
  slot.next_speed = std::max({next, speed - (kHardBraking * step), 0.0});
  slot.advance = (speed + slot.next_speed) * step / 2;
  if (slot.next_speed == 0) slot.advance = std::min(slot.advance, std::max(choice.room, stopping_distance(speed)));
}

double next_bend(const Leg& leg, const std::vector<Bend>& bends, double mile) {
  const auto bend = std::ranges::find_if(bends, [&](const Bend& each) { return leg.start + each.span.to >= mile; });
  return bend == bends.end() ? kForever : leg.start + bend->span.from;
}

/// The first mile at which anything matters but the leader, the gate and the end of the track.
double next_attention(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot) {
  if (vehicle.lets_in || vehicle.hurried || traffic.now() < vehicle.resume_at || leader_in_old_lane(traffic, vehicle))
    return -kForever;
  const double mile = vehicle.leg().start + slot.position;
  double next = std::min({vehicle.halt_at - kStopSight, vehicle.finish, crossing_gate(traffic, vehicle, mile)});
  for (const Wait& wait : vehicle.waits) next = std::min(next, wait.start);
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

/// Copies into the slot what lets the coming steps do without the rest of the vehicle.
void summarise(const Traffic& traffic, const Vehicle& vehicle, Slot& slot) {
  const Leg& leg = vehicle.leg();
  const double mile = leg.start + slot.position;
  slot.attention = static_cast<float>(
      std::clamp<double>(next_attention(traffic, vehicle, slot) - leg.start, -Slot::kFar, Slot::kFar));
  // Rounded down, as the vehicle must stop by it.
  slot.gate = just_below(static_cast<float>(std::min<double>(vehicle.horizon - leg.start, Slot::kFar)));
  const bool at_line = vehicle.hold == Hold::Signal && leg.lane && vehicle.at + 1 < vehicle.legs.size();
  slot.red_light = at_line ? vehicle.legs[vehicle.at + 1].light : kNoLight;
  slot.holding = std::ranges::any_of(vehicle.legs, &Leg::claimed);
  slot.squeezing = slot.speed < kSqueezeSpeed && slot.holding && blocks_others_at(traffic, vehicle, mile);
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

void attend(Traffic& traffic, Slot& slot, Choice choice, Errands& errands) {
  Vehicle& vehicle = traffic[slot.vehicle];
  forget_the_past(traffic, vehicle);
  look_ahead(traffic, vehicle, slot, choice);
  commit(slot, choice, traffic.step);
  note_crossings(traffic, vehicle, slot, errands);
  const double mile = vehicle.origin + slot.position + slot.advance;
  const std::optional<int> rank = rank_of_ask(traffic, vehicle, slot, mile);
  if (rank && is_at_red_light(traffic, vehicle)) {
    vehicle.hold = Hold::Signal;
    vehicle.blocker = {};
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
                            .junction = traffic.tracks[vehicle.leg().track].junction,
                            .track = vehicle.leg().track,
                            .position = slot.position,
                            .vehicle = vehicle.self});
  }
}

bool considers_changing(const Traffic& traffic, const TrackState& track, const Slot& slot, const Slot* leader,
                        const Choice& choice) {
  if (slot.seeking) {
    const bool queued = slot.still > kIdleSeekInterval && leader != nullptr && leader->speed == 0;
    return traffic.every(queued || !slot.must_change ? kIdleSeekInterval : kSeekInterval, slot.vehicle.serial);
  }
  if (leader == nullptr || leader->speed > 0.85 * slot.wish || choice.wish > 1.15 * slot.wish ||
      (slot.speed < kTooSlowToPass && !leader->halting))
    return false;
  const Seen ahead{.slot = leader, .position = leader->position};
  return traffic.every(kIdleSeekInterval, slot.vehicle.serial) &&
         (gain_in(traffic, track, slot, ahead, track.inward) > 0 ||
          gain_in(traffic, track, slot, ahead, track.outward) > 0);
}

/// Adds the gate to the choice, and says whether nothing else can matter in this step.
bool is_routine(const Traffic& traffic, const TrackState& track, const Slot& slot, const Slot* leader, Choice& choice) {
  if (slot.speed == 0 && choice.wish < kWorthStarting && !slot.halting) return true;
  const double stride = (slot.speed + (slot.acceleration * traffic.step)) * traffic.step;
  const double sight = slot.position + reaction_distance(slot, slot.speed, traffic.step);
  if (sight >= slot.attention || slot.squeezing || (slot.holding && slot.speed < kSqueezeSpeed && leader != nullptr))
    return false;
  // Behind another vehicle, what lies beyond the track's end matters only once stopping for it could be too late.
  const double reach = traffic.longest_shadow + slot.nose +
                       (leader == nullptr ? sight : slot.position + stride + stopping_distance(stride / traffic.step));
  const bool leaves = slot.gate > track.length - slot.nose;
  if (reach >= track.length && (leaves || (leader == nullptr && track.last_out.vehicle))) return false;
  if (sight + stride < slot.gate) return true;
  // It would ask for its gate, unless the answer is plain.
  const bool behind_another = leader != nullptr && !leader->ghost && leader->gate <= slot.gate + 1;
  if (!behind_another && !says_stop(traffic.signals->aspect(slot.red_light))) return false;
  choice.room = std::min(choice.room, slot.gate - slot.position);
  choice.prefer(speed_to_reach(slot, slot.gate - slot.position, 0, traffic.step));
  return true;
}

void choose_on_track(Traffic& traffic, TrackId id, Errands& errands) {
  TrackState& track = traffic.tracks[id];
  const Slot* leader = nullptr;
  for (Slot& slot : track.slots) {
    if (slot.files != 0) {
      slot.next_speed = kUndecided;
      if (errands.shared.empty() || errands.shared.back() != id) errands.shared.push_back(id);
    } else if (!slot.ghost) {
      Choice choice;
      if (leader != nullptr) {
        follow(traffic, {.slot = &slot, .position = slot.position}, {.slot = leader, .position = leader->position},
               choice);
      }
      if (considers_changing(traffic, track, slot, leader, choice)) errands.lane_changers.push_back(slot.vehicle);
      if (slot.doze > 0) {
        slot.doze -= static_cast<float>(traffic.step);
        commit(slot, {.wish = 0, .room = 0}, traffic.step);
      } else if (is_routine(traffic, track, slot, leader, choice)) {
        commit(slot, choice, traffic.step);
        if (slot.position + slot.advance > slot.release) errands.chores.push_back(slot.vehicle);
      } else {
        errands.attentive.push_back({.slot = &slot, .vehicle = slot.vehicle, .wish = choice.wish, .room = choice.room});
      }
    }
    leader = &slot;
  }
}

void choose_in_files(Traffic& traffic, TrackId id);

/// Has those choose first whom this one could ride level with on its next tracks.
void let_leaders_choose(Traffic& traffic, const Slot& slot) {
  const Vehicle& vehicle = traffic[slot.vehicle];
  const double until = vehicle.origin + slot.position + reaction_distance(slot, slot.speed, traffic.step);
  for (const Leg& leg : vehicle.legs | std::views::drop(vehicle.at + 1)) {
    const std::vector<Slot>& slots = traffic.tracks[leg.track].slots;
    if (leg.start > until) break;
    if (!slots.empty() && slots.back().next_speed == kUndecided && leg.start + slots.back().position < until)
      choose_in_files(traffic, leg.track);
  }
}

/// Nobody and nothing is within its sight, so the files do not matter.
bool rides_alone(const Traffic& traffic, const TrackState& track, const Slot& slot, const Slot* leader) {
  const double sight = slot.position + reaction_distance(slot, slot.speed, traffic.step);
  const double furthest =
      sight + (slot.speed * (slot.headway + traffic.step)) + traffic.longest_shadow + slot.nose + slot.min_gap;
  return is_rider(slot) && !slot.holding && sight < slot.attention && traffic.cautions.empty() &&
         furthest < std::min<double>(slot.gate, leader == nullptr ? track.length : leader->position);
}

void choose_one_in_files(Traffic& traffic, const TrackState& track, Slot& slot, bool is_queued, Errands& errands) {
  const Slot* leader = &slot == track.slots.data() ? nullptr : &slot - 1;
  slot.doze = 0;
  if (is_queued && slot.attention > -Slot::kFar && !traffic.every(kRestingGlance, slot.vehicle.serial)) {
    slot.next_speed = slot.advance = 0;
  } else if (rides_alone(traffic, track, slot, leader)) {
    commit(slot, {}, traffic.step);
    if (slot.position + slot.advance > slot.release) errands.chores.push_back(slot.vehicle);
  } else {
    slot.next_speed = kDeciding;
    let_leaders_choose(traffic, slot);
    attend(traffic, slot, {.sees_moves = true}, errands);
  }
  const bool considers = is_rider(slot) && !slot.must_change
                             ? (track.inward || track.outward) && traffic.every(kRiderSeekInterval, slot.vehicle.serial)
                             : considers_changing(traffic, track, slot, leader, {.wish = slot.next_speed});
  if (considers) errands.lane_changers.push_back(slot.vehicle);
}

void choose_in_files(Traffic& traffic, TrackId id) {
  TrackState& track = traffic.tracks[id];
  Errands& errands = traffic.errands[id.index / Traffic::kBlock];
  // Those who stand at a red light, behind others who all do, only look up now and then.
  bool is_queued = says_stop(traffic.signals->aspect(track.slots.front().red_light));
  for (Slot& slot : track.slots) {
    is_queued = is_queued && slot.still > kRestingGlance;
    // Round a ring, the search comes back to where it began.
    if (slot.next_speed == kDeciding) return;
    if (slot.next_speed == kUndecided) choose_one_in_files(traffic, track, slot, is_queued, errands);
  }
}

}  // namespace

void choose_speeds(Traffic& traffic, std::size_t block) {
  Errands& errands = traffic.errands[block];
  errands.shared.clear();
  traffic.for_each_occupied(block, [&](TrackId track) { choose_on_track(traffic, track, errands); });
  traffic.visit_vehicles(errands.attentive, &Errands::Attentive::vehicle, [&](const Errands::Attentive& each) {
    attend(traffic, *each.slot, {.wish = each.wish, .room = each.room}, errands);
  });
  errands.attentive.clear();
}

void choose_speeds_in_files(Traffic& traffic) {
  traffic.for_each_shared([&](TrackId id) { choose_in_files(traffic, id); });
}

}  // namespace crossway::traffic
