#pragma once

#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "edit/value.hpp"

namespace crossway::edit {

/// The way to a value in a file, by keys and by indices in lists: `KeyPath("road") / 3 / "lanes"`.
struct KeyPath {
  using Step = std::variant<std::string, std::size_t>;
  std::vector<Step> steps;

  KeyPath() = default;
  explicit KeyPath(std::string_view key) : steps{std::string(key)} {}

  /// Follows a key with dots, in which digits alone are an index: "lanes.0.width".
  [[nodiscard]] KeyPath along(std::string_view dotted) const;

  /// Without the last step.
  [[nodiscard]] KeyPath parent() const;
  /// What it leads to from `root`, or nothing.
  [[nodiscard]] const Value& in(const Value& root) const;

  friend KeyPath operator/(KeyPath path, std::string_view key) {
    path.steps.emplace_back(std::string(key));
    return path;
  }
  template <std::integral Index>
  friend KeyPath operator/(KeyPath path, Index index) {
    path.steps.emplace_back(static_cast<std::size_t>(index));
    return path;
  }
  bool operator==(const KeyPath&) const = default;
};

/// As `Document::set` and `Document::insert`, for a plain value.
void put_at(Value& root, const KeyPath& path, Value value, bool inserts = false);

}  // namespace crossway::edit
