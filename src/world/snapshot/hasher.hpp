#pragma once

#include <bit>
#include <cstdint>
#include <ranges>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "core/random.hpp"
#include "world/snapshot/fields.hpp"

namespace crossway::snapshot {

/// Hashes the exact bits of values. It detects accidents, and is no defence against forgery.
class Hasher {
 public:
  Hasher() = default;
  explicit Hasher(const Workers& workers) : workers_(&workers) {}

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
    const std::vector<traffic::Ref> all = traffic.roll_call();
    add_in_parts(all.size(), [&](Hasher& part, std::size_t i) {
      __builtin_prefetch(traffic[all[std::min(i + 1, all.size() - 1)]].legs.data());
      part.add(all[i]);
      part.add(traffic[all[i]]);
    });
  }
  void add(const Table<TrackId, traffic::TrackState>& tracks) {
    add_in_parts(tracks.size(), [&](Hasher& part, std::size_t i) { part.add(tracks[TrackId(i)]); });
  }

 private:
  /// The parts are the same on any number of threads.
  void add_in_parts(std::size_t count, auto add_one) {
    constexpr std::size_t kPart = 256;
    std::vector<std::uint64_t> hashes((count + kPart - 1) / kPart);
    const auto hash_part = [&](std::size_t index) {
      Hasher part;
      for (std::size_t i = index * kPart; i < std::min(count, (index + 1) * kPart); ++i) add_one(part, i);
      hashes[index] = part.hash();
    };
    const Workers alone(1);
    (workers_ != nullptr ? *workers_ : alone).parallel_for(hashes.size(), hash_part);
    add(hashes);
  }

  const Workers* workers_ = nullptr;
  std::uint64_t hash_ = 0;
};

std::uint64_t hash_of(const auto&... values) {
  Hasher hasher;
  (hasher.add(values), ...);
  return hasher.hash();
}

}  // namespace crossway::snapshot
