#include "traffic/rehearsal.hpp"

#include <algorithm>
#include <cmath>

#include "site/rider_files.hpp"
#include "traffic/planning.hpp"
#include "traffic/pose.hpp"
#include "traffic/rider_lanes.hpp"

namespace crossway::traffic {
namespace {

// Miles are tried on a fixed grid, so that a standing car gives the same answer in every step.
constexpr double kGrid = 0.25;
// In a tight turn, a corner of the body moves this much faster than the front axle.
constexpr double kSwing = 1.6;
constexpr double kStrideOnOtherStorey = 2;

double distance_to_corners(const Box& box, const Box& cornered) {
  double least = kForever;
  for (const double along : {-cornered.half_length, cornered.half_length}) {
    for (const double across : {-cornered.half_width, cornered.half_width}) {
      const Vec2 corner = cornered.centre + (cornered.axis * along) + (left_of(cornered.axis) * across) - box.centre;
      const Vec2 outside{std::max(0.0, std::abs(dot(box.axis, corner)) - box.half_length),
                         std::max(0.0, std::abs(cross(box.axis, corner)) - box.half_width)};
      least = std::min(least, dot(outside, outside));
    }
  }
  return std::sqrt(least);
}

/// Its lists keep their memory from one rehearsal to the next.
Vehicle& understudy() {
  thread_local Vehicle vehicle;
  return vehicle;
}

}  // namespace

double gap_between(const Box& a, const Box& b) {
  const double depth = overlap_depth(a, b);
  return depth >= 0 ? -depth : std::min(distance_to_corners(a, b), distance_to_corners(b, a));
}

std::uint32_t leg_at(const Vehicle& vehicle, double mile) {
  std::uint32_t index = vehicle.at;
  while (index + 1 < vehicle.legs.size() && vehicle.legs[index].end() < mile) ++index;
  return index;
}

Rehearsal::Rehearsal(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot)
    : traffic_(&traffic), vehicle_(&understudy()), slot_(slot) {
  *vehicle_ = vehicle;
}

void Rehearsal::change_lane(const LaneChange& change, TrackId to, double position, TrackId exit) {
  Vehicle& vehicle = *vehicle_;
  const std::uint32_t route_index = vehicle.leg().route_index;
  leave_files(*traffic_, vehicle, slot_, to, position, change.swerve);
  for (; vehicle.at > 0; --vehicle.at) {
    leave_behind(*traffic_, vehicle, vehicle.legs.front().end());
    vehicle.legs.erase(vehicle.legs.begin());
  }
  leave_behind(*traffic_, vehicle, change.start);
  vehicle.swerve = vehicle.change = change;
  vehicle.legs.assign(1, make_leg(*traffic_, vehicle, to, change.start - position, route_index));
  if (exit) {
    vehicle.legs.push_back(make_leg(*traffic_, vehicle, exit, vehicle.legs.back().end(), route_index));
    vehicle.legs.push_back(
        make_leg(*traffic_, vehicle, traffic_->track(exit).to, vehicle.legs.back().end(), route_index + 1));
  }
  vehicle.stand_on(0);
  slot_.position = position;
}

Vec2 Rehearsal::direction_at(double mile) const {
  const Leg& leg = vehicle_->legs[leg_at(*vehicle_, mile)];
  return traffic_->track(leg.track).path.direction_at(mile - leg.start);
}

double Rehearsal::gap_at(double mile, const Glimpse& glimpse) const {
  const Pose pose = pose_at(*traffic_, *vehicle_, slot_, mile);
  if (std::abs(pose.centre.z - glimpse.ground) > Intruder::kStorey) return kForever;
  const VehicleType& type = traffic_->site->types[vehicle_->type];
  return gap_between(
      {.centre = pose.centre.xy(), .axis = pose.facing, .half_length = type.length / 2, .half_width = type.width / 2},
      glimpse.box);
}

/// No more than the true gap, and needs no pose.
double Rehearsal::rough_gap_at(double mile, const Glimpse& glimpse) const {
  const Leg& leg = vehicle_->legs[leg_at(*vehicle_, mile)];
  const Track& track = traffic_->track(leg.track);
  double reach = slot_.tail + (traffic_->size(*vehicle_).width / 2) + glimpse.box.half_length + glimpse.box.half_width;
  if (vehicle_->change.from) reach += track.width + traffic_->track(vehicle_->change.from).width;
  if (rides_in_files(*traffic_->site, vehicle_->size)) reach += track.width / 2;
  return distance(track.path.at(mile - leg.start).xy(), glimpse.box.centre) - reach;
}

Nearing Rehearsal::march(const Glimpse& glimpse, Span miles, double least) const {
  // A trip ends in the step that takes it past its finish.
  const double overrun = (slot_.speed + slot_.acceleration) * traffic_->step;
  const double until = std::min({miles.to, vehicle_->legs.back().end(), vehicle_->finish + overrun});
  Nearing nearing;
  for (double mile = miles.from; mile <= until;) {
    double stride = rough_gap_at(mile, glimpse) - kClosePass;
    if (stride < 1) {
      const double gap = gap_at(mile, glimpse);
      if (gap < least) {
        nearing.contact = std::max(miles.from, mile - kGrid);
        break;
      }
      if (gap < kClosePass) nearing.close_from = std::min(nearing.close_from, mile);
      nearing.least_gap = std::min(nearing.least_gap, gap);
      stride = gap == kForever ? kStrideOnOtherStorey : (gap - least) / kSwing;
    }
    mile = kGrid * std::floor((mile + std::max(stride, kGrid)) / kGrid);
  }
  return nearing;
}

}  // namespace crossway::traffic
