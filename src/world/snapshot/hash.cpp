#include "world/snapshot.hpp"
#include "world/snapshot/hasher.hpp"

namespace crossway {

std::uint64_t hash_state(const WorldState& state) {
  snapshot::Hasher hasher(state.workers);
  hasher.add(state.settings.step);
  hasher.add(state.settings.seed);
  hasher.add(state);
  return hasher.hash();
}

}  // namespace crossway
