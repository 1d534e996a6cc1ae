#pragma once

// Riders side by side. A track's slots stay in the order of their positions, and each says which files it takes up.
// Of two that are in different files, the second keeps to one of three rules:
//   behind   it follows as in a single file;
//   level    it does not get ahead, and can stop before the next pinch;
//   passing  it can stop well before both the next pinch and the end of its lane.
// So the order, on which grants rest, changes only in the open lane. Whoever fills the lane follows just the slot
// before, as ever: that one's slack is raised until it covers those beside it.

#include "site/rider_files.hpp"
#include "traffic/driver.hpp"

namespace crossway::traffic {

/// The files of a car in a lane so wide that it can pass a rider in file 0.
constexpr std::uint8_t kBesideRiders = 0b1110;

/// In `next_speed`: one in files has yet to choose.
constexpr double kUndecided = -1;

/// In place of the file that a rider comes from: the middle of its track.
constexpr int kOnTheLine = -1;

/// From one file to another, both included.
constexpr std::uint8_t files_between(int a, int b) {
  return static_cast<std::uint8_t>((2U << static_cast<unsigned>(std::max(a, b))) -
                                   (1U << static_cast<unsigned>(std::min(a, b))));
}
constexpr bool are_apart(unsigned a, unsigned b) { return a != 0 && b != 0 && (a & b) == 0; }
inline bool is_rider(const Slot& slot) { return slot.files != 0 && slot.files != kBesideRiders; }
/// The tail of a vehicle, or of any that it is beside.
inline double rearmost(Seen seen) { return seen.rear() - (seen.slot->files != 0 ? seen.slot->slack : 0); }
inline const RiderFiles& files_of(const Traffic& traffic) { return *traffic.site->clearance.rider_files; }

/// Those who share a lane's width pick their speeds after everyone else, each after the one ahead.
void choose_speeds_in_files(Traffic& traffic);
/// After a move: puts those who have passed others in their place, and brings every cover up to date.
void keep_order_in_files(Traffic& traffic);
/// Likewise for one vehicle's cover.
void cover_others(Traffic& traffic, const Vehicle& vehicle);
/// Riders move over to a better file, and cars in a wide lane leave the first to them.
void choose_files(Traffic& traffic);
/// Has a rider that is in the middle of its track, as older snapshots have them, move over to the kerb from there.
void start_from_line(Traffic& traffic, Vehicle& vehicle);
/// The file for a rider who starts at a position.
int file_to_start_in(const Traffic& traffic, const Vehicle& vehicle, TrackId lane, double position);

/// What `follow` does, for a vehicle that takes up only some files.
void follow_in_files(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, double until, Choice& choice);

/// A vehicle that is in the way if this one is to take up `files`, which is zero for the whole lane.
Ref in_the_way_of(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot, std::uint8_t files);

/// Nobody may be in the way of that.
inline void fill_lane(Vehicle& vehicle, Slot& slot) {
  slot.files = 0;
  vehicle.riding.cover = 0;
}

inline bool is_moving_over(const Traffic& traffic, const Vehicle& vehicle, double mile) {
  return mile < vehicle.riding.start + vehicle.riding.swerve + traffic.size(vehicle).swerve_lag();
}

/// The files that a rider takes up, unless it is changing lane.
inline std::uint8_t files_taken(const Traffic& traffic, const Vehicle& vehicle, double mile) {
  const Riding& riding = vehicle.riding;
  if (!is_moving_over(traffic, vehicle, mile)) return files_between(riding.file, riding.file);
  return riding.from_file == kOnTheLine ? files_between(0, kMostFiles - 1)
                                        : files_between(riding.from_file, riding.file);
}

}  // namespace crossway::traffic
