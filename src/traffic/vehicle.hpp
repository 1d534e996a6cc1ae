#pragma once

// A vehicle is a Slot, which every step reads, and a Vehicle, which is read near junctions and decisions.
// Each type lists its fields once, in `fields`; hashing, saving and restoring all derive from that list.
//
// A "position" is that of the front axle along a track. A "mile" is a reading of the vehicle's own odometer, which
// names any place on its path whatever the track.

#include <cstdint>
#include <vector>

#include "core/span.hpp"
#include "core/vocabulary.hpp"
#include "signals/light.hpp"
#include "site/ids.hpp"

namespace crossway::traffic {

/// A handle to a vehicle, which may have left since. Only the serial may affect a run: the index is not saved.
struct Ref {
  std::uint32_t index = 0;
  std::uint32_t serial = 0;
  explicit operator bool() const { return serial != 0; }
  bool operator==(const Ref& other) const { return serial == other.serial; }
};

/// The tracks just ahead of a vehicle that holds its way into them. See transit.hpp.
struct Transit {
  float until = 0;  ///< The position beyond which there is more to heed. Zero if the vehicle is not in transit.
  float next_wish = 0;
  TrackId next;
  TrackId after;  ///< None unless `next` is a movement.

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("until", self.until);
    visit("next_wish", self.next_wish);
    visit("next", self.next);
    visit("after", self.after);
  }
};

/// Its first cache line has all that a move needs, and all that others usually see of it.
struct alignas(64) Slot {
  static constexpr float kFar = 1e9F;

  double position = 0;
  double speed = 0;
  double next_speed = 0;  ///< Decided for this step.
  double advance = 0;
  Ref vehicle;
  float still = 0;  ///< Seconds at rest.
  float wish = 0;   ///< The speed that the driver would like on this track.
  float nose = 0;   ///< From the front axle to each bumper.
  float tail = 0;
  float slack = 0;
  bool ghost = false;    ///< Holds the lane that the vehicle is changing out of.
  bool halting = false;  ///< At or near a stop, so others leave room to pull out round it.
  bool braked = false;
  bool rolling = false;  ///< It has got under way since it last came to rest.

  float attention = 0;         ///< Until it can see this position, nothing matters but its leader and its gate.
  float gate = 0;              ///< Its horizon, as a position on this track.
  float release = 0;           ///< Past this position it is done with its oldest leg.
  float doze = 0;              ///< Seconds for which it will stand, whatever happens.
  Light red_light = kNoLight;  ///< The light that refused it that gate.
  float min_gap = 0;
  float headway = 0;
  float acceleration = 0;
  float braking = 0;
  float spacing_time = 0;  ///< See discharge.hpp. Zero away from lanes with a saturation flow.
  bool seeking = false;    ///< Its route calls for another lane.
  bool must_change = false;
  bool holding = false;      ///< It may hold gates that it has not reached.
  bool squeezing = false;    ///< Slow and in others' way, so it closes up on the vehicle ahead.
  std::uint8_t files = 0;    ///< A bit for each file that it takes up, from the kerb. Zero: it fills its lane.
  bool nears_bends = false;  ///< On its track or, in transit, its next.
  std::uint16_t stops = 0;   ///< Since its last movement.
  Transit transit;

  /// The rate at which the driver plans to slow down.
  [[nodiscard]] double easy_braking() const { return 0.6 * braking; }
  /// Has the whole vehicle looked at in the next step, which brings the rest of the slot up to date.
  void wake() {
    attention = -kFar;
    gate = kFar;
    doze = 0;
    holding = true;
    transit = {};
  }

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("vehicle", self.vehicle);
    visit("position", self.position);
    visit("speed", self.speed);
    visit("attention", self.attention);
    visit("gate", self.gate);
    visit("doze", self.doze);
    visit("red_light", self.red_light);
    visit("holding", self.holding);
    visit("still", self.still);
    visit("wish", self.wish);
    visit("nose", self.nose);
    visit("tail", self.tail);
    visit("slack", self.slack);
    visit("min_gap", self.min_gap);
    visit("headway", self.headway);
    visit("acceleration", self.acceleration);
    visit("braking", self.braking);
    visit("spacing_time", self.spacing_time);
    visit("ghost", self.ghost);
    visit("release", self.release);
    visit("must_change", self.must_change);
    visit("halting", self.halting);
    visit("seeking", self.seeking);
    visit("braked", self.braked);
    visit("squeezing", self.squeezing);
    visit("files", self.files);
    visit("rolling", self.rolling);
    visit("stops", self.stops);
    visit("nears_bends", self.nears_bends);
    visit("transit", self.transit);
  }
};

static_assert(sizeof(Slot) == 128);

