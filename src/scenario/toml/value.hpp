#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/vec.hpp"
#include "scenario/toml/node.hpp"

namespace crossway::scenario {

/// The numbers that a key takes, both ends included.
struct Range {
  double low = 0;
  double high = 0;
};

constexpr Range kTimes{0, 1e9};
constexpr Range kShares{0, 1e9};
constexpr Range kPositions{-1e6, 1e6};
constexpr Range kLaneNumbers{0, 15};
constexpr Range kSpeedsKmh{1, 400};
constexpr double kKmhPerMetreASecond = 3.6;

/// A node, read as the type that its key should have. Anything else is an InputError.
class Value {
 public:
  Value(const Node& node, std::string_view key) : node_(&node), key_(key) {}

  [[nodiscard]] const Node& node() const { return *node_; }
  [[nodiscard]] bool is(Node::Type type) const { return node_->type == type; }

  [[nodiscard]] double number(Range range) const;
  [[nodiscard]] std::int64_t whole(Range range) const;
  [[nodiscard]] int count(Range range) const { return static_cast<int>(whole(range)); }
  /// Written in km/h, and returned in m/s.
  [[nodiscard]] double speed(Range range = kSpeedsKmh) const { return number(range) / kKmhPerMetreASecond; }
  [[nodiscard]] bool flag() const;
  /// Never empty.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] Vec3 point() const;
  [[nodiscard]] std::vector<Vec3> points(std::size_t fewest) const;
  [[nodiscard]] std::vector<Value> list() const;
  /// A list, or a single value that stands for a list of one.
  [[nodiscard]] std::vector<Value> one_or_more() const;
  [[nodiscard]] std::vector<std::string> texts() const;
  /// A table's values, whatever their keys.
  [[nodiscard]] std::vector<Value> entries() const;

  /// `names` are in the order of the enumeration.
  template <class Enum>
  [[nodiscard]] Enum choice(std::span<const std::string_view> names) const {
    return static_cast<Enum>(index_among(names));
  }

  [[noreturn]] void refuse(std::string_view wanted, std::string_view fix) const;

 private:
  [[nodiscard]] std::size_t index_among(std::span<const std::string_view> names) const;

  const Node* node_;
  std::string key_;
};

}  // namespace crossway::scenario
