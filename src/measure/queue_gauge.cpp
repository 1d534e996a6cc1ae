#include "measure/queue_gauge.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "measure/movements.hpp"
#include "traffic/demand.hpp"
#include "world/queue.hpp"
#include "world/state.hpp"

namespace crossway {
namespace {

constexpr int kMostLanesFollowed = 64;
// A bay with less room than this takes no other car.
constexpr double kFullBay = 10;
// Someone who has waited outside for less may only be waiting for a gap.
constexpr double kHeldOutside = 20;

struct Outside {
  double metres = 0;  ///< In one file.
  double longest_wait = 0;
};

/// Of a backlog's motor vehicles. A long one is judged by some of them.
Outside size_up(const traffic::Traffic& traffic, const std::deque<traffic::Request>& requests) {
  const std::size_t samples = std::min<std::size_t>(requests.size(), 32);
  Outside outside;
  for (std::size_t i = 0; i < samples; ++i) {
    const traffic::Request& request = requests[i * requests.size() / samples];
    const VehicleType& type = traffic.site->types[draw_type(traffic, request)];
    if (is_rider(type.kind)) continue;
    outside.metres +=
        (type.length + type.min_gap) * static_cast<double>(requests.size()) / static_cast<double>(samples);
    outside.longest_wait = std::max(outside.longest_wait, traffic.now() - request.time);
  }
  return outside;
}

}  // namespace

QueueGauge::QueueGauge(const Site& site, const Places& places)
    : site_(&site),
      intersections_(&places.intersections),
      upstream_(site.links.size()),
      places_(places.all.size()),
      lanes_(site.tracks.size()) {
  for (const PlaceId id : places.all.ids()) {
    const Place& place = places.all[id];
    parents_.add(place.parent);
    if (place.level == Place::Level::Approach) trace_upstream(places, id);
    for (const TrackId track : place.tracks) {
      const TrackId lane = site.tracks[track].from;
      if (!carries_motors(site, site.tracks[lane])) continue;
      const bool goes_on = std::ranges::any_of(site.tracks[lane].entries, [&](TrackId in) { return leads_on(in); });
      feeders_.push_back({lane, id, goes_on || static_cast<bool>(beside_bay(lane))});
    }
  }
  std::ranges::sort(feeders_);
}

/// A queue that reaches the intersection before is that one's to count.
bool QueueGauge::leads_on(TrackId entry) const {
  const Track& movement = site_->tracks[entry];
  return movement.role == Track::Role::Movement && !intersections_->of[movement.junction] &&
         movement.turn != Turn::Back && carries_motors(*site_, site_->tracks[movement.from]);
}

void QueueGauge::trace_upstream(const Places& places, PlaceId approach) {
  LinkId link = places.all[approach].from;
  double behind = 0;
  while (link && !upstream_[link].approach) {
    const std::vector<TrackId>& lanes = site_->links[link].lanes;
    behind += site_->tracks[lanes.back()].length();
    upstream_[link] = {approach, behind};
    TrackId way_in;
    for (const TrackId lane : lanes) {
      for (const TrackId entry : site_->tracks[lane].entries) way_in = leads_on(entry) ? entry : way_in;
    }
    if (!way_in) return;
    behind += site_->tracks[way_in].length();
    link = site_->tracks[site_->tracks[way_in].from].link;
  }
}

/// The nearest lane that starts earlier, if this one is a bay.
TrackId QueueGauge::beside_bay(TrackId lane) const {
  const Track& bay = site_->tracks[lane];
  if (!bay.entries.empty() && bay.opens_at == 0) return {};
  TrackId nearest;
  for (const TrackId id : site_->links[bay.link].lanes) {
    const Track& other = site_->tracks[id];
    const bool is_longer =
        other.opens_at < bay.opens_at || (other.opens_at == bay.opens_at && bay.entries.empty() &&
                                          !other.entries.empty() && site_->tracks[other.entries.front()].from);
    if (!is_longer || !carries_motors(*site_, other)) continue;
    if (!nearest || std::abs(other.index - bay.index) < std::abs(site_->tracks[nearest].index - bay.index))
      nearest = id;
  }
  return nearest;
}

/// How far back `queue` stands, once it is followed along `lane` and all that feeds it.
double QueueGauge::spill(const World& world, TrackId lane, double behind, Queue queue, int& budget) const {
  const auto& tracks = world.state().traffic.tracks;
  if (!queue.follow(tracks[lane], behind) || --budget <= 0) return queue.standing;
  const Track& track = site_->tracks[lane];
  const double start = behind + track.length();
  double longest = queue.standing;
  if (queue.standing > behind && queue.standing > start - track.opens_at - kFullBay) {
    if (const TrackId beside = beside_bay(lane)) longest = spill(world, beside, behind, queue, budget);
  }
  if (start - queue.rear > 3 * Queue::kGap) return longest;
  for (const TrackId entry : track.entries) {
    if (!leads_on(entry)) continue;
    Queue further = queue;
    const bool goes_on = further.follow(tracks[entry], start);
    longest = std::max(longest,
                       goes_on ? spill(world, site_->tracks[entry].from, start + tracks[entry].length, further, budget)
                               : further.standing);
  }
  return longest;
}

void QueueGauge::add_backlogs(const World& world) {
  const traffic::Traffic& traffic = world.state().traffic;
  for (const auto& [link, requests] : traffic.waiting) {
    const auto [approach, start] = upstream_[link];
    if (!approach || requests.empty()) continue;
    const Outside outside = size_up(traffic, requests);
    if (outside.metres == 0) continue;
    const auto files = std::ranges::count_if(site_->links[link].lanes, [&](TrackId lane) {
      return site_->tracks[lane].opens_at == 0 && carries_motors(*site_, site_->tracks[lane]);
    });
    const auto tail = static_cast<float>(start + (outside.metres / std::max(1.0, static_cast<double>(files))));
    for (PlaceId id(approach.index + 1); id.index < parents_.size() && parents_[id] == approach; ++id.index) {
      const bool reaches_entry = places_[id] > std::max(0.0, start - Queue::kGap);
      if (reaches_entry || outside.longest_wait >= kHeldOutside) places_[id] = std::max(places_[id], tail);
    }
  }
}

void QueueGauge::measure(const World& world) {
  const traffic::Traffic& traffic = world.state().traffic;
  std::ranges::fill(lanes_, 0.0F);
  std::ranges::fill(places_, 0.0F);
  world.state().workers.parallel_for(traffic.errands.size(), [&](std::size_t block) {
    traffic.for_each_occupied(block, [&](TrackId track) {
      Queue queue;
      queue.follow(traffic.tracks[track], 0);
      lanes_[track] = static_cast<float>(queue.standing);
    });
  });
  TrackId lane;
  float metres = 0;
  for (const Feeder& feeder : feeders_) {
    if (std::exchange(lane, feeder.lane) != feeder.lane) {
      int budget = kMostLanesFollowed;
      metres = lanes_[lane];
      if (feeder.may_spill) metres = std::max(metres, static_cast<float>(spill(world, lane, 0, {}, budget)));
    }
    places_[feeder.movement] = std::max(places_[feeder.movement], metres);
  }
  add_backlogs(world);
  for (PlaceId id(places_.size() - 1); id.index > 0; --id.index) {
    places_[parents_[id]] = std::max(places_[parents_[id]], places_[id]);
  }
}

}  // namespace crossway
