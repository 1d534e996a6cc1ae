#include "traffic/translation.hpp"

#include <algorithm>

#include "site/rider_files.hpp"
#include "site/routing.hpp"
#include "traffic/demand.hpp"
#include "traffic/feed.hpp"
#include "traffic/gates.hpp"
#include "traffic/kinematics.hpp"
#include "traffic/lane_costs.hpp"
#include "traffic/planning.hpp"

namespace crossway::traffic {
namespace {

class Translation {
 public:
  Translation(const Traffic& from, const Traffic& to, const Counterparts& same, const Vehicle& old)
      : from_(&from),
        to_(&to),
        same_(&same),
        old_(&old),
        mile_(from.mile(old)),
        stop_(mile_ + stopping_distance(from.slot(old).speed)),
        vehicle_(old) {}

  std::optional<Vehicle> run() && {
    if (!find_type() || !keep_legs() || !keep_swerves() || !keep_route()) return std::nullopt;
    keep_halts();
    keep_passes();
    return std::move(vehicle_);
  }

 private:
  bool find_type() {
    const std::optional<Request> request = translate(*to_, *same_, old_->request);
    vehicle_.type = same_->types(old_->type);
    if (!request || !vehicle_.type) return false;
    vehicle_.request = *request;
    vehicle_.size = to_->site->clearance.size_of[vehicle_.type];
    return vehicle_.size && rides_in_files(*from_->site, old_->size) == rides_in_files(*to_->site, vehicle_.size);
  }

  [[nodiscard]] const Flow& flow() const { return flow_of(*to_, vehicle_.request); }

  /// Riders' files also depend on the tracks before and after.
  [[nodiscard]] bool has_same_files(TrackId was, TrackId is) const {
    if (!rides_in_files(*to_->site, vehicle_.size)) return true;
    const RiderFiles& before = *from_->site->clearance.rider_files;
    const RiderFiles& after = *to_->site->clearance.rider_files;
    return before.pitch == after.pitch && coincide(before.tracks[was].reach, after.tracks[is].reach);
  }

  [[nodiscard]] TrackId usable(TrackId was) const {
    const TrackId is = same_->tracks(was);
    return is && may_use(*to_, vehicle_, is) && has_same_files(was, is) ? is : TrackId();
  }

  /// A light that has changed may tell it to stop, too late.
  [[nodiscard]] bool is_caught(const Leg& leg, const Track& was) const {
    const Track& is = to_->track(leg.track);
    if (!is.signal || (same_->signals(was.signal) == is.signal && was.signal_group == is.signal_group)) return false;
    const double line = line_of(leg, to_->size(vehicle_));
    return says_stop(to_->signals->aspect(is)) && mile_ <= line && line < stop_;
  }

  bool keep_legs() {
    std::vector<Leg>& legs = vehicle_.legs;
    std::size_t kept = 0;
    for (; kept < legs.size(); ++kept) {
      const Track& was = from_->track(legs[kept].track);
      legs[kept].track = usable(legs[kept].track);
      if (!legs[kept].track) break;
      if (is_caught(legs[kept], was)) return false;
    }
    vehicle_.stand_on(vehicle_.at);
    if (kept == legs.size()) return true;
    // A plan ends on a lane.
    if (kept > 0 && !legs[kept - 1].lane) --kept;
    if (kept <= vehicle_.at) return false;
    const double gate = line_of(legs[kept], to_->size(vehicle_)) - kStopLineGap;
    legs.resize(kept);
    vehicle_.horizon = std::min(vehicle_.horizon, gate);
    vehicle_.planned = false;
    vehicle_.plan_end = vehicle_.finish = kForever;
    return stop_ <= gate + 0.01;
  }

  /// What lies further behind only turns its body by a trace.
  bool keep_swerves() {
    if (old_->change.from) {
      vehicle_.change.from = usable(old_->change.from);
      if (!vehicle_.change.from) return false;
    }
    vehicle_.swerve.from = usable(old_->swerve.from);
    vehicle_.wake.clear();
    for (Stride stride : old_->wake) {
      stride.track = usable(stride.track);
      stride.swerve.from = usable(stride.swerve.from);
      vehicle_.wake.push_back(stride);
      if (!stride.track) vehicle_.wake.clear();
    }
    return true;
  }

  [[nodiscard]] bool leads_to(LinkId from, LinkId to) const {
    return to && std::ranges::any_of(to_->site->links[from].lanes, [&](TrackId lane) {
             return std::ranges::any_of(to_->track(lane).exits, [&](TrackId exit) {
               return to_->track(to_->track(exit).to).link == to && may_use(*to_, vehicle_, exit);
             });
           });
  }

