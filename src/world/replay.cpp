#include "world/replay.hpp"

#include <algorithm>
#include <utility>

namespace crossway {

Replay::Replay(Recording recording) : recording_(std::move(recording)), due_(recording_.commands.size()) {
  // Commands keep their order, which is part of the state. So one for the future goes in before any that followed it,
  // and by the end, where it was still waiting.
  std::uint64_t due = recording_.end.tick;
  for (std::size_t i = due_.size(); i > 0; --i) {
    due = std::min(due, recording_.commands[i - 1].tick);
    due_[i - 1] = due;
  }
}

std::span<const Command> Replay::feed(World& world) {
  const Moment now = moment_of(world);
  const std::size_t first = next_;
  for (; next_ < due_.size() && due_[next_] <= now.tick; ++next_) world.submit(recording_.commands[next_]);
  if (!is_over() && now >= recording_.end) state_hash_ = world.state_hash();
  return std::span(recording_.commands).subspan(first, next_ - first);
}

}  // namespace crossway