/// One track of a vehicle's path.
struct Leg {
  TrackId track;
  std::uint32_t route_index = 0;  ///< Of its link or, for a movement, of the link that it leaves.
  double start = 0;               ///< A mile.
  double length = 0;
  double gate = 0;  ///< The mile at which it was granted.
  // Facts of the track are copied here, so that a step seldom has to fetch them.
  float wish = 0;
  float slowest_wish = 0;
  float slack = 0;
  float settled_at = 0;
  float saturation_headway = 0;
  Light light = kNoLight;
  std::int32_t lane_index = 0;
  bool lane = false;
  bool gives_way = false;
  bool has_bends = false;
  bool has_zones = false;
  bool has_keep_clear = false;
  bool has_crossings = false;
  bool has_choice = false;  ///< Of several exits to the next link.
  bool claimed = false;
  std::int32_t changes = 0;  ///< How many lanes the route would have it move away from the kerb.

  [[nodiscard]] double end() const { return start + length; }

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("track", self.track);
    visit("start", self.start);
    visit("length", self.length);
    visit("route_index", self.route_index);
    visit("wish", self.wish);
    visit("slowest_wish", self.slowest_wish);
    visit("slack", self.slack);
    visit("settled_at", self.settled_at);
    visit("saturation_headway", self.saturation_headway);
    visit("light", self.light);
    visit("lane_index", self.lane_index);
    visit("lane", self.lane);
    visit("gives_way", self.gives_way);
    visit("has_bends", self.has_bends);
    visit("has_zones", self.has_zones);
    visit("has_keep_clear", self.has_keep_clear);
    visit("has_crossings", self.has_crossings);

    visit("has_choice", self.has_choice);
    visit("claimed", self.claimed);
    visit("gate", self.gate);
    visit("changes", self.changes);
  }
};

/// A zone through which another vehicle goes first. See Zone; these are miles of each vehicle.
struct Wait {
  Ref foe;
  double start = 0;
  double foe_start = 0;
  double foe_end = 0;
  double lead = 0;

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("foe", self.foe);
    visit("start", self.start);
    visit("foe_start", self.foe_start);
    visit("foe_end", self.foe_end);
    visit("lead", self.lead);
  }
};

/// A crossing's zone that a vehicle has taken. See CrossingZone; these are miles.
struct Pass {
  CrossingId crossing;
  TrackId track;
  double start = 0;
  double end = 0;
  Span band;

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("crossing", self.crossing);
    visit("track", self.track);
    visit("start", self.start);
    visit("end", self.end);
    visit("band_from", self.band.from);
    visit("band_to", self.band.to);
  }
};

struct LaneChange {
  TrackId from;  ///< None when no change is under way.
  double start = 0;
  double swerve = 0;  ///< The distance in which the front axle moves over.
  double end = 0;
  double from_position = 0;  ///< At `start`.
  double from_scale = 1;     ///< Metres of the old lane to each metre of the new.

  [[nodiscard]] double old_position(double mile) const { return from_position + ((mile - start) * from_scale); }

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("from", self.from);
    visit("start", self.start);
    visit("swerve", self.swerve);
    visit("end", self.end);
    visit("from_position", self.from_position);
    visit("from_scale", self.from_scale);
  }
};

/// Where a vehicle is across a lane that it shares. See site/rider_files.hpp.
struct Riding {
  std::int32_t file = 0;  ///< The one that a rider is in, or is moving over to.
  std::int32_t from_file = 0;
  double start = 0;  ///< The mile at which it last began to move over.
  double swerve = 0;
  double cover = 0;  ///< What its slack gains, so that whoever follows it also stays behind those beside it.

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("file", self.file);
    visit("from_file", self.from_file);
    visit("start", self.start);
    visit("swerve", self.swerve);
    visit("cover", self.cover);
  }
};

/// A track that a vehicle has driven, which still decides how its body lies.
struct Stride {
  TrackId track;
  double start = 0;  ///< The mile at the track's start.
  double until = 0;
  LaneChange swerve;  ///< By which it came into this lane, if it did.

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("track", self.track);
    visit("start", self.start);
    visit("until", self.until);
    visit("swerve", self.swerve);
  }
};

/// A stop that is still to be made.
struct Halt {
  std::uint32_t stop = 0;  ///< Among its flow's.
  std::uint32_t route_index = 0;

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("stop", self.stop);
    visit("route_index", self.route_index);
  }
};

/// Why a vehicle was last refused its next gate. Snapshots hold these numbers.
enum class Hold : std::uint8_t {
  None,
  Signal,
  StopSign,
  Leader,
  NoRoom,
  Blocked,
  GiveWay,
  LaneChange,
  NoWay,
  Walkers,
  RigidCar
};

/// An escort is not drawn: a rigid-body car keeps with it, and so obeys the rules of the road. See escort.hpp.
enum class Duty : std::uint8_t {
  Traffic,
  Escort,
  Guide  ///< An escort that no demand asked for, so it is not counted.
};

/// What a command asked of a vehicle that has no flow. See RequestVehicles.
struct Call {
  LinkId from;
  LinkId to;  ///< None where `from` leads nowhere.
  TrackId lane;
  TypeId type;

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("from", self.from);
    visit("to", self.to);
    visit("lane", self.lane);
    visit("type", self.type);
  }
};

/// A vehicle that demand has asked for. Its type, route and driver all follow from the seed, flow and number,
/// unless a command had changed the mix.
struct Request {
  static constexpr std::int32_t kByShare = -1;

