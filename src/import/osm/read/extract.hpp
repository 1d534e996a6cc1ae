#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "import/osm/read/record.hpp"

namespace crossway::osm {

/// The newest version of an object.
template <class Shape>
struct Entry {
  int version = 0;
  Tags tags;
  Shape shape;  ///< Empty for one that is deleted.
};

/// The objects of a file that may belong to the site. With a `bbox`, those near it and what they are made of.
struct Extract {
  std::unordered_map<Id, Entry<std::optional<Spot>>> nodes;
  std::unordered_map<Id, Entry<std::vector<Id>>> ways;
  std::unordered_map<Id, Entry<std::vector<Member>>> relations;
  Extent stated_bounds;
  Extent all_nodes;  ///< Those that were not kept too.

  [[nodiscard]] std::optional<Spot> spot(Id node) const {
    const auto found = nodes.find(node);
    return found == nodes.end() ? std::nullopt : found->second.shape;
  }
};

/// About 500 m: a way may cross the bounds between two nodes that lie outside them.
constexpr std::int64_t kMargin = 50'000;

Extract read_extract(const Options& options);

/// Whether a node or a way with these tags is of use by itself, and not just as part of another.
bool matters(const Tags& tags);

}  // namespace crossway::osm
