#pragma once

#include <bit>
#include <cstdint>
#include <ranges>
#include <type_traits>
#include <utility>
#include <variant>

#include "core/random.hpp"
#include "world/snapshot/fields.hpp"

namespace crossway::snapshot {

/// Hashes the exact bits of values. It detects accidents, and is no defence against forgery.
class Hasher {
 public:
  [[nodiscard]] std::uint64_t hash() const { return hash_; }

  void operator()(const char* /*name*/, const auto& value) { add(value); }

  template <class Value>
  void add(const Value& value) {
    if constexpr (std::is_floating_point_v<Value>) {
      add(std::bit_cast<std::uint64_t>(static_cast<double>(value)));
    } else if constexpr (std::is_same_v<Value, char>) {
      add(static_cast<unsigned char>(value));
    } else if constexpr (std::is_scalar_v<Value>) {
      hash_ = scramble(hash_ ^ static_cast<std::uint64_t>(value));
    } else if constexpr (std::ranges::range<Value>) {
      add(std::ranges::size(value));
      for (const auto& each : value) add(each);
    } else {
      visit_fields(value, *this);
    }
  }
  template <class Tag>
  void add(Id<Tag> id) {
    add(id.index);
  }
  template <class First, class Second>
  void add(const std::pair<First, Second>& pair) {
    add(pair.first);
    add(pair.second);
  }
  void add(traffic::Ref ref) { add(ref.serial); }
  void add(const Action& action) {
    add(action.index());
    std::visit([this](const auto& held) { this->add(held); }, action);
  }
  void add(const traffic::Traffic& traffic) {
    for (const traffic::Ref ref : traffic.roll_call()) {
      add(ref);
      add(traffic[ref]);
    }
  }

 private:
  std::uint64_t hash_ = 0;
};

std::uint64_t hash_of(const auto&... values) {
  Hasher hasher;
  (hasher.add(values), ...);
  return hasher.hash();
}

}  // namespace crossway::snapshot
