#pragma once

// The part of an OpenStreetMap file that a site is made from, in the site's metres. It is the same from XML and PBF.

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/vec.hpp"
#include "import/ground/globe.hpp"

namespace crossway::osm {

using Id = std::int64_t;
/// Of a node, in `Map::nodes`.
using NodeIndex = std::uint32_t;

struct Tags {
  std::vector<std::pair<std::string, std::string>> pairs;

  /// Empty for a key that is absent.
  std::string_view operator[](std::string_view key) const {
    for (const auto& [name, value] : pairs) {
      if (name == key) return value;
    }
    return {};
  }
  [[nodiscard]] bool has(std::string_view key) const { return !(*this)[key].empty(); }
};

struct Node {
  Id id = 0;  ///< One that was made where a way leaves the map has the id of the node beyond it.
  Vec2 at;
  Tags tags;
  bool is_edge = false;  ///< A way is cut here, by the map's bounds or by a node that is missing.
  bool is_made = false;
};

struct Way {
  Id id = 0;
  Tags tags;
  /// Its nodes that the file has, in order and uncut: for outlines.
  std::vector<NodeIndex> nodes;
  bool is_whole = true;  ///< None is missing.
  /// Its unbroken stretches within the map's bounds, each of two or more nodes: for lines.
  std::vector<std::vector<NodeIndex>> runs;
};

struct Member {
  enum class Type : std::uint8_t { Node, Way, Relation };
  Type type = Type::Node;
  Id id = 0;
  std::string role;
};

struct Relation {
  Id id = 0;
  Tags tags;
  std::vector<Member> members;
};

struct Map {
  std::string file;
  ground::Place origin;  ///< The middle of the bounds.
  Vec2 low;              ///< The corners of the bounds.
  Vec2 high;
  // Each is in the order of its ids. Nodes that were made come last.
  std::vector<Node> nodes;
  std::vector<Way> ways;
  std::vector<Relation> relations;

  /// Null for one that the file does not have.
  [[nodiscard]] const Node* node(Id id) const;
  [[nodiscard]] const Way* way(Id id) const;
};

}  // namespace crossway::osm