  /// Its own end or, if there is no way there, the one that its flow would now give it.
  bool reroute(std::size_t last) {
    std::vector<LinkId>& route = vehicle_.route;
    std::vector<LinkId> drawn;
    draw_journey(*to_, vehicle_.request, drawn);
    const auto is_open = [&](TrackId movement) { return may_use(*to_, vehicle_, movement); };
    for (const LinkId end : {route.back(), drawn.back()}) {
      if (!end) continue;
      const std::vector<LinkId> way = quickest_route(*to_->site, route[last], end, is_open);
      if (way.empty()) continue;
      route.resize(last);
      route.append_range(way);
      return true;
    }
    return false;
  }

  bool keep_route() {
    std::vector<LinkId>& route = vehicle_.route;
    passed_ = vehicle_.legs.front().route_index;
    route.erase(route.begin(), route.begin() + passed_);
    for (LinkId& link : route) link = same_->links(link);
    for (Leg& leg : vehicle_.legs) {
      leg.route_index -= passed_;
      const Track& track = to_->track(leg.track);
      const TrackId lane = leg.lane ? leg.track : track.from;
      if (lane) route[leg.route_index] = to_->track(lane).link;
    }
    const std::size_t last = vehicle_.legs.back().route_index;
    for (std::size_t i = last; i + 1 < route.size(); ++i) {
      if (leads_to(route[i], route[i + 1])) continue;
      is_rerouted_ = true;
      return reroute(last);
    }
    return true;
  }

  void keep_halts() {
    const auto is_same = [&](const Stop& a, const Stop& b) {
      return same_->tracks(a.lane) == b.lane && coincide(a.position, b.position);
    };
    const std::vector<Stop>& before = flow_of(*from_, old_->request).stops;
    std::erase_if(vehicle_.halts, [&](const Halt& halt) {
      return halt.stop >= flow().stops.size() || !is_same(before[halt.stop], flow().stops[halt.stop]);
    });
    for (Halt& halt : vehicle_.halts) halt.route_index -= std::min(passed_, halt.route_index);
    if (is_rerouted_) place_halts(*to_, vehicle_, vehicle_.leg().route_index);
    if (!vehicle_.halts.empty() && vehicle_.halts.front().stop == old_->halts.front().stop) return;
    vehicle_.dwelling = false;
    vehicle_.halt_at = kForever;
    vehicle_.resume_at = 0;
  }

  /// Gives a pass the figures of its zone in the new bake, if that is as it was.
  bool renew(Pass& pass) const {
    pass.track = same_->tracks(pass.track);
    pass.crossing = same_->crossings(pass.crossing);
    for (const Leg& leg : vehicle_.legs) {
      if (leg.track != pass.track) continue;
      for (const CrossingZone& zone : to_->passage(vehicle_, leg.track).crossings) {
        const Span miles{leg.start + zone.start, leg.start + zone.end};
        if (zone.crossing != pass.crossing || !coincide(miles, Span{pass.start, pass.end})) continue;
        pass.start = miles.from;
        return coincide(zone.band, pass.band);
      }
    }
    return false;
  }

  void keep_passes() {
    vehicle_.passes.clear();
    for (Pass pass : old_->passes) {
      if (renew(pass)) vehicle_.passes.push_back(pass);
    }
  }

  const Traffic* from_;
  const Traffic* to_;
  const Counterparts* same_;
  const Vehicle* old_;
  double mile_;
  double stop_;               ///< The mile at which it could stand.
  std::uint32_t passed_ = 0;  ///< How many links of its route are behind it.
  bool is_rerouted_ = false;
  Vehicle vehicle_;
};

}  // namespace

std::optional<Request> translate(const Traffic& to, const Counterparts& same, Request request) {
  request.shut_out = false;
  if (request.flow) {
    request.flow = same.flows(request.flow);
    return request.flow && !to.site->flows[request.flow].periods.empty() ? std::optional(request) : std::nullopt;
  }
  const Call was = request.call;
  request.call = {.from = same.links(was.from),
                  .to = same.links(was.to),
                  .lane = same.tracks(was.lane),
                  .type = same.types(was.type)};
  if ((was.to && !request.call.to) || route_of(*to.site, request.call).empty()) return std::nullopt;
  return request;
}

std::optional<Vehicle> translate(const Traffic& from, const Traffic& to, const Counterparts& same, const Vehicle& old) {
  return Translation(from, to, same, old).run();
}

}  // namespace crossway::traffic
