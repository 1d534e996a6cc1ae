#pragma once

#include <optional>

#include "crowd/people.hpp"
#include "world/inspect/agents.hpp"
#include "world/state.hpp"

namespace crossway {

/// Nothing for one that has left.
std::optional<Party> party_of(const traffic::Traffic& traffic, traffic::Ref vehicle);
Party party_of(const Site& site, const crowd::Walker& walker);

std::optional<Waiting> wait_of(const WorldState& state, const traffic::Vehicle& vehicle);
std::optional<Waiting> wait_of(const WorldState& state, const crowd::Walker& walker);

/// The walker for whom a vehicle keeps out of a band: the nearest who has yet to pass it, or else at the kerb.
std::optional<Party> walker_in_the_way(const WorldState& state, const traffic::Pass& pass);

}  // namespace crossway
