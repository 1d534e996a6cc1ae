#include "world/snapshot/fingerprint.hpp"

#include <cmath>

#include "world/snapshot/hasher.hpp"

namespace crossway::snapshot {
namespace {

/// Rounds its numbers, since the last bits of a layout depend on the platform's maths library.
class Fingerprint {
 public:
  void add(const auto&... values) { (add_one(values), ...); }
  [[nodiscard]] std::uint64_t hash() const { return hasher_.hash(); }

 private:
  template <class Value>
  void add_one(const Value& value) {
    if constexpr (std::is_floating_point_v<Value>) {
      hasher_.add(std::round(value * 1e6) + 0.0);  // Adding zero drops the sign of -0.
    } else {
      hasher_.add(value);
    }
  }

  Hasher hasher_;
};

void add_track(Fingerprint& print, const Track& track) {
  print.add(track.name, track.role, track.width, track.speed_limit, track.allowed.bits, track.link, track.opens_at,
            track.from, track.to, track.yields_to, track.must_stop, track.signal, track.signal_group);
  for (const Vec3& point : track.path.points()) print.add(point.x, point.y, point.z);
}

void add_signal(Fingerprint& print, const SignalPlan& plan) {
  print.add(plan.name, plan.offset, plan.max_gap);
  for (const Stage& stage : plan.stages) print.add(stage.aspects, stage.min_duration, stage.max_duration);
}

void add_type(Fingerprint& print, const VehicleType& type) {
  const Spread& factor = type.speed_factor;
  print.add(type.name, type.vehicle_class, type.length, type.width, type.max_speed, type.acceleration, type.braking,
            type.min_gap, type.headway, factor.mean, factor.deviation, factor.low, factor.high);
}

void add_flow(Fingerprint& print, const Flow& flow) {
  const Departure& start = flow.departure;
  print.add(flow.name, start.lane_choice, start.place, start.pace, start.lane, start.position, start.speed,
            start.arrival_position.value_or(kForever));
  for (const Period& period : flow.periods) print.add(period.spacing, period.begin, period.end, period.per_second);
  for (const Journey& way : flow.journeys) print.add(way.share, way.type, way.route, way.follows_turning_shares);
  for (const Stop& stop : flow.stops) print.add(stop.lane, stop.position, stop.duration, stop.until);
}

}  // namespace

std::uint64_t site_fingerprint(const Site& site) {
  Fingerprint print;
  print.add(site.driving_side);
  for (const Track& track : site.tracks) add_track(print, track);
  for (const SignalPlan& plan : site.signals) add_signal(print, plan);
  for (const VehicleType& type : site.types) add_type(print, type);
  for (const Flow& flow : site.flows) add_flow(print, flow);
  for (const Link& link : site.links) print.add(link.name, link.lanes, link.in_roundabout);
  for (const auto& shares : site.turning_shares) {
    print.add(shares.size());
    for (const TurningShare& turn : shares) print.add(turn.to, turn.share);
  }
  return print.hash();
}

std::uint64_t clearance_fingerprint(const Site& site) {
  Fingerprint print;
  for (const SizeClass& size : site.clearance.sizes) print.add(size.length, size.width, size.nose());
  for (const auto& passages : site.clearance.passages) {
    for (const Passage& passage : passages) {
      print.add(passage.open, passage.slack, passage.settled_at, passage.waiting_point);
      for (const Zone& zone : passage.zones) print.add(zone.start, zone.end, zone.other, zone.other_size, zone.lead);
    }
  }
  return print.hash();
}

}  // namespace crossway::snapshot
