#pragma once

// The walk graph while it is being drawn: its edges can be split, moved, joined and removed.

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/id.hpp"
#include "layout/walks/grid.hpp"
#include "site/ids.hpp"

namespace crossway::layout::walks {

using LineId = Id<struct LineTag>;
using NodeId = Id<struct NodeTag>;
using EdgeId = Id<struct EdgeTag>;

/// Walkways that differ in height by more than this do not join.
constexpr double kOneFloor = 1.5;

/// What a run of edges was drawn for.
struct Line {
  enum class Kind : std::uint8_t { Pavement, Footway, Area, Footpath, Branch, Link, Landing, Crossing };
  std::string name;
  Kind kind = Kind::Pavement;
  std::string owner;  ///< The road or footpath that a spawner may name it by.
  Source source;
  bool is_imported = false;  ///< A footpath or branch whose file says itself what it joins.

  [[nodiscard]] bool is_drawn() const { return kind == Kind::Footpath || kind == Kind::Branch; }
  [[nodiscard]] bool is_users() const { return is_drawn() && !is_imported; }
};

struct Node {
  Vec3 position;
  LineId line;
  std::string name;  ///< If the scenario gave it one.
  double branch_ratio = 0.5;
  bool pinned = false;  ///< Simplifying leaves it in.
  std::vector<EdgeId> edges;
  NodeId merged_into;
};

struct Edge {
  NodeId from;  ///< None once it has been removed.
  NodeId to;
  LineId line;
  double width = 2;  ///< That it would like.
  CrossingId crossing;

  [[nodiscard]] NodeId other(NodeId node) const { return node == from ? to : from; }
};

/// The nearest point of an edge to somewhere.
struct Hit {
  EdgeId edge;
  double share = 0;
  Vec3 point;
  double distance = 0;
};

/// Edges that hang together, and the nodes at which they meet others.
struct Cluster {
  std::vector<EdgeId> edges;
  std::vector<NodeId> nodes;
  std::vector<NodeId> ports;
};

class Sketch {
 public:
  Table<LineId, Line> lines;
  Table<NodeId, Node> nodes;
  Table<EdgeId, Edge> edges;

  [[nodiscard]] Segment segment(EdgeId edge) const;
  [[nodiscard]] const Line& line_of(EdgeId edge) const { return lines[edges[edge].line]; }
  [[nodiscard]] bool exists(EdgeId edge) const { return static_cast<bool>(edges[edge].from); }
  [[nodiscard]] std::vector<EdgeId> all_edges() const;
  /// The node that this one has become.
  [[nodiscard]] NodeId current(NodeId node) const;
  [[nodiscard]] bool ends_crossing(NodeId node) const;
  /// In the order of their ids.
  [[nodiscard]] std::vector<EdgeId> edges_near(const Segment& segment, double reach) const;
  /// Nearest first. A crossing is hit only at its ends.
  [[nodiscard]] std::vector<Hit> hits(Vec3 point, double reach, double rise = kOneFloor) const;
  [[nodiscard]] std::vector<Cluster> clusters(const std::vector<EdgeId>& among) const;
  /// How far it is to each node that is within `limit` of one, on foot.
  [[nodiscard]] std::map<NodeId, double> walks_from(NodeId start, double limit, bool may_cross = true) const;
  /// Whether those walks get to a point of an edge within `limit`.
  [[nodiscard]] bool leads_to(const std::map<NodeId, double>& walks, const Hit& hit, double limit) const;

  /// Adds none from a node to itself, nor a second plain one between two nodes.
  EdgeId connect(const Edge& edge);
  void remove(EdgeId edge);
  /// The edge keeps the first part. The new node's last edge is the rest.
  NodeId split(EdgeId edge, double share);
  /// An end of the edge if one is within `snap` of that share, or else a new node.
  NodeId node_at(EdgeId edge, double share, double snap);
  void move(NodeId node, Vec3 position);
  void merge(NodeId node, NodeId into);

 private:
  Grid grid_;
};

}  // namespace crossway::layout::walks
