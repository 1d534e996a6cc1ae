// What lets everyone else treat riders in files as one column.

#include "traffic/files.hpp"
#include "traffic/gates.hpp"
#include "traffic/legs.hpp"

namespace crossway::traffic {
namespace {

constexpr double kSameCover = 1e-4;

/// Nobody may hold a gate before the vehicle ahead, so one that has been passed asks again.
void give_up_gates(Traffic& traffic, Vehicle& vehicle) {
  const double gate =
      next_gate(traffic, vehicle, traffic.mile(vehicle) + stopping_distance(traffic.slot(vehicle).speed));
  if (gate < vehicle.horizon) retract(traffic, vehicle, gate);
}

void sort_slots(Traffic& traffic, std::vector<Slot>& slots) {
  thread_local std::vector<Ref> passed;
  passed.clear();
  for (std::size_t next = 1; next < slots.size(); ++next) {
    for (std::size_t i = next; i > 0 && slots[i].position > slots[i - 1].position; --i) {
      if (!are_apart(slots[i].files, slots[i - 1].files)) break;
      passed.push_back(slots[i - 1].vehicle);
      std::swap(slots[i], slots[i - 1]);
    }
  }
  for (const Ref ref : passed) give_up_gates(traffic, traffic[ref]);
}

/// A follower must stay behind the rearmost tail, and behind the nearest place at which any tail could stop.
void cover_slots(Traffic& traffic, std::vector<Slot>& slots, Ref only = {}) {
  double rearmost = kForever;
  double nearest_stop = kForever;
  for (Slot& slot : slots) {
    if (slot.files == 0) {
      rearmost = nearest_stop = kForever;
      continue;
    }
    Vehicle& vehicle = traffic[slot.vehicle];
    const double rear = slot.position - slot.tail - slot.slack + vehicle.riding.cover;
    const double stop = rear + stopping_distance(slot.speed);
    rearmost = std::min(rearmost, rear);
    nearest_stop = std::min(nearest_stop, stop);
    const double cover = std::max(rear - rearmost, stop - nearest_stop);
    if (std::abs(cover - vehicle.riding.cover) < kSameCover || (only && only != vehicle.self)) continue;
    vehicle.riding.cover = cover;
    note_legs(traffic, vehicle, slot);
  }
}

}  // namespace

void keep_order_in_files(Traffic& traffic) {
  traffic.for_each_shared([&](TrackId track) {
    sort_slots(traffic, traffic.tracks[track].slots);
    cover_slots(traffic, traffic.tracks[track].slots);
  });
}

void cover_others(Traffic& traffic, const Vehicle& vehicle) {
  cover_slots(traffic, traffic.tracks[vehicle.track].slots, vehicle.self);
}

}  // namespace crossway::traffic
