#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <ranges>
#include <utility>
#include <vector>

namespace crossway {

/// An index that cannot be passed for an index of another kind. A default one refers to nothing.
template <class Tag>
struct Id {
  static constexpr std::uint32_t kNone = std::numeric_limits<std::uint32_t>::max();
  std::uint32_t index = kNone;

  constexpr Id() = default;
  constexpr explicit Id(std::size_t position) : index(static_cast<std::uint32_t>(position)) {}
  constexpr explicit operator bool() const { return index != kNone; }
  constexpr auto operator<=>(const Id&) const = default;
};

/// A vector that is indexed by one kind of id.
template <class Key, class Value>
class Table {
 public:
  Table() = default;
  explicit Table(std::size_t count, const Value& value = {}) : rows_(count, value) {}

  Value& operator[](Key key) { return rows_[key.index]; }
  const Value& operator[](Key key) const { return rows_[key.index]; }
  Key add(Value value) {
    rows_.push_back(std::move(value));
    return Key(rows_.size() - 1);
  }
  void resize(std::size_t count) { rows_.resize(count); }

  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  [[nodiscard]] bool empty() const { return rows_.empty(); }
  [[nodiscard]] auto ids() const {
    return std::views::iota(std::size_t{0}, size()) | std::views::transform([](std::size_t i) { return Key(i); });
  }
  auto begin() { return rows_.begin(); }
  auto end() { return rows_.end(); }
  [[nodiscard]] auto begin() const { return rows_.begin(); }
  [[nodiscard]] auto end() const { return rows_.end(); }

 private:
  std::vector<Value> rows_;
};

}  // namespace crossway
