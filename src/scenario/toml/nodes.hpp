#pragma once

// Making nodes from values.

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/vec.hpp"
#include "scenario/toml/node.hpp"

namespace crossway::scenario {

Node node_of(double number);
inline Node node_of(int number) { return node_of(static_cast<double>(number)); }
Node node_of(bool flag);
Node node_of(std::string_view text);
/// Without its height, if that is zero.
Node node_of(Vec3 point);
inline Node node_of(Node node) { return node; }

template <class Item, class Write>
Node list_from(const std::vector<Item>& items, Write write) {
  Node list{.type = Node::Type::List};
  list.children.reserve(items.size());
  for (const Item& item : items) list.children.push_back(node_of(write(item)));
  return list;
}

template <class Item>
Node node_of(const std::vector<Item>& items) {
  return list_from(items, std::identity());
}

/// Builds a table, key by key.
class TableWriter {
 public:
  template <class Held>
  TableWriter& put(std::string_view key, const Held& value) {
    table_.children.emplace_back(node_of(value)).key = key;
    return *this;
  }
  template <class Held>
  TableWriter& put_if(bool wanted, std::string_view key, const Held& value) {
    return wanted ? put(key, value) : *this;
  }
  template <class Held>
  TableWriter& put_unless(std::string_view key, const Held& value, const Held& usual = {}) {
    return put_if(value != usual, key, value);
  }
  Node done() { return std::move(table_); }

 private:
  Node table_;
};

}  // namespace crossway::scenario
