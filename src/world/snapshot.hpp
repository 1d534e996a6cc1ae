#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "world/state.hpp"

namespace crossway {

/// A hash of everything that a snapshot holds.
std::uint64_t hash_state(const WorldState& state);

std::string write_snapshot(const WorldState& state);

/// A state with the site and settings of `like`, and the contents of a snapshot.
std::unique_ptr<WorldState> read_snapshot(const WorldState& like, std::string_view snapshot, const std::string& file);

}  // namespace crossway
