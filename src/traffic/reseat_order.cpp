#include "traffic/reseat_order.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "traffic/driver.hpp"
#include "traffic/gates.hpp"

namespace crossway::traffic {
namespace {

/// One of two that hold a zone, and the wait that it has if it goes second.
struct Side {
  Vehicle* vehicle = nullptr;
  Wait wait;
};

class Ordering {
 public:
  explicit Ordering(Traffic& traffic) : traffic_(&traffic) {
    for (const Ref ref : traffic.roll_call()) old_waits_[ref.serial].swap(traffic[ref].waits);
  }

  void order_zones_of(Vehicle& vehicle) {
    const double mile = traffic_->mile(vehicle);
    for (const Leg& leg : vehicle.legs) {
      if (!leg.claimed) continue;
      for (const Zone& zone : traffic_->passage(vehicle, leg.track).zones) {
        if (leg.start + zone.start < vehicle.horizon && leg.start + zone.end >= mile) order_in(zone, vehicle, leg);
      }
    }
  }

  [[nodiscard]] const std::vector<Ref>& misfits() const { return misfits_; }

 private:
  void order_in(const Zone& zone, Vehicle& vehicle, const Leg& leg) {
    const auto mirrors = [&](const Zone& other) {
      return other.other == leg.track && other.other_size == vehicle.size && other.other_start == zone.start &&
             other.start == zone.other_start;
    };
    for (const Claim& claim : traffic_->tracks[zone.other].claims) {
      Vehicle& foe = (*traffic_)[claim.vehicle];
      // Each pair is met from both sides.
      if (foe.self.serial <= vehicle.self.serial || foe.size != zone.other_size) continue;
      if (claim.start + zone.other_start >= foe.horizon || locate(*traffic_, claim).position > zone.other_end) continue;
      const std::vector<Zone>& zones = traffic_->passage(foe, zone.other).zones;
      const auto mirror = std::ranges::find_if(zones, mirrors);
      if (mirror == zones.end()) continue;
      order({.vehicle = &vehicle, .wait = wait_in(zone, leg.start, claim)},
            {.vehicle = &foe, .wait = wait_in(*mirror, claim.start, {.vehicle = vehicle.self, .start = leg.start})});
    }
  }

  void order(const Side& a, const Side& b) {
    if (std::ranges::contains(misfits_, a.vehicle->self) || std::ranges::contains(misfits_, b.vehicle->self)) return;
    const Side& second = claim_to_lead(a, b) < claim_to_lead(b, a) ? a : b;
    if (distance_to_old_wait(second) < kForever || can_keep(second)) {
      second.vehicle->waits.push_back(second.wait);
    } else {
      misfits_.push_back(second.vehicle->self);
    }
  }

  /// Failing an old order, the first is the one that cannot stop, is inside a junction, or was granted earlier.
  [[nodiscard]] std::tuple<double, bool, bool, double> claim_to_lead(const Side& me, const Side& other) const {
    const bool cannot_stop = !can_keep(me) && can_keep(other);
    const bool inside = is_inside_at(*traffic_, *me.vehicle, traffic_->mile(*me.vehicle));
    return {distance_to_old_wait(me), cannot_stop, inside, -me.vehicle->granted_at};
  }

  /// How far this wait has moved from one that was saved. Forever if none was for the same meeting.
  [[nodiscard]] double distance_to_old_wait(const Side& side) const {
    double least = kForever;
    for (const Wait& old : old_waits_.at(side.vehicle->self.serial)) {
      if (old.foe != side.wait.foe || old.foe_start > side.wait.foe_end || old.foe_end < side.wait.foe_start) continue;
      least = std::min(least, std::abs(old.start - side.wait.start) + std::abs(old.foe_start - side.wait.foe_start));
    }
    return least;
  }

  [[nodiscard]] bool can_keep(const Side& side) const {
    const Vehicle& foe = (*traffic_)[side.wait.foe];
    const double mile = traffic_->mile(*side.vehicle);
    return limit_of(side.wait, mile, traffic_->mile(foe), traffic_->slot(foe).speed) >=
           mile + stopping_distance(traffic_->slot(*side.vehicle).speed) - 1e-6;
  }

  Traffic* traffic_;
  std::map<std::uint32_t, std::vector<Wait>> old_waits_;  ///< By serial.
  std::vector<Ref> misfits_;
};

}  // namespace

std::vector<Ref> order_afresh(Traffic& traffic) {
  Ordering ordering(traffic);
  for (const Ref ref : traffic.roll_call()) ordering.order_zones_of(traffic[ref]);
  return ordering.misfits();
}

}  // namespace crossway::traffic
