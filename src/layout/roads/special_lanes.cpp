#include "layout/roads/special_lanes.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace crossway::layout::roads {
namespace {

class Completer {
 public:
  Completer(const Plan& plan, const Approach& approach, std::vector<Connection>& connections)
      : plan_(&plan), site_(&plan.site()), approach_(&approach), connections_(&connections) {
    // Arrows ban the exits that the ordinary lanes could take but do not.
    for (const Exit& exit : approach.exits) {
      const bool is_banned =
          !serves(exit, approach.main_class) && !open_lanes(*site_, exit.link, approach.main_class).empty();
      if (!is_banned) permitted_.push_back(exit);
    }
  }

  /// A lane follows its arrows. Without any it goes straight on and turns to its own side, or else where it can.
  void connect_lane(TrackId lane) {
    const auto is_connected = [&] { return std::ranges::contains(*connections_, lane, &Connection::from); };
    if (is_connected()) return;
    const std::vector<Turn>& arrows = plan_->described(lane).turns;
    const Turn own_side = is_on_near_side(lane) ? plan_->near_turn() : plan_->far_turn();
    for (const Exit& exit : arrows.empty() ? permitted_ : approach_->exits) {
      const bool is_usual = exit.turn == Turn::Straight || exit.turn == own_side;
      if (arrows.empty() ? is_usual : std::ranges::contains(arrows, exit.turn)) add(lane, exit, Permissions{});
    }
    for (const Exit& exit : approach_->exits) {
      if (!is_connected()) add(lane, exit, Permissions{});
    }
  }

  void connect_class(VehicleClass vehicle_class) {
    for (const Exit& exit : permitted_) connect_class(vehicle_class, exit);
    const auto is_served = [&](const Exit& exit) { return serves(exit, vehicle_class); };
    for (const Exit& exit : approach_->exits) {
      if (std::ranges::none_of(approach_->exits, is_served)) connect_class(vehicle_class, exit);
    }
  }

 private:
  [[nodiscard]] bool allows(TrackId lane, VehicleClass which) const {
    return site_->tracks[lane].allowed.allows(which);
  }
  [[nodiscard]] bool is_on_near_side(TrackId lane) const { return lane <= approach_->ordinary_lanes.front(); }

  [[nodiscard]] bool serves(const Exit& exit, VehicleClass which) const {
    return std::ranges::any_of(*connections_, [&](const Connection& connection) {
      return site_->tracks[connection.to].link == exit.link && allows(connection.from, which) &&
             allows(connection.to, which);
    });
  }

  void connect_class(VehicleClass which, const Exit& exit) {
    std::vector<TrackId> lanes = site_->links[approach_->link].lanes;
    std::erase_if(lanes, [&](TrackId lane) { return !allows(lane, which); });
    if (lanes.empty() || serves(exit, which)) return;
    const auto goes_there = [&](TrackId lane) {
      return std::ranges::any_of(*connections_, [&](const Connection& connection) {
        return connection.from == lane && site_->tracks[connection.to].link == exit.link;
      });
    };
    if (exit.turn == plan_->far_turn() || exit.turn == Turn::Back) std::ranges::reverse(lanes);
    const auto found = std::ranges::find_if(lanes, goes_there);
    add(found == lanes.end() ? lanes.front() : *found, exit, {Permissions::bit(which)});
  }

  /// Joins the lane of the exit that is most like `from`, or else is on its side, among those open to `classes`.
  void add(TrackId from, const Exit& exit, Permissions classes) {
    const Permissions own = site_->tracks[from].allowed;
    std::vector<TrackId> lanes = open_lanes(*site_, exit.link, VehicleClass::Unrestricted);
    std::erase_if(lanes, [&](TrackId lane) {
      return !Permissions{site_->tracks[lane].allowed.bits & own.bits & classes.bits}.any();
    });
    if (lanes.empty()) return;
    const TrackId to = std::ranges::min(lanes, {}, [&](TrackId lane) {
      const Track& track = site_->tracks[lane];
      return std::tuple(track.allowed != own, is_on_near_side(from) ? track.index : -track.index);
    });
    connections_->push_back({.from = from, .to = to, .turn = exit.turn});
  }

  const Plan* plan_;
  const Site* site_;
  const Approach* approach_;
  std::vector<Connection>* connections_;
  std::vector<Exit> permitted_;
};

}  // namespace

double sidestep(const Site& site, TrackId from, TrackId to) {
  const Pose start = start_of(site.tracks[to].path);
  return std::abs(cross(start.heading, site.tracks[from].path.points().back().xy() - start.point.xy()));
}

void connect_special_lanes(const Plan& plan, const Approach& approach, std::vector<Connection>& connections) {
  Completer completer(plan, approach, connections);
  for (const TrackId lane : plan.site().links[approach.link].lanes) completer.connect_lane(lane);
  for (std::uint8_t i = 0; i < std::to_underlying(VehicleClass::Unrestricted); ++i) {
    completer.connect_class(static_cast<VehicleClass>(i));
  }
}

}  // namespace crossway::layout::roads
