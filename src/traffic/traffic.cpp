#include "traffic/traffic.hpp"

#include <algorithm>
#include <utility>

namespace crossway::traffic {

namespace {
constexpr std::size_t kUsualQueue = 4;
constexpr std::size_t kUsualLegs = 7;
constexpr std::size_t kUsualStrides = 3;

Table<CrossingId, std::vector<Approach>> list_approaches(const Site& site) {
  Table<CrossingId, std::vector<Approach>> approaches(site.crossings.size());
  if (site.crossings.empty()) return approaches;
  for (const auto& passages : site.clearance.passages) {
    for (const TrackId track : passages.ids()) {
      for (const CrossingZone& zone : passages[track].crossings) {
        if (std::ranges::contains(approaches[zone.crossing], track, &Approach::track)) continue;
        approaches[zone.crossing].push_back({.track = track, .start = zone.start, .band = zone.band});
      }
    }
  }
  return approaches;
}
}  // namespace

Traffic::Traffic(const Site& the_site, const Signals& the_signals, const RunSettings& settings)
    : site(&the_site),
      signals(&the_signals),
      step(settings.step),
      seed(settings.seed),
      approaches(list_approaches(the_site)),
      atlas(the_site, the_signals),
      districts(the_site),
      demand_scale(settings.demand_scale),
      tracks(the_site.tracks.size()),
      turns(the_site.crossings.size()),
      crossing_uses(the_site.crossings.size()),
      errands(districts.blocks()),
      occupied_(errands.size() * kBlock / 64),
      claim_counts_(the_site.tracks.size()) {
  for (const SizeId id : site->clearance.sizes.ids()) {
    for (const Passage& each : site->clearance.passages[id]) {
      longest_shadow = std::max(longest_shadow, site->clearance.sizes[id].tail() + each.slack + kLeastGap);
    }
  }
  // Reserved in the order of places, so that a pass over the tracks goes forwards through memory.
  for (const TrackId id : districts.track_at) {
    if (!id) continue;
    const Track& each = track(id);
    tracks[id].length = each.length();
    tracks[id].junction = each.is_lane() ? site->links[each.link].to : each.junction;
    if (each.is_lane()) {
      const std::vector<TrackId>& lanes = site->links[each.link].lanes;
      if (each.index > 0) tracks[id].inward = lanes[each.index - 1];
      if (std::cmp_less(each.index + 1, lanes.size())) tracks[id].outward = lanes[each.index + 1];
    }
    tracks[id].slots.reserve(std::min<std::size_t>(kUsualQueue, 1 + static_cast<std::size_t>(track(id).length() / 30)));
  }
  for (const FlowId id : site->flows.ids()) {
    any_stops = any_stops || !site->flows[id].stops.empty();
    if (!site->flows[id].periods.empty()) flows_by_start.push_back(id);
  }
  // Room that is never used costs no memory, and a pool that grows is copied.
  vehicles_.reserve(flows_by_start.size());
  std::ranges::stable_sort(flows_by_start, {}, [&](FlowId id) { return site->flows[id].periods.front().begin; });
}

Vehicle& Traffic::create(std::uint32_t serial) {
  if (vacant_.empty()) {
    vacant_.push_back(static_cast<std::uint32_t>(vehicles_.size()));
    Vehicle& fresh = vehicles_.emplace_back();
    fresh.legs.reserve(kUsualLegs);
    fresh.wake.reserve(kUsualStrides);
  }
  Vehicle& vehicle = vehicles_[vacant_.back()];
  vehicle.self = {.index = vacant_.back(), .serial = serial};
  vacant_.pop_back();
  return vehicle;
}

void Traffic::destroy(Vehicle& vehicle) {
  vacant_.push_back(vehicle.self.index);
  const auto emptied = [](auto& list) {
    list.clear();
    return std::move(list);
  };
  vehicle = {.legs = emptied(vehicle.legs),
             .waits = emptied(vehicle.waits),
             .route = emptied(vehicle.route),
             .halts = emptied(vehicle.halts),
             .wake = emptied(vehicle.wake),
             .passes = emptied(vehicle.passes)};
}

std::vector<Ref> Traffic::roll_call() const {
  std::vector<Ref> all;
  for (const Vehicle& vehicle : vehicles_) {
    if (vehicle.self) all.push_back(vehicle.self);
  }
  std::ranges::sort(all, {}, &Ref::serial);
  return all;
}

Slot& Traffic::insert(TrackId track, const Slot& slot) {
  std::vector<Slot>& slots = tracks[track].slots;
  // Doubling would leave a city with megabytes of slots that nobody fills.
  if (slots.size() == slots.capacity()) slots.reserve(slots.size() + 1 + (slots.size() / 3));
  auto place = slots.end();
  while (place != slots.begin() && std::prev(place)->position < slot.position) --place;
  Slot& inserted = *slots.insert(place, slot);
  note_occupancy(track);
  // A vehicle that is changing out of this lane has a new leader in it.
  if (&inserted != &slots.back() && std::next(&inserted)->ghost)
    this->slot((*this)[std::next(&inserted)->vehicle]).wake();
  return inserted;
}

void Traffic::erase(TrackId track, Ref vehicle) {
  std::vector<Slot>& slots = tracks[track].slots;
  if (const auto found = std::ranges::find(slots, vehicle, &Slot::vehicle); found != slots.end()) slots.erase(found);
  note_occupancy(track);
}

void Traffic::note_occupancy(TrackId track) {
  const std::uint64_t bit = std::uint64_t{1} << (districts.place_of[track] % 64);
  std::uint64_t& word = occupied_[districts.place_of[track] / 64];
  word = tracks[track].slots.empty() ? word & ~bit : word | bit;
}

}  // namespace crossway::traffic
