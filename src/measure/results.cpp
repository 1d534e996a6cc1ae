#include "measure/results.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <ranges>
#include <utility>

#include "crowd/people.hpp"
#include "measure/places.hpp"
#include "measure/queue_gauge.hpp"
#include "measure/tally.hpp"
#include "traffic/demand.hpp"
#include "world/state.hpp"

namespace crossway {
namespace {

using tally::Count;
using tally::Loss;
using tally::QueueSamples;
using tally::Tally;

// Few signal cycles are a multiple of seven seconds, so the samples fall on every part of a cycle.
constexpr double kSecondsPerSample = 7;
constexpr std::size_t kMostFiguresKept = 2'000'000;
constexpr double kRounding = 1e-6;

/// What a vehicle has gathered since its last intersection, at bends, changes of lanes and the parts of a roundabout.
struct Carried {
  std::uint32_t serial = 0;
  LinkId came_by;
  std::uint32_t stops = 0;
  double delay = 0;
};

struct Interval {
  Span span;
  std::vector<Figures> figures;
};

}  // namespace

struct ResultsMeter::Tallies {
  Tallies(const World& world, std::size_t most_intervals);

  [[nodiscard]] bool is_motor(TypeId type) const { return !is_rider(site->types[type].kind); }
  Carried& carried_by(traffic::Ref vehicle);
  void count_requests(const Events& events);
  void count_passages(const World& world);
  void begin_interval(double now);
  [[nodiscard]] PlaceId next_movement(const std::vector<LinkId>& route, std::size_t from, LinkId came_by) const;
  [[nodiscard]] Table<PlaceId, Loss> still_waiting(const World& world) const;
  [[nodiscard]] Interval open_interval(const World& world, const Table<PlaceId, Loss>& waiting) const;

  std::shared_ptr<const Site> site;
  RunSettings settings;
  Places places;
  QueueGauge gauge;
  std::size_t intervals_kept;
  std::uint64_t ticks_per_sample;
  Table<TrackId, std::pair<LinkId, LinkId>> joins;  ///< The links that a movement joins.
  std::vector<Carried> carried;                     ///< By a vehicle's place in memory.

