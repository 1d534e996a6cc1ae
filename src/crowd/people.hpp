#pragma once

// All that changes about a crowd.

#include <cstdint>
#include <vector>

#include "crowd/figure.hpp"
#include "crowd/point.hpp"
#include "site/counted.hpp"

namespace crossway::crowd {

/// A walkway, walked in one direction.
struct Leg {
  WalkwayId walkway;
  bool backward = false;

  constexpr explicit operator bool() const { return static_cast<bool>(walkway); }
  constexpr bool operator==(const Leg&) const = default;
  [[nodiscard]] constexpr Leg reversed() const { return {walkway, !backward}; }
  [[nodiscard]] constexpr std::uint32_t index() const { return (2 * walkway.index) + (backward ? 1 : 0); }

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("walkway", self.walkway);
    visit("backward", self.backward);
  }
};

/// How far a walker has got with a crossing.
enum class Progress : std::uint8_t { Elsewhere, Before, LetOn, OnRoad, Past };

/// What a rigid-body car makes a walker do.
enum class Heed : std::uint8_t {
  None,
  Yields,    ///< It lets one that is moving go by.
  Dodges,    ///< It gets out of one's path.
  Blocked,   ///< One stands across its way.
  KeptOff,   ///< One stands across the crossing that it has come to.
  Retreats,  ///< It cannot get over the road, and goes back to the kerb.
};

struct Walker {
  // Read in every step, and by neighbours.
  Point at;
  Point velocity;  ///< That it tries to keep until its next decision.
  Point facing;
  Point wish;  ///< The direction in which it would go if nobody were there.
  Leg leg;
  float z = 0;
  float travelled = 0;     ///< In this tick.
  float pace = 0;          ///< Its speed with the way clear.
  std::uint32_t rank = 0;  ///< The lower of two gives way.
  std::uint32_t serial = 0;
  Progress progress = Progress::Elsewhere;
  std::uint8_t pressing = 0;  ///< Beats for which it still nudges others aside.
  bool crushed = false;       ///< It touches two or more others.
  bool standing = false;      ///< By choice: in the queue for a crossing, or at a place on its way.
  std::uint8_t stroll = 0;    ///< Beats for which its way is open ground. See stroll.cpp.

  Point look;  ///< What `facing` turns towards.
  Leg next;    ///< None on the last leg to a place.
  Leg previous;
  Leg aside;                 ///< A leg that starts at an end of its own, if it has been nudged on to that.
  Leg bound;                 ///< The crossing that it is on, or soon comes to.
  float to_bound = 0;        ///< From the end of `leg` to the start of `bound`.
  float line = 0;            ///< Its place across the width that it may use, from 0 to 1.
  float milestone = 0;       ///< Along `leg`: where it will have got another metre on.
  float stalled = 0;         ///< Seconds since the last milestone.
  std::uint32_t waited = 0;  ///< Ticks since it first stood still for `bound`.
  std::uint16_t held = 0;    ///< Beats since it last walked freely.
  std::uint8_t wary = 0;     ///< Beats for which it still keeps to its side.
  bool in_narrow = false;    ///< It has its turn at a gap that is too narrow for two.
  bool done = false;         ///< It has arrived, and goes at the next beat.
  bool wanders = false;
  Heed heed = Heed::None;

  WalkerGroupId group;
  std::uint32_t number = 0;
  std::uint32_t hop = 0;  ///< Waypoints passed: on a trip, the index of `leg` in `route`.
  std::uint32_t via = 0;  ///< Places on the way that it has reached.
  std::uint32_t to = 0;   ///< Among its group's destinations.
  float goal = 0;         ///< Along the last leg of `route`.
  float stay = 0;         ///< Seconds left at a place on the way.
  std::vector<Leg> route;

  float turn_lasted = 0;  ///< Seconds for which its direction has had the narrow, while `in_narrow`.
  float in_vain = 0;      ///< Seconds of walking since the last milestone, less those of waiting.

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("at", self.at);
    visit("velocity", self.velocity);
    visit("facing", self.facing);
    visit("wish", self.wish);
    visit("leg", self.leg);
    visit("z", self.z);
    visit("travelled", self.travelled);
    visit("pace", self.pace);
    visit("rank", self.rank);
    visit("serial", self.serial);
    visit("progress", self.progress);
    visit("pressing", self.pressing);
    visit("crushed", self.crushed);
    visit("standing", self.standing);

    visit("look", self.look);
    visit("next", self.next);
    visit("previous", self.previous);
    visit("aside", self.aside);
    visit("bound", self.bound);
    visit("to_bound", self.to_bound);
    visit("line", self.line);
    visit("milestone", self.milestone);
    visit("stalled", self.stalled);
    visit("waited", self.waited);
    visit("held", self.held);
    visit("wary", self.wary);
    visit("in_narrow", self.in_narrow);
    visit("done", self.done);
    visit("wanders", self.wanders);
    visit("group", self.group);
    visit("number", self.number);
    visit("hop", self.hop);
    visit("via", self.via);
    visit("to", self.to);
    visit("goal", self.goal);
    visit("stay", self.stay);
    visit("route", self.route);
    visit("turn_lasted", self.turn_lasted);
    visit("in_vain", self.in_vain);
    visit("heed", self.heed);
    visit("stroll", self.stroll);
  }
};

/// Someone on a trip who has yet to find room to appear.
struct Request {
  WalkerGroupId group;
  std::uint32_t number = 0;
  std::uint32_t from = 0;  ///< Among its group's origins.

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("group", self.group);
    visit("number", self.number);
    visit("from", self.from);
  }
};

struct GroupState {
  std::uint32_t numbered = 0;   ///< People who have been given a number.
  std::uint32_t wandering = 0;  ///< On the ground.
  std::uint32_t outside = 0;    ///< Wanderers who have found no room yet.
  std::uint32_t period = 0;
  double owed = 0;  ///< The demand, in people, that must build up before the next one.
  Countdown countdown;

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("numbered", self.numbered);
    visit("wandering", self.wandering);
    visit("outside", self.outside);
    visit("period", self.period);
    visit("owed", self.owed);
    visit("countdown", self.countdown);
  }
};

/// A surge that is under way.
struct Burst {
  WalkerGroupId group;
  std::uint32_t left = 0;
  double until = 0;

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("group", self.group);
    visit("left", self.left);
    visit("until", self.until);
  }
};

struct People {
  WalkerTotals totals;
  std::uint64_t tick = 0;
  std::uint32_t last_serial = 0;
  std::vector<Walker> walkers;  ///< They decide and move in this order.
  std::vector<Request> outside;
  Table<WalkerGroupId, GroupState> groups;
  std::uint32_t streams_begun = 0;
  std::vector<WalkerGroupId> streams;  ///< Those whose periods have begun and are not over.
  std::vector<Burst> bursts;
  double fraction_owed = 0;  ///< What scaling single people and surges has left over.

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("totals", self.totals);
    visit("tick", self.tick);
    visit("last_serial", self.last_serial);
    visit("walkers", self.walkers);
    visit("outside", self.outside);
    visit("groups", self.groups);
    visit("streams_begun", self.streams_begun);
    visit("streams", self.streams);
    visit("bursts", self.bursts);
    visit("fraction_owed", self.fraction_owed);
  }
};

}  // namespace crossway::crowd
