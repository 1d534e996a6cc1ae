// Which rigid-body cars drivers want to go round, and where they wait until they can.

#include <algorithm>

#include "site/lane_changes.hpp"
#include "traffic/files.hpp"
#include "traffic/gap.hpp"
#include "traffic/gates.hpp"
#include "traffic/intruders.hpp"
#include "traffic/lane_costs.hpp"

namespace crossway::traffic {
namespace {

// A vehicle comes to rest up to this far short of where it aims.
constexpr double kShortOfAim = 1;
constexpr double kSpareForSwerve = 3;
constexpr double kRoomToChangeFile = 9;
constexpr double kClearOfJunction = 3;
// A car is waiting its turn if it is this near to the middle of its lane, and to what it waits for.
constexpr double kInLane = 0.9;
constexpr double kQueueGap = 8;
constexpr double kQueueSeconds = 2;
constexpr double kQueueSpeed = 2;
constexpr double kDawdling = 0.5;
constexpr double kRoomToOvertake = 100;
constexpr double kRoomToReturn = 6;
// Wider than the elbow room, so that a rider does not choose a file that will only just do.
constexpr double kFileRoom = 0.5;

/// The leg that the front bumper is on at a contact.
const Leg& leg_of_contact(const Vehicle& vehicle, const Slot& slot, double contact) {
  return vehicle.legs[leg_at(vehicle, contact + slot.nose)];
}

bool waits_its_turn(const Traffic& traffic, const Leg& leg, const Intruder& intruder) {
  const Track& lane = traffic.track(leg.track);
  const double position = lane.path.project(intruder.box.centre);
  if (!leg.lane || distance(lane.path.at(position).xy(), intruder.box.centre) > kInLane) return false;
  const double speed = norm(intruder.velocity);
  const double near = position + intruder.box.half_length + kQueueGap + (kQueueSeconds * speed);
  const Seen leader = leader_at(traffic, leg.track, position);
  if (leader && leader.rear() < near) return leader.slot->speed < speed + kQueueSpeed;
  return lane.length() < near && std::ranges::any_of(
                                     lane.exits,
                                     [&](TrackId id) {
                                       const Track& exit = traffic.track(id);
                                       return says_stop(traffic.signals->aspect(exit)) || must_give_way(traffic, exit);
                                     });
}

bool has_other_lane(const Traffic& traffic, const Vehicle& vehicle, const Leg& leg) {
  const TrackState& lane = traffic.tracks[leg.track];
  return (lane.outward && may_use(traffic, vehicle, lane.outward)) ||
         (lane.inward && may_use(traffic, vehicle, lane.inward));
}

bool can_pull_out_at(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, const Leg& leg, double mile) {
  const double position = mile - leg.start;
  if (position < slot.tail + kClearOfJunction || is_inside_at(traffic, vehicle, mile)) return false;
  return rides_in_files(*traffic.site, vehicle.size) ||
         change_span_end(*traffic.site, leg.track, vehicle.size, position) >
             position + traffic.size(vehicle).shortest_lane_change();
}

bool has_free_file(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot) {
  for (int file = 0; is_rider(slot) && file < kMostFiles; ++file) {
    if (run_in_file(traffic, vehicle, slot, file) == kForever) return true;
  }
  return false;
}

}  // namespace

double close_behind(const Slot& slot, double contact) {
  return contact - std::max<double>(slot.min_gap - kElbowRoom, kElbowRoom);
}

double waiting_place(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, const Intruder& intruder,
                     double contact) {
  const double close = close_behind(slot, contact);
  const Leg& leg = leg_of_contact(vehicle, slot, contact);
  double room = rides_in_files(*traffic.site, vehicle.size) ? kRoomToChangeFile : 0;
  if (has_other_lane(traffic, vehicle, leg))
    room = (kBendAllowance * traffic.size(vehicle).shortest_swerve()) + kSpareForSwerve;
  // A stop, or a change of lane that its route calls for, comes first.
  if (!leg.lane || std::min(vehicle.halt_at, vehicle.plan_end) < close || waits_its_turn(traffic, leg, intruder))
    return close;
  for (int metres = 0; contact - room + metres < close; ++metres) {
    const double place = contact - room + metres;
    if (can_pull_out_at(traffic, vehicle, slot, leg, place - kShortOfAim)) return place;
  }
  return close;
}

bool is_worth_passing(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, const Intruder& intruder,
                      const Caution& caution) {
  const bool dawdles = caution.speed > norm(intruder.velocity) / 2 && caution.speed < kDawdling * slot.wish &&
                       caution.mile + kRoomToOvertake < vehicle.leg().end();
  return (is_standing(intruder) || dawdles) &&
         !waits_its_turn(traffic, leg_of_contact(vehicle, slot, caution.mile), intruder);
}

Hindrance hindrance_of(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot) {
  Hindrance nearest;
  if (!vehicle.leg().lane || !has_other_lane(traffic, vehicle, vehicle.leg())) return nearest;
  for_each_in_the_way(traffic, vehicle, [&](const Caution& caution, const Intruder& intruder) {
    if (caution.mile >= nearest.contact || !is_worth_passing(traffic, vehicle, slot, intruder, caution)) return;
    const bool stands = is_standing(intruder);
    const double lengths = slot.nose + slot.tail + (2 * intruder.box.half_length);
    nearest = {.contact = caution.mile,
               .passed = caution.mile + (stands ? lengths + kRoomToReturn : kRoomToOvertake),
               .stands = stands};
  });
  // A rider stays in its lane if it can get by there.
  return nearest.stands && has_free_file(traffic, vehicle, slot) ? Hindrance{} : nearest;
}

double run_in_file(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, int file) {
  const double sight = sight_of(traffic, slot);
  const double room = file == vehicle.riding.file ? kElbowRoom : kFileRoom;
  double run = kForever;
  for (const Intruder& intruder : traffic.intruders) {
    if (!is_standing(intruder) || !is_near(traffic, vehicle, slot, intruder, sight)) continue;
    Rehearsal rehearsal(traffic, vehicle, slot);
    rehearsal.ride({.file = file, .from_file = file});
    const double mile = rehearsal.mile();
    run = std::min(run, rehearsal.march(glimpse_of(intruder), {.from = mile, .to = mile + sight}, room).contact - mile);
  }
  return run;
}

}  // namespace crossway::traffic
