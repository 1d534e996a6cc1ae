#pragma once

// A node with the links that lead into it, as the file has them, in metres and seconds.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/map_sheet.hpp"
#include "core/vec.hpp"
#include "import/utdf/records.hpp"
#include "scenario/timing_sheet.hpp"

namespace crossway::utdf {

/// One column of [Lanes].
struct LaneGroup {
  scenario::TimingSheet::Movement movement;
  int to = 0;     ///< The next node.
  int lanes = 0;  ///< Its own.
  bool shares_left = false;
  bool shares_right = false;
  double width = 0;
  int bays = 0;  ///< Among its lanes.
  double bay_length = 0;
  int volume = 0;    ///< In an hour, with growth.
  double heavy = 0;  ///< As a share.
  int walkers = 0;   ///< In an hour, over the path of its right turn.
  int bicycles = 0;
  double ideal_flow = 0;  ///< In an hour.
  double detector_reach = 0;
  bool is_channelled = false;
  Cell volume_cell;
  Cell walkers_cell;
};

struct Approach {
  enum class Sign : std::uint8_t { None, Stop, GiveWay };

  scenario::Bound bound = scenario::Bound::North;
  int from = 0;
  Source source;
  std::string street;
  int lanes = 0;
  double lane_width = 0;
  double speed = 0;
  double median = 0;
  double crosswalk_width = 0;
  std::optional<Vec2> curve_point;  ///< The Bezier control point at this end.
  Sign sign = Sign::None;
  std::vector<LaneGroup> groups;  ///< From left to right.
};

struct Node {
  enum class Type : std::uint8_t { Signal, External, Bend, Unsignalled, Roundabout };

  int id = 0;
  Type type = Type::Signal;
  Source source;
  Vec3 position;
  std::optional<double> ring_radius;
  int ring_lanes = 1;
  std::vector<Approach> approaches;
  std::vector<int> walk_only_phases;  ///< Those of the column PED.

  [[nodiscard]] bool is_junction() const { return type != Type::External && type != Type::Bend; }
  [[nodiscard]] bool is_counted() const;
  [[nodiscard]] const Approach* approach_from(int node) const;
  /// Each once.
  [[nodiscard]] std::vector<std::string> streets() const;
  /// "High Street & Mill Lane".
  [[nodiscard]] std::string name() const;
  /// "node 4 (High Street & Mill Lane)".
  [[nodiscard]] std::string label() const;
};

using Notes = std::vector<ImportNote>;

Node read_node(const Records& records, int id);
/// The nodes that are in [Lanes]. Throws an InputError if there are none.
std::vector<int> junctions_of(const Records& records);
/// Throws an InputError from `named_at` unless `text` is the number of one of them. Empty text is the only one.
int junction_numbered(const Records& records, const std::string& text, const Source& named_at);

}  // namespace crossway::utdf
