#pragma once

// A .net.xml as it is written, in the file's own coordinates.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/id.hpp"
#include "core/vec.hpp"
#include "core/vocabulary.hpp"
#include "import/sumo/config.hpp"
#include "import/sumo/name_index.hpp"
#include "import/sumo/programs.hpp"
#include "import/sumo/values.hpp"

namespace crossway::sumo {

/// The fix for a network that contradicts itself.
constexpr std::string_view kRebuild = "build the network again with netconvert";

using EdgeId = Id<struct EdgeTag>;

struct LaneRef {
  EdgeId edge;
  int index = 0;
  bool operator==(const LaneRef&) const = default;
};

struct Connection {
  int line = 0;
  LaneRef to;
  LaneRef via;  ///< The next internal lane, if any.
  std::string signal;
  int signal_group = -1;
  char direction = 's';
  char state = 'M';
  Permissions allowed;
  int return_group = -1;  ///< For those who cross the other way.
};

struct Lane {
  double width = 0;
  double speed = 0;
  double length = 0;
  Permissions allowed;
  std::vector<Vec3> shape;
  std::vector<Connection> connections;  ///< In the file's order.
  bool lets_walk = false;
};

struct Edge {
  enum class Function : std::uint8_t { Normal, Internal, Crossing, WalkingArea };
  std::string id;
  int line = 0;
  Function function = Function::Normal;
  std::string from;
  std::string to;
  int priority = 0;
  bool is_road = false;  ///< It is normal, and some road vehicle may use it.
  bool in_roundabout = false;
  std::vector<Lane> lanes;

  [[nodiscard]] double length() const { return lanes.front().length; }
};

struct Node {
  std::string id;
  int line = 0;
  std::string type;
  Vec3 position;
  std::vector<Vec3> shape;
  std::vector<LaneRef> incoming;
  /// For each link, a '1' for each link that it gives way to. The last letter stands for link 0.
  std::vector<std::string> responses;
};

/// An internal junction: the place at which a turn waits, part of the way across.
struct WaitingPoint {
  std::vector<LaneRef> approaches;
  std::vector<LaneRef> foes;
};

struct Network {
  std::string file;
  bool left_hand = false;
  Table<EdgeId, Edge> edges;
  NameIndex<EdgeId> edge_ids;
  std::vector<Node> nodes;
  ByName<WaitingPoint> waiting_points;  ///< By the id of the internal lane that starts there.

  [[nodiscard]] const Lane& lane(LaneRef ref) const {
    return edges[ref.edge].lanes[static_cast<std::size_t>(ref.index)];
  }
  /// None if there is no such edge.
  [[nodiscard]] EdgeId find_edge(std::string_view id) const { return edge_ids.find(id, edges); }
  // These blame `element` if there is no such thing.
  [[nodiscard]] EdgeId edge_named(std::string_view id, const xml::Element& element) const;
  [[nodiscard]] LaneRef lane_named(std::string_view id, const xml::Element& element) const;
  [[nodiscard]] LaneRef lane_of(EdgeId edge, int index, const xml::Element& element) const;
};

Network read_network(const InputFile& file, Programs& programs, Skipped& skipped);

}  // namespace crossway::sumo
