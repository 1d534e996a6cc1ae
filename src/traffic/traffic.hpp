#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <vector>

#include "signals/signals.hpp"
#include "site/counted.hpp"
#include "site/crossing_use.hpp"
#include "site/intruder.hpp"
#include "site/site.hpp"
#include "traffic/caution.hpp"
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

/// What the parallel phases leave for the serial ones, from one block of tracks. Empty between steps.
struct Errands {
  struct Ask {
    int rank = 0;
    float still = 0;
    JunctionId junction;
    TrackId track;
    double position = 0;
    Ref vehicle;
  };
  struct Attentive {
    Slot* slot = nullptr;
    Ref vehicle;
    double wish = 0;
    double room = 0;
  };
  std::vector<Attentive> attentive;
  std::vector<TrackId> shared;  ///< The tracks on which someone rode in a file at the start of the step.
  std::vector<Ask> asks;
  std::vector<Ref> chores;  ///< Legs to release, a stop to begin or end, or a trip to finish.
  std::vector<Ref> lane_changers;
  std::vector<Ref> overrun;
  std::vector<Ref> crossers;  ///< Those who near a crossing that they have not taken.
  std::vector<Events::Crossed> crossed;
};

/// All the vehicles of a world. The phases of a step are free functions over this.
class Traffic {
 public:
  static constexpr std::size_t kBlock = 512;

  Traffic(const Site& the_site, const Signals& the_signals, const RunSettings& settings);

  const Site* site;
  const Signals* signals;
  double step;
  std::uint64_t seed;
  double longest_shadow = 0;  ///< The furthest that a body and its slack reach behind a front axle.
  bool any_stops = false;
  std::vector<FlowId> flows_by_start;
  Table<CrossingId, std::vector<Approach>> approaches;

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
  std::vector<Ref> changing;
  Table<TrackId, TrackState> tracks;
  std::vector<Ref> passing;  ///< Those who have taken a crossing.
  Table<CrossingId, CrossingTurn> turns;

  Events events;
  bool has_escorts = false;         ///< The world sets this before each step.
  std::vector<Intruder> intruders;  ///< Likewise.
  std::vector<Caution> cautions;    ///< By the vehicle's serial.
  CrossingUses crossing_uses;
  std::vector<Errands> errands;
  std::vector<Ref> passers;  ///< The vehicle of each of `events.passed`.
  std::vector<Errands::Ask> asks;
  std::vector<Wait> proposed_waits;
  std::vector<double> lane_costs;

  [[nodiscard]] double now() const { return static_cast<double>(tick) * step; }
  /// True once in every `seconds`, at a moment that depends on `phase`.
  [[nodiscard]] bool every(double seconds, std::uint32_t phase = 0) const {
    const auto ticks = static_cast<std::uint32_t>(seconds / step);
    return ticks < 2 || (static_cast<std::uint32_t>(tick) + phase) % ticks == 0;
  }

  Vehicle& operator[](Ref ref) { return vehicles_[ref.index]; }
  const Vehicle& operator[](Ref ref) const { return vehicles_[ref.index]; }
  [[nodiscard]] bool alive(Ref ref) const { return ref && vehicles_[ref.index].self == ref; }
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
  [[nodiscard]] const SizeClass& size(const Vehicle& vehicle) const { return site->clearance.sizes[vehicle.size]; }

  /// Calls `visit(TrackId)` for each track of a block that has a vehicle. Empty tracks cost nothing.
  template <class Visit>
  void for_each_occupied(std::size_t block, Visit visit) const {
    std::array<std::uint32_t, kBlock> found;
    std::size_t count = 0;
    for (std::size_t word = block * kBlock / 64; word < (block + 1) * kBlock / 64; ++word) {
      for (std::uint64_t bits = occupied_[word]; bits != 0; bits &= bits - 1) {
        found[count] = static_cast<std::uint32_t>((word * 64) + std::countr_zero(bits));
        __builtin_prefetch(&tracks[TrackId(found[count++])]);
      }
    }
    for (std::size_t i = 0; i < count; ++i) {
      const std::vector<Slot>& soon = tracks[TrackId(found[std::min(i + kEarly, count - 1)])].slots;
      fetch(soon.data(), soon.size() * sizeof(Slot));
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

  /// Calls `visit` for each item of a list. Vehicles lie all over memory, so those of later items are fetched early.
  template <class Item, class ToRef, class Visit>
  void visit_vehicles(const std::vector<Item>& items, ToRef to_ref, Visit visit) const {
    const auto vehicle_at = [&](std::size_t i) -> const Vehicle& {
      return vehicles_[std::invoke(to_ref, items[std::min(i, items.size() - 1)]).index];
    };
    for (std::size_t i = 0; i < items.size(); ++i) {
      fetch(&vehicle_at(i + (2 * kEarly)), offsetof(Vehicle, wake));
      const Vehicle& soon = vehicle_at(i + kEarly);
      fetch(soon.legs.data(), soon.legs.size() * sizeof(Leg));
      for (const Leg& leg : vehicle_at(i + 1).legs) __builtin_prefetch(&tracks[leg.track]);
      visit(items[i]);
    }
  }

 private:
  static constexpr std::size_t kEarly = 3;
  static void fetch(const void* start, std::size_t bytes) {
    for (std::size_t line = 0; line < bytes; line += 64) __builtin_prefetch(static_cast<const char*>(start) + line);
  }

  std::vector<Vehicle> vehicles_;
  std::vector<std::uint32_t> vacant_;
  std::vector<std::uint64_t> occupied_;
};

}  // namespace crossway::traffic
