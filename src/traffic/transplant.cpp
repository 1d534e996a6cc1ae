#include "traffic/transplant.hpp"

#include <algorithm>
#include <unordered_map>

#include "traffic/files.hpp"
#include "traffic/pose.hpp"
#include "traffic/reseat.hpp"
#include "traffic/translation.hpp"

namespace crossway::traffic {
namespace {

/// The vehicles that go on, by serial.
using Moved = std::unordered_map<std::uint32_t, Ref>;

Ref find(const Moved& moved, Ref old) {
  const auto found = moved.find(old.serial);
  return found == moved.end() ? Ref{} : found->second;
}

/// Whether it would be in one of them before it could stop.
bool runs_into(const Traffic& traffic, const Vehicle& vehicle, std::span<const Taken> taken) {
  if (taken.empty()) return false;
  const Slot& slot = traffic.slot(vehicle);
  const Pose pose = pose_of(traffic, vehicle, slot);
  const VehicleType& type = traffic.site->types[vehicle.type];
  const double ahead = stopping_distance(slot.speed) + (slot.speed * traffic.step);
  const Box box{.centre = pose.centre.xy() + (pose.facing * (ahead / 2)),
                .axis = pose.facing,
                .half_length = (type.length + ahead) / 2,
                .half_width = type.width / 2};
  return std::ranges::any_of(taken, [&](const Taken& each) { return each.meets(box, pose.centre.z); });
}

Moved move_vehicles(const Traffic& from, Traffic& to, const Counterparts& same, std::span<const Taken> taken) {
  Moved moved;
  for (const Ref ref : from.roll_call()) {
    const Vehicle& old = from[ref];
    if (old.duty == Duty::Guide) continue;
    std::optional<Vehicle> vehicle;
    if (old.duty == Duty::Traffic && !runs_into(from, old, taken)) vehicle = translate(from, to, same, old);
    if (!vehicle) {
      start_again(to, same, old.request);
      if (old.missed_turns > 0) --to.totals.off_route;
      continue;
    }
    Vehicle& place = to.create(ref.serial);
    vehicle->self = moved[ref.serial] = place.self;
    place = std::move(*vehicle);
    ++to.totals.running;
    ++to.totals.requested;
  }
  return moved;
}

void mend_references(Traffic& to, const Moved& moved) {
  for (const Ref ref : to.roll_call()) {
    Vehicle& vehicle = to[ref];
    vehicle.blocker = find(moved, vehicle.blocker);
    vehicle.lets_in = find(moved, vehicle.lets_in);
    for (Wait& wait : vehicle.waits) wait.foe = find(moved, wait.foe);
    std::erase_if(vehicle.waits, [](const Wait& wait) { return !wait.foe; });
  }
}

void fill_track(const TrackState& old, Traffic& to, TrackId id, const Moved& moved) {
  TrackState& track = to.tracks[id];
  for (Slot slot : old.slots) {
    slot.vehicle = find(moved, slot.vehicle);
    if (!slot.vehicle) continue;
    Vehicle& vehicle = to[slot.vehicle];
    if (!to.site->clearance.rider_files) fill_lane(vehicle, slot);
    slot.halting = slot.halting && vehicle.halt_at < kForever;
    track.slots.push_back(slot);
  }
  to.note_occupancy(id);
  const auto kept = [&](Claim claim) {
    claim.vehicle = find(moved, claim.vehicle);
    const auto is_its = [&](const Leg& leg) { return leg.track == id && leg.start == claim.start; };
    return claim.vehicle && std::ranges::any_of(to[claim.vehicle].legs, is_its) ? claim : Claim{};
  };
  for (const Claim& claim : old.claims) {
    if (const Claim same = kept(claim); same.vehicle) track.claims.push_back(same);
  }
  to.note_claims(id);
  track.last_out = kept(old.last_out);
  track.promised_to = find(moved, old.promised_to);
  track.promised_tick = old.promised_tick;
}

}  // namespace

void transplant_vehicles(const Traffic& from, Traffic& to, const Counterparts& same, std::span<const Taken> taken) {
  const Moved moved = move_vehicles(from, to, same, taken);
  mend_references(to, moved);
  for (const TrackId id : from.tracks.ids()) {
    if (same.tracks(id) && !from.tracks[id].is_idle()) fill_track(from.tracks[id], to, same.tracks(id), moved);
  }
  for (const CrossingId id : from.turns.ids()) {
    if (same.crossings(id)) to.turns[same.crossings(id)] = from.turns[id];
  }
  reseat_after_edit(to);
}

}  // namespace crossway::traffic
