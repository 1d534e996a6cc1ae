#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <span>
#include <vector>

#include "signals/signals.hpp"
#include "site/counted.hpp"
#include "site/crossing_use.hpp"
#include "site/intruder.hpp"
#include "site/site.hpp"
#include "traffic/atlas.hpp"
#include "traffic/caution.hpp"
#include "traffic/districts.hpp"
#include "traffic/errands.hpp"
#include "traffic/events.hpp"
#include "traffic/vehicle.hpp"

namespace crossway::traffic {

/// A vehicle that holds zones of a track, or has stopped part of the way to them.
struct Claim {
  Ref vehicle;
  double start = 0;  ///< Its mile at the track's start.

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("vehicle", self.vehicle);
    visit("start", self.start);
  }
};

struct alignas(64) TrackState {
  std::vector<Slot> slots;  ///< In driving order: a vehicle's leader is the element before it.
  // Facts of the track, kept beside its vehicles.
  double length = 0;
  TrackId inward;  ///< The next lane towards the kerb.
  TrackId outward;
  Claim last_out;       ///< The last to leave, while its tail may be here still.
  JunctionId junction;  ///< The one that it leads to, or through.
  std::vector<Claim> claims;
  Ref promised_to;  ///< It has waited so long for room here that it gets the next.
  std::uint64_t promised_tick = 0;

  [[nodiscard]] bool is_idle() const { return slots.empty() && claims.empty() && !last_out.vehicle && !promised_to; }

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("slots", self.slots);
    visit("claims", self.claims);
    visit("last_out", self.last_out);
    visit("promised_to", self.promised_to);
    visit("promised_tick", self.promised_tick);
  }
};

/// A flow that has begun and not ended.
struct FlowProgress {
  FlowId flow;
  std::uint32_t period = 0;
  std::uint32_t requested = 0;
  double owed = 0;  ///< How much demand must build up before its next vehicle.
  Countdown countdown;

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("flow", self.flow);
    visit("period", self.period);
    visit("requested", self.requested);
    visit("owed", self.owed);
    visit("countdown", self.countdown);
  }
};

/// How commands have changed the shares of the kinds of vehicle. See mix.hpp.
struct Mix {
  std::vector<double> factors;  ///< By Kind. Empty while all are 1.
  // These follow from the factors.
  Table<FlowId, double> weights;  ///< The mean factor of each flow's vehicles.
  double singles_weight = 1;      ///< The mean weight of the flows that are one vehicle each.
};

/// At a busy crossing, walkers and drivers take turns.
struct CrossingTurn {
  bool for_drivers = false;
  double since = 0;
  double last_driver = 0;  ///< When one last asked, in the drivers' turn.
  double clear_for = 0;    ///< Seconds of it in which nobody was on the crossing.

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("for_drivers", self.for_drivers);
    visit("since", self.since);
    visit("last_driver", self.last_driver);
    visit("clear_for", self.clear_for);
  }
};

/// A track that passes over a crossing.
struct Approach {
  TrackId track;
  double start = 0;
  Span band;
};

/// True once in every so many seconds, at a tick that depends on a phase. It costs a product, and not a division.
class Beat {
 public:
  Beat(double seconds, double step, std::uint64_t tick)
      : tick_(static_cast<std::uint32_t>(tick)),
        inverse_((~std::uint64_t{0} / std::max(1U, static_cast<std::uint32_t>(seconds / step))) + 1) {}

  [[nodiscard]] bool falls_on(std::uint32_t phase) const { return (tick_ + phase) * inverse_ <= inverse_ - 1; }

 private:
  std::uint32_t tick_;
  std::uint64_t inverse_;
};

/// A link through which a gridlock ran. Those who join the loop here leave room for those who are in it.
struct Loop {
  LinkId from;  ///< The link before it in the loop.
  double until = 0;
  bool is_full = false;

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("from", self.from);
    visit("is_full", self.is_full);
    visit("until", self.until);
  }
};

/// All the vehicles of a world. The phases of a step are free functions over this.
class Traffic {
 public:
  Traffic(const Site& the_site, const Signals& the_signals, const RunSettings& settings);

  const Site* site;
  const Signals* signals;
  double step;
  std::uint64_t seed;
  double longest_shadow = 0;  ///< The furthest that a body and its slack reach behind a front axle.
  bool any_stops = false;
  std::vector<FlowId> flows_by_start;
  Table<CrossingId, std::vector<Approach>> approaches;
  Atlas atlas;
  Districts districts;

