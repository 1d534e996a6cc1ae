// A rider takes the file in which it would get furthest, and of equal ones the nearest to the kerb. That one rule
// makes it pass the slower, join the shortest queue and move back in.

#include <array>

#include "traffic/file_sight.hpp"
#include "traffic/intruders.hpp"
#include "traffic/outlook.hpp"
#include "traffic/rider_lanes.hpp"

namespace crossway::traffic {
namespace {

constexpr double kGlanceInterval = 0.4;
constexpr double kSurveyed = 60;
// In metres of outlook.
constexpr double kCostOfEachFile = 0.7;
constexpr double kWorthMoving = 0.4;
// A rider leaves such a file as soon as it sees the car, as it cannot move over in a junction on the way.
constexpr double kCostOfBlockedFile = 20;
// Moving over by one file takes this far, or this long; by two, half as much again.
constexpr double kShortestSwerve = 3.5;
constexpr double kSwerveSeconds = 1.1;
constexpr double kWorthwhileWidth = 12;
constexpr double kClearOfJunction = 1.5;

struct Prospect {
  double outlook = kForever;
  double run = kForever;  ///< How far it can count on going there.
};
using Prospects = std::array<Prospect, kMostFiles>;

/// Unlike `outlook`, it is not capped at the rider's own pace.
double outlook_behind(const Slot& slot, Seen leader, double mile) {
  const double pace = leader.slot->halting ? 0 : leader.slot->speed;
  return leader.rear() - mile - slot.nose + (pace * (kOutlookSeconds - slot.headway));
}

double distance_to_red(const Traffic& traffic, const Vehicle& vehicle, double mile) {
  const bool red = vehicle.at + 1 < vehicle.legs.size() && vehicle.horizon < vehicle.leg().end() &&
                   says_stop(traffic.signals->aspect(vehicle.legs[vehicle.at + 1].light));
  return red ? vehicle.horizon - mile : kForever;
}

void mind_intruders(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, Prospects& prospects) {
  for (int file = 0; Prospect& prospect : prospects) {
    const double run = run_in_file(traffic, vehicle, slot, file++);
    if (run == kForever) continue;
    prospect = {.outlook = std::min(prospect.outlook, run) - kCostOfBlockedFile, .run = std::min(prospect.run, run)};
  }
}

Prospects survey(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, double mile) {
  Prospects prospects;
  prospects.fill({.outlook = outlook(slot, {}, mile), .run = std::min(vehicle.horizon, vehicle.halt_at) - mile});
  // The length of queue that those seen so far will make in each file, once whatever is beyond them has stopped them.
  std::array<double, kMostFiles> queued{};
  const double until = mile + kSurveyed;
  for (const Seen seen : all_ahead(traffic, vehicle, slot, until, std::min(until, vehicle.horizon))) {
    const Slot& other = *seen.slot;
    const double run =
        seen.rear() - mile - slot.nose - slot.min_gap + stopping_distance(other.speed, other.easy_braking());
    for (int file = 0; Prospect& prospect : prospects) {
      const bool in_file = !are_apart(other.files, files_between(file, file));
      // One that is moving over will be in just one of its files.
      const bool stays = !is_rider(other) || traffic[other.vehicle].riding.file == file;
      if (in_file) prospect.run = std::min(prospect.run, run);
      if (in_file && stays) {
        prospect.outlook = std::min(prospect.outlook, outlook_behind(slot, seen, mile) - queued.at(file));
        queued.at(file) += other.nose + other.tail + other.min_gap;
      }
      ++file;
    }
  }
  const double to_red = distance_to_red(traffic, vehicle, mile) + slot.min_gap;
  for (int file = 0; Prospect& prospect : prospects)
    prospect.outlook = std::min(prospect.outlook, to_red - queued.at(file++));
  if (!traffic.intruders.empty()) mind_intruders(traffic, vehicle, slot, prospects);
  return prospects;
}

/// The distance in which to move over to a file, or zero if it cannot be done now.
double swerve_to(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, const Prospects& prospects,
                 int file) {
  const int own = vehicle.riding.file;
  const double mile = vehicle.origin + slot.position;
  if (file > own && next_pinch(traffic, vehicle, mile, file - 1) < std::min(vehicle.horizon, mile + kWorthwhileWidth))
    return 0;
  const double scale = std::abs(file - own) > 1 ? 1.5 : 1;
  double run = kForever;
  for (int each = std::min(own, file); each <= std::max(own, file); ++each) run = std::min(run, prospects.at(each).run);
  const double room = run - traffic.size(vehicle).swerve_lag();
  const double least = scale * std::max(kShortestSwerve, 2.0 * slot.tail);
  if (room < least || in_the_way_of(traffic, vehicle, slot, files_between(own, file))) return 0;
  return std::max(least, std::min(room, scale * kSwerveSeconds * slot.speed));
}

void steer(const Traffic& traffic, Vehicle& vehicle, Slot& slot) {
  const double mile = vehicle.origin + slot.position;
  if (is_moving_over(traffic, vehicle, mile)) return;
  const int own = vehicle.riding.file;
  slot.files = files_between(own, own);
  const bool queued = slot.speed == 0 && !is_held_by_intruder(traffic, vehicle);
  if (queued || !traffic.every(kGlanceInterval, vehicle.self.serial) || !vehicle.leg().lane ||
      slot.position < slot.tail + kClearOfJunction || needs_next_lane(vehicle, slot))
    return;
  const Prospects prospects = survey(traffic, vehicle, slot, mile);
  const auto merit = [&](int file) { return prospects.at(file).outlook - (kCostOfEachFile * file); };
  double best = merit(own) + kWorthMoving;
  Riding riding = vehicle.riding;
  for (int file = 0; file < kMostFiles; ++file) {
    const double swerve = merit(file) > best ? swerve_to(traffic, vehicle, slot, prospects, file) : 0;
    if (swerve == 0) continue;
    const Riding moving{.file = file, .from_file = own, .start = mile, .swerve = swerve, .cover = riding.cover};
    if (!may_move_over(traffic, vehicle, slot, moving)) continue;
    best = merit(file);
    riding = moving;
  }
  vehicle.riding = riding;
  slot.files = files_between(own, riding.file);
}

}  // namespace

void choose_files(Traffic& traffic) {
  traffic.for_each_shared([&](TrackId track) {
    std::vector<Slot>& slots = traffic.tracks[track].slots;
    if (std::ranges::none_of(slots, [](const Slot& slot) { return is_rider(slot); })) return;
    for (Slot& slot : slots) {
      Vehicle& vehicle = traffic[slot.vehicle];
      if (is_rider(slot)) {
        steer(traffic, vehicle, slot);
      } else if (!vehicle.change.from && !files_of(traffic).passing_places[vehicle.size][track].empty()) {
        slot.files = kBesideRiders;
      }
    }
  });
}

void start_from_line(Traffic& traffic, Vehicle& vehicle) {
  if (!rides_in_files(*traffic.site, vehicle.size)) return;
  Slot& slot = traffic.slot(vehicle);
  const double mile = vehicle.origin + slot.position;
  vehicle.riding = {.from_file = kOnTheLine, .start = mile, .swerve = 3 * kShortestSwerve};
  if (!vehicle.change.from) slot.files = files_taken(traffic, vehicle, mile);
}

int file_to_start_in(const Traffic& traffic, const Vehicle& vehicle, TrackId lane, double position) {
  const RiderFiles& files = files_of(traffic);
  const VehicleType& type = traffic.site->types[vehicle.type];
  const double enough = type.length + type.min_gap + (type.headway * type.max_speed);
  int best = 0;
  double most = -kForever;
  for (int file = 0; file < files.count(reach_at(*traffic.site, files, lane, position)); ++file) {
    double space = enough;
    for (const Slot& slot : traffic.tracks[lane].slots) {
      if (slot.position >= position && !are_apart(slot.files, files_between(file, file)))
        space = std::min(space, slot.position - position);
    }
    if (space > most) best = file;
    most = std::max(most, space);
  }
  return best;
}

}  // namespace crossway::traffic
