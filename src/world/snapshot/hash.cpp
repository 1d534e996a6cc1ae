#include "world/snapshot.hpp"
#include "world/snapshot/hasher.hpp"

namespace crossway {

std::uint64_t hash_state(const WorldState& state) {
  return snapshot::hash_of(state.settings.step, state.settings.seed, state);
}

}  // namespace crossway
