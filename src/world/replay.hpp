#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "world/recording.hpp"

namespace crossway {

/// Plays a recording to a new world of its site and settings.
class Replay {
 public:
  explicit Replay(Recording recording);

  /// Call this before each step or substep, and after the last. It submits the commands of the tick, and returns them.
  /// They go in no sooner because a world looks through all that it holds in every substep.
  std::span<const Command> feed(World& world);

  /// The world's, when it came to the recording's end. None before then.
  [[nodiscard]] std::optional<std::uint64_t> state_hash() const { return state_hash_; }
  [[nodiscard]] bool is_over() const { return state_hash_.has_value(); }
  [[nodiscard]] const Recording& recording() const { return recording_; }

 private:
  Recording recording_;
  std::vector<std::uint64_t> due_;  ///< The tick of each command.
  std::size_t next_ = 0;
  std::optional<std::uint64_t> state_hash_;
};

}  // namespace crossway