  bool counting = false;
  bool sampled = false;
  double next_boundary;
  Tally closed;  ///< All the intervals that are over.
  Tally open;
  std::deque<Interval> intervals;
};

ResultsMeter::Tallies::Tallies(const World& world, std::size_t most_intervals)
    : site(world.shared_site()),
      settings(world.settings()),
      places(*site),
      gauge(*site, places),
      intervals_kept(std::min(most_intervals, std::max(kUsualIntervals, kMostFiguresKept / places.all.size()))),
      ticks_per_sample(static_cast<std::uint64_t>(std::ceil(kSecondsPerSample / settings.step))),
      joins(site->tracks.size()),
      next_boundary(settings.warm_up),
      closed(0, places.all.size()),
      open(0, places.all.size()) {
  for (const TrackId id : site->tracks.ids()) {
    const Track& track = site->tracks[id];
    if (track.from && track.to) joins[id] = {site->tracks[track.from].link, site->tracks[track.to].link};
  }
  // A snapshot may hold vehicles that are on a roundabout.
  const traffic::Traffic& traffic = world.state().traffic;
  for (const traffic::Ref ref : traffic.roll_call()) {
    const traffic::Vehicle& vehicle = traffic[ref];
    for (const LinkId link : vehicle.route | std::views::take(vehicle.leg().route_index + 1)) {
      if (!places.is_ring(link)) carried_by(ref).came_by = link;
    }
  }
  if (world.time() >= next_boundary - kRounding) begin_interval(world.time());
}

Carried& ResultsMeter::Tallies::carried_by(traffic::Ref vehicle) {
  if (vehicle.index >= carried.size()) carried.resize(vehicle.index + 1);
  Carried& own = carried[vehicle.index];
  if (own.serial != vehicle.serial) own = {.serial = vehicle.serial};
  return own;
}

void ResultsMeter::Tallies::count_requests(const Events& events) {
  LinkId came_by;
  LinkId last;
  for (const Events::Asked& asked : events.asked) {
    if (std::exchange(last, asked.to) != asked.from) came_by = {};
    const PlaceId id = places.follow(asked.from, asked.to, came_by);
    if (id && is_motor(asked.type)) ++open.counts[id].requested;
  }
}

void ResultsMeter::Tallies::count_passages(const World& world) {
  for (const auto& [passed, vehicle] : std::views::zip(world.events().passed, world.state().traffic.passers)) {
    if (!is_motor(passed.type)) continue;
    Carried& own = carried_by(vehicle);
    own.delay += passed.delay;
    own.stops += passed.stops;
    const auto [from, to] = joins[passed.movement];
    const PlaceId id = from ? places.follow(from, to, own.came_by) : PlaceId();
    if (!id) continue;
    if (counting) {
      open.counts[id].done.add({1, own.delay});
      open.counts[id].stops += own.stops;
    }
    own = {.serial = own.serial};
  }
}

void ResultsMeter::Tallies::begin_interval(double now) {
  if (!std::exchange(counting, true)) closed.from = now;
  open.from = now;
  open.samples = 0;
  std::ranges::fill(open.counts, Count{});
  for (QueueSamples& queue : open.queues) {
    queue.metres = 0;
    queue.lengths.clear();
  }
  const double begun = std::floor((now - settings.warm_up + kRounding) / settings.interval) + 1;
  next_boundary = settings.warm_up + (begun * settings.interval);
}

PlaceId ResultsMeter::Tallies::next_movement(const std::vector<LinkId>& route, std::size_t from, LinkId came_by) const {
  for (std::size_t i = from; i + 1 < route.size(); ++i) {
    if (const PlaceId id = places.follow(route[i], route[i + 1], came_by)) return id;
  }
  return {};
}

/// Everyone who is on the way to a movement or waits at a crosswalk, with the time lost so far.
Table<PlaceId, Loss> ResultsMeter::Tallies::still_waiting(const World& world) const {
  Table<PlaceId, Loss> waiting(places.all.size());
  const traffic::Traffic& traffic = world.state().traffic;
  const auto add_driver = [&](const traffic::Slot& slot) {
    const traffic::Vehicle& vehicle = traffic[slot.vehicle];
    if (slot.ghost || vehicle.duty == traffic::Duty::Guide || !is_motor(vehicle.type)) return;
    const bool is_known =
        slot.vehicle.index < carried.size() && carried[slot.vehicle.index].serial == slot.vehicle.serial;
    const Carried own = is_known ? carried[slot.vehicle.index] : Carried{};
    const traffic::Leg& leg = vehicle.leg();
    const PlaceId id = next_movement(vehicle.route, leg.route_index, own.came_by);
    const double due =
        vehicle.due_at + ((leg.start + slot.position - vehicle.due_mile) / (leg.lane ? leg.wish : leg.slowest_wish));
    if (id) waiting[id].add({1, own.delay + std::max(0.0, traffic.now() - due)});
  };
  traffic.for_each_occupied([&](TrackId track) { std::ranges::for_each(traffic.tracks[track].slots, add_driver); });
  std::vector<LinkId> route;
  for (const traffic::Request& request : traffic.waiting | std::views::values | std::views::join) {
    if (!is_motor(draw_journey(traffic, request, route))) continue;
    if (const PlaceId id = next_movement(route, 0, {})) waiting[id].add({1, traffic.now() - request.time});
  }
  for (const crowd::Walker& walker : world.state().crowd.people().walkers) {
    if (walker.waited == 0 || !walker.bound) continue;
    waiting[places.of_crossing[site->walkways[walker.bound.walkway].crossing]].add({1, walker.waited * settings.step});
  }
  return waiting;
}

Interval ResultsMeter::Tallies::open_interval(const World& world, const Table<PlaceId, Loss>& waiting) const {
  Interval interval{{open.from, world.time()}, figures_of(places, open, waiting, world.time())};
  if (open.samples > 0) return interval;
  // It is too short to hold a sample, so one is taken now.
  QueueGauge now = gauge;
  now.measure(world);
  for (const PlaceId id : places.all.ids()) {
    interval.figures[id.index].mean_queue = now.at(id);
    interval.figures[id.index].queue95 = std::round(now.at(id));
  }
  return interval;
}

ResultsMeter::ResultsMeter(const World& world, std::size_t most_intervals)
    : tallies_(std::make_unique<Tallies>(world, most_intervals)) {}
ResultsMeter::~ResultsMeter() = default;

const Places& ResultsMeter::places() const { return tallies_->places; }
bool ResultsMeter::is_counting() const { return tallies_->counting; }
const QueueGauge* ResultsMeter::fresh_queues() const { return tallies_->sampled ? &tallies_->gauge : nullptr; }

void ResultsMeter::record(const World& world) {
  Tallies& my = *tallies_;
  my.count_passages(world);
  my.sampled = my.counting && world.tick() % my.ticks_per_sample == 0;
  if (my.counting) {
    my.count_requests(world.events());
    for (const Events::Walked& walked : world.events().walked) {
      my.open.counts[my.places.of_crossing[walked.crossing]].done.add({1, walked.wait});
    }
  }
  if (my.sampled) {
    my.gauge.measure(world);
    my.open.add(my.gauge);
  }
  if (world.time() < my.next_boundary - kRounding) return;
  if (my.counting) {
    my.intervals.push_back(my.open_interval(world, my.still_waiting(world)));
    if (my.intervals.size() > my.intervals_kept) my.intervals.pop_front();
    my.closed.add(my.open);
  }
  my.begin_interval(world.time());
}

Results ResultsMeter::results(const World& world) const {
  const Tallies& my = *tallies_;
  const double now = world.time();
  Results results{.whole = {my.counting ? my.closed.from : now, now}, .clock_start = my.settings.clock_start};
  std::vector<const Interval*> intervals;
  intervals.reserve(my.intervals.size() + 1);
  for (const Interval& interval : my.intervals) intervals.push_back(&interval);

  Interval last;
  std::vector<Figures> whole(my.places.all.size());
  if (now > results.whole.from + kRounding) {
    const Table<PlaceId, Loss> waiting = my.still_waiting(world);
    if (now > my.open.from + kRounding) {
      last = my.open_interval(world, waiting);
      intervals.push_back(&last);
    }
    if (my.closed.from == my.open.from) {
      whole = last.figures;
    } else {
      Tally all = my.closed;
      all.add(my.open);
      whole = figures_of(my.places, all, waiting, now);
    }
  }

  results.intervals.reserve(intervals.size());
  for (const Interval* interval : intervals) results.intervals.push_back(interval->span);
  results.rows.reserve(whole.size());
  for (const PlaceId id : my.places.all.ids()) {
    const Place& place = my.places.all[id];
    ResultRow& row =
        results.rows.emplace_back(ResultRow{.level = place.level, .name = place.name, .whole = whole[id.index]});
    if (place.at) row.junction = my.places.intersections.all[place.at].name;
    if (place.from) row.from = my.site->links[place.from].name;
    if (place.to) row.to = my.site->links[place.to].name;
    row.intervals.reserve(intervals.size());
    for (const Interval* interval : intervals) row.intervals.push_back(interval->figures[id.index]);
  }
  return results;
}

}  // namespace crossway