  FlowId flow;  ///< None if a command asked for it.
  std::uint32_t number = 0;
  double time = 0;
  std::int32_t journey = kByShare;  ///< Among its flow's: the one that the changed mix chose.
  Call call;
  bool shut_out = false;  ///< Closures leave it no way, so others enter ahead of it.

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("flow", self.flow);
    visit("number", self.number);
    visit("time", self.time);
    visit("journey", self.journey);
    visit("call", self.call);
    visit("shut_out", self.shut_out);
  }
};

/// Its fields are in the order of how often they are read. Others read no more than the first cache line, as a rule.
struct alignas(64) Vehicle {
  Ref self;
  SizeId size;
  TrackId track;       ///< Of the leg that its front axle is on.
  double origin = 0;   ///< The mile at that leg's start.
  double horizon = 0;  ///< Its next gate. It can always stop before it, and holds every zone that starts earlier.
  double granted_at = 0;
  double halt_at = kForever;
  std::uint32_t at = 0;  ///< The index of that leg.
  Hold hold = Hold::None;
  bool partial = false;  ///< Its horizon is inside a junction.
  bool hurried = false;  ///< Someone needs to know whether it gets its next gate.
  bool dwelling = false;
  Ref lets_in;

  std::vector<Leg> legs;  ///< From the oldest that its body may still touch to the last that is planned.
  std::vector<Wait> waits;
  double plan_end = kForever;  ///< The mile before which it must change lane.
  double finish = kForever;
  double resume_at = 0;  ///< It stands until this time.
  double ask_at = 0;     ///< Asking again before this time would be in vain.
  double lets_in_until = 0;
  Ref blocker;
  bool pushy = false;       ///< In a gridlock, so it does not wait for room.
  bool planned = false;     ///< Its legs can go no further until it changes lane, or ever.
  bool at_closure = false;  ///< They go no further until a lane opens again.
  std::uint32_t missed_turns = 0;
  TypeId type;
  LaneChange change;

  std::vector<LinkId> route;
  double speed_factor = 1;
  std::vector<Halt> halts;
  std::vector<Stride> wake;
  double due_at = 0;  ///< When it would have reached `due_mile` with the road to itself since its last movement.
  double due_mile = 0;
  LaneChange swerve;  ///< Into its oldest leg. Unlike `change`, it is kept once it is over.
  Duty duty = Duty::Traffic;
  double committed_to = -kForever;  ///< The stop line that it chose to cross on yellow.

  Request request;
  double entered_at = 0;
  std::vector<Pass> passes;
  double yielding_since = kForever;  ///< When it was first refused its next crossing.
  double locked_since = -kForever;   ///< When it was first found in its last gridlock.
  Riding riding;
  double most_speed = kForever;  ///< Keeps an escort from leaving its car behind.
  double earlier_metres = 0;     ///< Of its trip, before it last rejoined.

  void stand_on(std::uint32_t index) {
    at = index;
    __atomic_store_n(&track.index, legs[index].track.index, __ATOMIC_RELAXED);
    origin = legs[index].start;
  }
  /// Its track, for a reader who does not yet know whether another thread is moving it.
  [[nodiscard]] TrackId whereabouts() const { return TrackId(__atomic_load_n(&track.index, __ATOMIC_RELAXED)); }
  [[nodiscard]] const Leg& leg() const { return legs[at]; }

  template <class Self, class Visit>
  void fields(this Self& me, Visit& visit) {
    visit("request", me.request);
    visit("type", me.type);
    visit("speed_factor", me.speed_factor);
    visit("route", me.route);
    visit("halts", me.halts);
    visit("legs", me.legs);
    visit("at", me.at);
    visit("track", me.track);
    visit("origin", me.origin);
    visit("horizon", me.horizon);
    visit("waits", me.waits);
    visit("wake", me.wake);
    visit("swerve", me.swerve);
    visit("change", me.change);
    visit("hold", me.hold);
    visit("blocker", me.blocker);
    visit("partial", me.partial);
    visit("hurried", me.hurried);
    visit("pushy", me.pushy);
    visit("planned", me.planned);
    visit("at_closure", me.at_closure);
    visit("missed_turns", me.missed_turns);
    visit("plan_end", me.plan_end);
    visit("finish", me.finish);
    visit("halt_at", me.halt_at);
    visit("resume_at", me.resume_at);
    visit("dwelling", me.dwelling);
    visit("granted_at", me.granted_at);
    visit("ask_at", me.ask_at);
    visit("committed_to", me.committed_to);
    visit("lets_in", me.lets_in);
    visit("lets_in_until", me.lets_in_until);
    visit("entered_at", me.entered_at);
    visit("due_at", me.due_at);
    visit("due_mile", me.due_mile);
    visit("passes", me.passes);
    visit("yielding_since", me.yielding_since);
    visit("locked_since", me.locked_since);
    visit("riding", me.riding);
    visit("duty", me.duty);
    visit("most_speed", me.most_speed);
    visit("earlier_metres", me.earlier_metres);
  }
};

}  // namespace crossway::traffic
