#pragma once

// What the passes of build_roads share. "Near" is the side that traffic keeps to, and "far" the other.

#include <array>
#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/text.hpp"
#include "layout/draft.hpp"
#include "layout/roads/curves.hpp"

namespace crossway::layout::roads {

struct Arm;
struct Street;

/// One direction of a street.
struct Way {
  Street* street = nullptr;
  const scenario::Road* road = nullptr;
  std::span<const scenario::Lane> lanes;
  std::string name;
  std::vector<double> offsets;  ///< Of each lane from the axis, to the left of its driving direction.
  LinkId link;

  [[nodiscard]] bool is_back() const;
  [[nodiscard]] bool carries_vehicles() const;
  [[nodiscard]] const Arm& departure() const;
  [[nodiscard]] const Arm& arrival() const;
};

/// One side of an arm, looking out of its junction.
struct Flank {
  double sign = 1;       ///< 1 on the left, -1 on the right.
  double kerb = 0;       ///< Its distance from the axis.
  double pavement = 0;   ///< Its width.
  double parting = 0;    ///< The station at which it would meet the next arm's kerb, if the corner were sharp.
  double corner = 0;     ///< The station at which the kerb's corner ends.
  double walk_from = 0;  ///< The station at which the pavement's corner ends.

  [[nodiscard]] double offset(double beyond_kerb = 0) const { return sign * (kerb + beyond_kerb); }
};

/// One end of a street, as its junction sees it. Stations count outwards from the junction.
struct Arm {
  Street* street = nullptr;
  JunctionId junction;
  double bearing = 0;  ///< Of its heading.
  double place = 0;    ///< The bearing, from the middle of the junction, of where it leaves it.
  Vec2 origin;         ///< Of its stations, from the middle of the junction: how far outwards, and how far to the left.
  Flank left;
  Flank right{.sign = -1};

  double least = 0;      ///< Up to here it overlaps other arms.
  double clear = 0;      ///< Here its corners are over, and its crosswalk starts.
  double turn_from = 0;  ///< Turns to the far side keep to their lanes from here outwards; others from `clear`.
  double mouth = 0;      ///< Here its lanes start and end.
  double setback = 0;    ///< What a crosswalk needs between `clear` and `mouth`.
  bool has_crosswalk = false;

  [[nodiscard]] bool is_end() const;
  [[nodiscard]] const Way& way_in() const;
  [[nodiscard]] const Way& way_out() const;
  [[nodiscard]] Vec2 heading() const;
  /// Heads outwards.
  [[nodiscard]] Pose at(double station, double offset) const;
  [[nodiscard]] Points line(double from, double to, double offset) const;
  [[nodiscard]] double station_of(Vec2 point) const;
};

/// A road, or two one-way roads that share a centre line.
struct Street {
  Way forward;
  Way back;
  Arm start;
  Arm end;
  Path axis;               ///< From junction to junction. Empty if nothing needs it.
  bool drawn = false;      ///< Every lane has a shape of its own.
  bool in_ring = false;    ///< Layout made it, for a roundabout.
  bool is_mapped = false;  ///< It gets the best geometry that fits, and is never refused.

  [[nodiscard]] const scenario::Road& road() const { return *forward.road; }
  [[nodiscard]] bool carries_vehicles() const { return forward.carries_vehicles() || back.carries_vehicles(); }
};

struct Node {
  const scenario::Junction* described = nullptr;
  std::vector<Arm*> arms;  ///< Anticlockwise. None where every road is drawn: then there is no geometry to work out.
  bool in_ring = false;
  bool is_irregular = false;  ///< Its arms need not aim at one point.
  double spread = 0;          ///< From its middle to the start of the furthest arm.

  [[nodiscard]] Arm& next_arm(std::size_t i) const { return *arms[(i + 1) % arms.size()]; }
};

struct Plan {
  Draft* draft = nullptr;
  Table<JunctionId, Node> nodes;
  std::deque<Street> streets;
  std::deque<scenario::Road> ring_roads;
  std::deque<scenario::Junction> fitted_roundabouts;
  std::unordered_map<std::string_view, const Way*> ways_by_name;
  Table<LinkId, const Way*> ways;
  Table<TrackId, std::uint32_t> lane_numbers;  ///< Of each lane, in its way.
  std::vector<TrackId> unruled;                ///< Movements whose right of way is left to layout, by junction.

  [[nodiscard]] Site& site() const { return draft->site; }
  [[nodiscard]] bool from_map() const { return draft->scenario->from_map; }
  /// 1 where traffic keeps right, -1 where it keeps left: the sign of a turn to the far side.
  [[nodiscard]] double far_sign() const { return site().driving_side == DrivingSide::Right ? 1 : -1; }
  [[nodiscard]] Turn near_turn() const { return far_sign() > 0 ? Turn::Right : Turn::Left; }
  [[nodiscard]] Turn far_turn() const { return far_sign() > 0 ? Turn::Left : Turn::Right; }

  [[nodiscard]] const Way& way_of(TrackId lane) const { return *ways[site().tracks[lane].link]; }
  [[nodiscard]] const scenario::Lane& described(TrackId lane) const { return way_of(lane).lanes[lane_numbers[lane]]; }

  Street& add_street(const scenario::Road& road, JunctionId from, JunctionId to);
  /// Throws an InputError if the name is taken.
  void name_way(Way& way, std::string name);
};

/// Such as "3.5 m".
std::string metres(double length);

}  // namespace crossway::layout::roads
