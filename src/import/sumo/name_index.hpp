#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <utility>
#include <vector>

namespace crossway::sumo {

/// Finds the rows of a table by their `id`. Routes name millions of edges, so it is one flat array with no copies of
/// the names.
template <class Key>
class NameIndex {
 public:
  /// None if no row has the name.
  [[nodiscard]] Key find(std::string_view name, const auto& rows) const {
    const std::uint32_t hash = hash_of(name);
    for (std::size_t at = wrap(hash); slots_[at].key; at = wrap(at + 1)) {
      if (slots_[at].hash == hash && rows[slots_[at].key].id == name) return slots_[at].key;
    }
    return {};
  }

  /// The name must be new.
  void add(std::string_view name, Key key) {
    if (2 * ++count_ > slots_.size()) {
      for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
        if (slot.key) place(slot);
      }
    }
    place({.hash = hash_of(name), .key = key});
  }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    Key key;
  };

  static std::uint32_t hash_of(std::string_view name) {
    return static_cast<std::uint32_t>(std::hash<std::string_view>{}(name));
  }
  [[nodiscard]] std::size_t wrap(std::size_t at) const { return at & (slots_.size() - 1); }

  void place(Slot slot) {
    std::size_t at = wrap(slot.hash);
    while (slots_[at].key) at = wrap(at + 1);
    slots_[at] = slot;
  }

  std::vector<Slot> slots_ = std::vector<Slot>(16);
  std::size_t count_ = 0;
};

}  // namespace crossway::sumo