  std::uint64_t tick = 0;
  double demand_scale;
  Mix mix;
  double singles_owed = 0.5;  ///< Single vehicles are dropped or copied to follow the demand scale.
  std::uint32_t flows_begun = 0;
  std::uint32_t last_serial = 0;
  Totals totals;
  std::vector<FlowProgress> flows;
  std::map<LinkId, std::deque<Request>> waiting;
  std::map<FlowId, double> flow_scales;  ///< Those that are not 1.
  std::vector<Request> expected;  ///< Commands have asked for them, for a time still to come. The last is the next.
  std::uint32_t fed = 0;          ///< How many vehicles commands have asked for.
  std::vector<TrackId> closed;    ///< In order. See closures.hpp.
  std::vector<bool> barred;       ///< By track. It follows from `closed`.
  double closure_waited_at = -kForever;  ///< When someone was last found waiting for a lane to open.
  std::map<LinkId, Loop> loops;          ///< The links of recent gridlocks.
  Table<TrackId, TrackState> tracks;
  std::vector<Ref> passing;  ///< Those who have taken a crossing.
  Table<CrossingId, CrossingTurn> turns;

  Events events;
  bool has_escorts = false;         ///< The world sets this before each step.
  std::vector<Intruder> intruders;  ///< Likewise.
  std::vector<Caution> cautions;    ///< By the vehicle's serial.
  CrossingUses crossing_uses;
  std::vector<Errands> errands;  ///< By block.
  std::vector<Ref> passers;      ///< The vehicle of each of `events.passed`.

  [[nodiscard]] double now() const { return static_cast<double>(static_cast<std::int64_t>(tick)) * step; }
  /// True once in every `seconds`, at a moment that depends on `phase`.
  [[nodiscard]] bool every(double seconds, std::uint32_t phase = 0) const {
    const auto ticks = static_cast<std::uint32_t>(seconds / step);
    return ticks < 2 || (static_cast<std::uint32_t>(tick) + phase) % ticks == 0;
  }

  Vehicle& operator[](Ref ref) { return vehicles_[ref.index]; }
  const Vehicle& operator[](Ref ref) const { return vehicles_[ref.index]; }
  [[nodiscard]] bool alive(Ref ref) const { return ref && vehicles_[ref.index].self == ref; }
  /// Whether a vehicle is on the site still, and within some bands of a track. Only then may more of it be read while
  /// districts are at work.
  [[nodiscard]] bool is_about(Ref ref, TrackId track, int bands) const {
    return alive(ref) && districts.are_within(bands, track, vehicles_[ref.index].whereabouts());
  }
  /// A blank vehicle that keeps the memory of one that left. References to other vehicles do not survive this.
  Vehicle& create(std::uint32_t serial);
  void destroy(Vehicle& vehicle);
  /// In order of serial.
  [[nodiscard]] std::vector<Ref> roll_call() const;

  template <class Self>
  auto& slot_on(this Self& self, TrackId track, Ref vehicle) {
    auto at = self.tracks[track].slots.begin();
    while (at->vehicle != vehicle) ++at;
    return *at;
  }
  template <class Self>
  auto& slot(this Self& self, const Vehicle& vehicle) {
    return self.slot_on(vehicle.track, vehicle.self);
  }
  [[nodiscard]] double mile(const Vehicle& vehicle) const { return vehicle.origin + slot(vehicle).position; }

  /// Puts a slot in its place in driving order.
  Slot& insert(TrackId track, const Slot& slot);
  void erase(TrackId track, Ref vehicle);

  [[nodiscard]] const Track& track(TrackId id) const { return site->tracks[id]; }
  [[nodiscard]] const Passage& passage(const Vehicle& vehicle, TrackId id) const {
    return site->clearance.passages[vehicle.size][id];
  }
  [[nodiscard]] const Facts& facts(const Vehicle& vehicle, TrackId id) const { return atlas.facts(vehicle.size, id); }
  [[nodiscard]] std::span<Errands> errands_of(District district) {
    return std::span(errands).subspan(district.first_block, district.end_block - district.first_block);
  }
  [[nodiscard]] const SizeClass& size(const Vehicle& vehicle) const { return site->clearance.sizes[vehicle.size]; }

