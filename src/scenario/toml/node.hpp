#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"

namespace crossway::scenario {

/// A TOML value, and where it was written: in a file, or in an override.
struct Node {
  enum class Type : std::uint8_t { Table, List, Text, Integer, Real, Flag, TimeOfDay, Date };
  Type type = Type::Table;
  Source source;
  std::string key;   ///< In its table.
  std::string text;  ///< Also of a number, so that one can serve as a name.
  double number = 0;
  std::int64_t integer = 0;
  std::vector<Node> children;

  [[nodiscard]] const Node* find(std::string_view name) const;
  Node* find(std::string_view name);
};

/// The table { id = ID }, for which an arm's bare name stands.
Node table_with_id(Node id);

Node parse_document(std::string_view text, const std::string& file);

/// A value as TOML writes it, except that text needs no quotes.
Node parse_value(std::string_view text, const Source& source);

}  // namespace crossway::scenario
