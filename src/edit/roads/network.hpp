#pragma once

// The roads and junctions of a scenario while one edit changes them. Nothing here knows how they are written (as arms,
// with ends that are points) or what refers to them: `commit` sees to both afterwards.

#include <list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "edit/roads/lines.hpp"
#include "edit/subject.hpp"
#include "scenario/road_width.hpp"

namespace crossway::edit::roads {

struct Street;

/// A junction, or a road's end.
struct Node {
  std::string id;
  const scenario::Junction* was = nullptr;  ///< None for a new one.
  Vec3 at;
  Value entry;                ///< Its keys, once `Network::change` has fetched them.
  std::vector<Street*> arms;  ///< A loop is here twice.
  std::size_t former_arms = 0;
  double radius = 0;        ///< What its ring or its own outline takes of its roads.
  Node* merged = nullptr;   ///< What it has become part of.
  bool is_written = false;  ///< As a [[junction]].
  bool changed = false;
  bool touched = false;  ///< Its turns may no longer be the same.
  bool loses_signal = false;

  [[nodiscard]] bool is_gone() const { return arms.empty() && changed; }
  [[nodiscard]] bool is_loose() const { return arms.size() <= 1; }
  [[nodiscard]] bool has_moved() const { return was == nullptr || at != was->position; }
  /// Itself or what it was merged into, unless that is gone.
  [[nodiscard]] const Node* survivor() const;
};

struct Street {
  struct Origin {
    const scenario::Road* road = nullptr;
    bool reversed = false;
  };

  std::string id;
  const scenario::Road* was = nullptr;  ///< The road whose entry it keeps. None for a new one, or a new piece.
  std::vector<Origin> origins;          ///< The roads that it is a piece of, or that were merged into it.
  Node* from = nullptr;
  Node* to = nullptr;
  Points via;
  Path line;
  double half_width = 0;
  Value entry;  ///< As for a node.
  bool is_one_way = false;
  bool has_shapes = false;
  bool changed = false;
  bool gone = false;
  bool is_mapped = false;  ///< Its line runs straight from point to point.
  /// From each junction to the end of its line, where that is a place of its own.
  std::optional<Vec3> start_offset;
  std::optional<Vec3> end_offset;

  [[nodiscard]] Node& other_end(const Node& node) const { return from == &node ? *to : *from; }
  /// Works `line` out again.
  void redraw();
  /// Sets `via` so as to follow `wanted`.
  void follow(const Path& wanted);
};

class Network {
 public:
  explicit Network(const Model& model);
  Network(const Network&) = delete;
  Network(Network&&) = delete;
  Network& operator=(const Network&) = delete;
  Network& operator=(Network&&) = delete;
  ~Network() = default;

  [[nodiscard]] const Model& model() const { return *model_; }
  /// The table of `[defaults]` for a section.
  [[nodiscard]] const Value& defaults(std::string_view section) const;

  /// Each refuses one that is not there.
  Node& node(const std::string& id);
  Street& street(const std::string& id);

  /// Each gives the keys, to be altered.
  Value& change(Node& node);
  Value& change(Street& street);

  Node& add_node(Vec3 at);
  /// Puts a copy of `like` between two nodes, under an id of its own. Pieces of one road stay in their order.
  Street& add_street(const Street& like, Node& from, Node& to);
  /// `end` is the street's `from` or `to`.
  void attach(Street& street, Node*& end, Node& node);
  void remove(Street& street);

  [[nodiscard]] std::string fresh_id(const std::string& stem, int first = 1) const;

  std::list<Node> nodes;
  std::list<Street> streets;

 private:
  const Model* model_;
};

/// From junction to junction. Lanes with shapes of their own give it theirs.
Path centre_line(const Scenario& scenario, const scenario::Road& road, Vec3 from, Vec3 to);
/// Whether `id` is `stem` and a number, as the editor names things.
bool is_numbered(std::string_view id, std::string_view stem);

/// Writes the network to the edit's document, and mends all that refers to it. With `may_cut_walks`, it also looks for
/// walks that can no longer be made, which takes a whole layout.
void commit(const Edit& edit, Network& network, bool may_cut_walks = false);

}  // namespace crossway::edit::roads
