#pragma once

// What keeps bodies apart, baked for each track and size class. All positions are those of the front axle, along the
// track. A movement's run from just before its start to where the body has settled on the next lane.

#include <bitset>
#include <memory>
#include <vector>

#include "core/span.hpp"
#include "core/vocabulary.hpp"
#include "site/body.hpp"
#include "site/ids.hpp"

namespace crossway {

/// The least distance between two bumpers, along their path.
constexpr double kLeastGap = 0.8;
/// How far before a stop line the front bumper waits.
constexpr double kStopLineGap = 0.5;

/// Where a body on this track can touch one on another.
struct Zone {
  float start = 0;
  float end = 0;
  TrackId other;
  SizeId other_size;
  float other_start = 0;
  float other_end = 0;
  /// Going second, this body is clear of the other anywhere before `start`, and before the other's position + `lead`.
  float lead = 0;
  bool keep_clear = false;  ///< Standing in it would block a stream that goes somewhere else.
  bool merges = false;      ///< Both lead to one lane.
  bool gives_way = false;
  bool two_abreast = false;  ///< Between the lanes of a link that has just two, where lanes may still be changed.
};

/// Where a body on this track can touch a crossing.
struct CrossingZone {
  float start = 0;
  float end = 0;
  CrossingId crossing;
  Span band;  ///< The part of the crossing that it can touch, measured along that.
};

struct Passage {
  bool open = false;         ///< Large sizes are baked only where their demand goes, so that cars do not pay for them.
  double slack = 0;          ///< What a follower adds to the least gap, as bodies on a bend are closer than their path.
  double settled_at = 0;     ///< From here on, the next lane's passage describes the body.
  double waiting_point = 0;  ///< Above zero, a turn may advance to here before it has its gap.
  std::vector<Zone> zones;   ///< By start.
  std::vector<Span> keep_clear;
  std::vector<CrossingZone> crossings;  ///< By start. None if the site has no walkers.
};

/// A part of a track that is too tight for the speed limit.
struct Bend {
  Span span;
  double speed = 0;
};

using ClassSet = std::bitset<kVehicleClassNames.size()>;

/// All that planning needs to know of one link, for one size, gathered in one place because it is read so often.
struct LaneTable {
  struct Exit {
    TrackId movement;
    TrackId to;
    LinkId link;
    int from_lane = 0;
    int to_lane = 0;
    float cost = 0;
    ClassSet classes;
  };
  double length = 0;
  std::vector<ClassSet> lanes;
  std::vector<Exit> exits;
  std::vector<double> change_costs;  ///< Over the whole link, from each lane to each.
};

struct RiderFiles;

struct Clearance {
  Table<SizeId, Table<LinkId, LaneTable>> lane_tables;
  Table<SizeId, SizeClass> sizes;
  Table<TypeId, SizeId> size_of;  ///< None for a type that no flow uses.
  Table<TrackId, std::vector<Bend>> bends;
  Table<TrackId, TrackId> entry_to;  ///< A lane's Entry, if it has one.
  Table<SizeId, Table<TrackId, Passage>> passages;
  /// Where lanes may be changed, as shares of the link's length.
  Table<SizeId, Table<LinkId, std::vector<Span>>> change_spans;
  std::shared_ptr<const RiderFiles> rider_files;  ///< None if no flow has riders.
};

}  // namespace crossway
