#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "core/span.hpp"

namespace crossway::layout {

/// Bounds the touching positions of two sweeps, and their difference.
struct TouchingRegion {
  Span a;
  Span b;
  Span difference;
};

/// Where two sweeps touch, and the slack that keeps them apart where one follows the other.
struct Meeting {
  std::vector<TouchingRegion> regions;
  double slack = 0;
  double other_slack = 0;
};

/// Those of this layout and, in the editor, of the last few, each by a hash of all that it was worked out from.
class Meetings {
 public:
  /// Several threads may look at once, while nothing is kept.
  [[nodiscard]] const Meeting* find(std::uint64_t key) const {
    const auto found = known_.find(key);
    return found == known_.end() ? nullptr : &found->second.meeting;
  }

  void keep(std::uint64_t key, const Meeting& meeting) {
    const auto [place, is_new] = known_.try_emplace(key);
    if (is_new) place->second.meeting = meeting;
    place->second.layout = layouts_;
  }

  void begin_layout() {
    ++layouts_;
    std::erase_if(known_, [&](const auto& each) { return each.second.layout + kRemembered < layouts_; });
  }

 private:
  /// More than one, for the sake of undo.
  static constexpr std::uint64_t kRemembered = 4;

  struct Entry {
    Meeting meeting;
    std::uint64_t layout = 0;  ///< The last that had it.
  };

  std::unordered_map<std::uint64_t, Entry> known_;
  std::uint64_t layouts_ = 0;
};

}  // namespace crossway::layout
