#include <algorithm>
#include <ranges>
#include <unordered_map>

#include "traffic/gates.hpp"
#include "world/inspect/waits.hpp"

namespace crossway {
namespace {

using traffic::Leg;
using traffic::Slot;
using traffic::Traffic;
using traffic::Vehicle;

constexpr std::size_t kMostLinks = 60;

template <class Visit>
void for_each_vehicle(const Traffic& traffic, Visit visit) {
  traffic.for_each_occupied([&](TrackId track) {
    for (const Slot& slot : traffic.tracks[track].slots) {
      if (!slot.ghost) visit(slot.vehicle);
    }
  });
}

VehicleReport::State state_of(const Traffic& traffic, const Vehicle& vehicle, const Slot& slot) {
  using State = VehicleReport::State;
  if (vehicle.dwelling) return State::AtStop;
  if (slot.speed == 0) return State::Stopped;
  if (vehicle.change.from) return State::ChangingLane;
  if (traffic.track(vehicle.track).turn != Turn::Straight) return State::Turning;
  return slot.braked ? State::Braking : State::Driving;
}

/// The next light before its bumper, or that of the waiting area that it is in.
std::optional<FacedSignal> signal_ahead(const Traffic& traffic, const Vehicle& vehicle) {
  for (const Leg& leg : vehicle.legs | std::views::drop(vehicle.at)) {
    if (leg.light == kNoLight) continue;
    const Track& movement = traffic.track(leg.track);
    const Aspect aspect = traffic.signals->aspect(leg.light);
    const double metres = line_of(leg, traffic.size(vehicle)) - traffic.mile(vehicle);
    if (metres < 0 && aspect != Aspect::Advance) continue;
    return FacedSignal{movement.signal, movement.junction, aspect, std::max(0.0, metres)};
  }
  return std::nullopt;
}

/// The other direction of a road is its name with a minus sign.
const std::string& road_of(const Site& site, const Link& link) {
  const bool is_reverse = link.opposite && link.name == "-" + site.links[link.opposite].name;
  return is_reverse ? site.links[link.opposite].name : link.name;
}

void append(std::vector<Vec3>& line, const Path& path, double from, double to) {
  if (from >= to) return;
  const Path part = path.slice(from, to);
  for (const Vec3 point : part.points()) {
    if (line.empty() || distance(line.back().xy(), point.xy()) > 0.01) line.push_back(point);
  }
}

/// The way from a lane's link to the next, that starts nearest to that lane.
TrackId likely_movement(const Traffic& traffic, const Vehicle& vehicle, const Track& lane, LinkId next) {
  TrackId best;
  const auto changes = [&](TrackId way) { return std::abs(traffic.track(traffic.track(way).from).index - lane.index); };
  for (const TrackId each : traffic.site->links[lane.link].lanes) {
    for (const TrackId exit : traffic.track(each).exits) {
      if (traffic.track(traffic.track(exit).to).link != next || !traffic.passage(vehicle, exit).open) continue;
      if (!traffic.track(exit).allowed.allows(traffic.site->types[vehicle.type].vehicle_class)) continue;
      if (!best || changes(exit) < changes(best)) best = exit;
    }
  }
  return best;
}

/// Along the legs that are planned, and from there by the lanes that it is likely to take.
void trace_way(const Traffic& traffic, const Vehicle& vehicle, VehicleReport& report) {
  const double mile = traffic.mile(vehicle);
  for (std::size_t i = vehicle.at; i + 1 < vehicle.legs.size(); ++i) {
    const Leg& leg = vehicle.legs[i];
    append(report.path, traffic.track(leg.track).path, std::max(0.0, mile - leg.start), leg.length);
  }
  const Track* lane = &traffic.track(vehicle.legs.back().track);
  double from = std::max(0.0, mile - vehicle.legs.back().start);
  const std::size_t end = std::min(vehicle.route.size(), vehicle.leg().route_index + kMostLinks);
  for (std::size_t next = vehicle.legs.back().route_index + 1; next < end; ++next) {
    const TrackId id = likely_movement(traffic, vehicle, *lane, vehicle.route[next]);
    if (!id) break;
    const Track& movement = traffic.track(id);
    const Track& last = traffic.track(movement.from);
    // It changes lane in the middle third of what is left.
    const double third = (lane->length() - from) / 3;
    append(report.path, lane->path, from, from + third);
    append(report.path, last.path, std::max(0.0, last.length() - third), last.length());
    append(report.path, movement.path, 0, movement.length());
    if (movement.signal && !report.signal) {
      report.signal = {movement.signal, movement.junction, traffic.signals->aspect(movement),
                       std::max(0.0, Path(report.path).length() - movement.length() - traffic.size(vehicle).nose())};
    }
    lane = &traffic.track(movement.to);
    from = 0;
  }
  append(report.path, lane->path, from, lane->length());
}

}  // namespace

std::optional<VehicleReport> inspect_vehicle(const World& world, std::uint32_t serial) {
  const Traffic& traffic = world.state().traffic;
  traffic::Ref found;
  for_each_vehicle(traffic, [&](traffic::Ref ref) {
    if (ref.serial == serial) found = ref;
  });
  if (!found) return std::nullopt;
  const Vehicle& vehicle = traffic[found];
  const Slot& slot = traffic.slot(vehicle);
  VehicleReport report;
  report.who = *party_of(traffic, found);
  report.speed = slot.speed;
  report.wait = wait_of(world.state(), vehicle);
  report.signal = signal_ahead(traffic, vehicle);
  report.state = state_of(traffic, vehicle, slot);
  report.type = vehicle.type;
  for (const LinkId link : vehicle.route | std::views::drop(vehicle.leg().route_index) | std::views::take(kMostLinks)) {
    report.route.push_back(road_of(world.site(), world.site().links[link]));
  }
  trace_way(traffic, vehicle, report);
  return report;
}

std::vector<std::optional<std::string>> names_of_vehicles(const World& world, std::span<const std::uint32_t> serials) {
  const Traffic& traffic = world.state().traffic;
  std::unordered_map<std::uint32_t, std::optional<std::string>> known;
  for (const std::uint32_t serial : serials) known.try_emplace(serial);
  for_each_vehicle(traffic, [&](traffic::Ref ref) {
    if (const auto wanted = known.find(ref.serial); wanted != known.end())
      wanted->second = party_of(traffic, ref)->name;
  });
  // A vehicle that has become a rigid body keeps its name.
  for (const driving::Ward& ward : world.state().driving.wards) {
    if (const auto wanted = known.find(ward.serial); ward.serial != 0 && wanted != known.end())
      wanted->second = ward.name;
  }
  std::vector<std::optional<std::string>> names;
  for (const std::uint32_t serial : serials) names.push_back(known[serial]);
  return names;
}

}  // namespace crossway