  /// Calls `visit(TrackId)` for each track of a block that has a vehicle. Empty tracks cost nothing.
  template <class Visit>
  void for_each_occupied(std::size_t block, Visit visit) const {
    std::array<std::uint32_t, kBlock + (2 * kAhead)> found;
    std::size_t count = 0;
    for (std::size_t word = block * kBlock / 64; word < (block + 1) * kBlock / 64; ++word) {
      for (std::uint64_t bits = occupied_[word]; bits != 0; bits &= bits - 1)
        found[count++] = districts.track_at[(word * 64) + std::countr_zero(bits)].index;
    }
    if (count == 0) return;
    std::fill_n(found.begin() + count, 2 * kAhead, found[count - 1]);
    for (std::size_t i = 0; i < count; ++i) {
      __builtin_prefetch(&tracks[TrackId(found[i + (2 * kAhead)])]);
      fetch<4>(tracks[TrackId(found[i + kAhead])].slots.data());
      visit(TrackId(found[i]));
    }
  }
  template <class Visit>
  void for_each_occupied(Visit visit) const {
    for (std::size_t block = 0; block < errands.size(); ++block) for_each_occupied(block, visit);
  }
  /// Likewise for the tracks with riders.
  template <class Visit>
  void for_each_shared(Visit visit) const {
    for (const Errands& block : errands) std::ranges::for_each(block.shared, visit);
  }
  void note_occupancy(TrackId track);
  /// How many claims a track has, without a look at it. Whoever changes them calls `note_claims`.
  [[nodiscard]] std::size_t claims_on(TrackId track) const { return claim_counts_[track]; }
  void note_claims(TrackId track) { claim_counts_[track] = static_cast<std::uint16_t>(tracks[track].claims.size()); }

  /// How much of a vehicle a visit will read.
  enum class Reading : std::uint8_t { Change, Driving, Grant, Plan };

  /// Calls `visit` for each item of a list. Vehicles lie all over memory, so those of later items are fetched early,
  /// and then in turn what they point to.
  template <Reading Depth, class Item, class ToRef, class Visit>
  void visit_vehicles(const std::vector<Item>& items, ToRef to_ref, Visit visit) const {
    const auto count = static_cast<std::ptrdiff_t>(items.size());
    const auto vehicle_at = [&](std::ptrdiff_t i) -> const Vehicle& {
      return vehicles_[std::invoke(to_ref, items[std::clamp<std::ptrdiff_t>(i, 0, count - 1)]).index];
    };
    for (std::ptrdiff_t i = count < 2 ? 0 : -3; i < count; ++i) {
      fetch<kLinesRead[std::to_underlying(Depth)]>(&vehicle_at(i + 3));
      if constexpr (Depth != Reading::Change) fetch_lists<Depth>(vehicle_at(i + 2));
      if constexpr (Depth != Reading::Change) fetch_tracks<Depth>(vehicle_at(i + 1));
      if (i >= 0) visit(items[i]);
    }
  }

 private:
  static constexpr std::size_t kAhead = 4;
  static constexpr std::array kLinesRead{4, 3, 3, 6};  ///< Of a vehicle, by Reading.

  template <std::uintptr_t Lines>
  static void fetch(const void* start) {
    // As a number, since a pointer may not be moved beyond its list, nor at all if the list is empty.
    const auto address = reinterpret_cast<std::uintptr_t>(start);
    for (std::uintptr_t line = 0; line < Lines; ++line)
      __builtin_prefetch(std::bit_cast<const void*>(address + (64 * line)));
  }
  template <Reading Depth>
  static void fetch_lists(const Vehicle& vehicle) {
    fetch<5>(vehicle.legs.data());
    if constexpr (Depth == Reading::Plan) {
      fetch<2>(vehicle.route.data());
      fetch<2>(vehicle.wake.data());
    }
  }
  template <Reading Depth>
  void fetch_tracks(const Vehicle& vehicle) const {
    const std::size_t end = std::min<std::size_t>(vehicle.legs.size(), vehicle.at + 3);
    for (std::size_t i = Depth == Reading::Driving ? vehicle.at + 1 : vehicle.at; i < end; ++i) {
      fetch<Depth == Reading::Grant ? 2 : 1>(&tracks[vehicle.legs[i].track]);
      if constexpr (Depth != Reading::Driving) fetch<1>(&facts(vehicle, vehicle.legs[i].track));
    }
    if (Depth == Reading::Grant && vehicle.at + 1 < end)
      fetch<1>(&passage(vehicle, vehicle.legs[vehicle.at + 1].track).zones);
  }

  std::vector<Vehicle> vehicles_;
  std::vector<std::uint32_t> vacant_;
  std::vector<std::uint64_t> occupied_;  ///< A bit for each place.
  Table<TrackId, std::uint16_t> claim_counts_;
};

}  // namespace crossway::traffic
