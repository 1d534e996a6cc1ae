#pragma once

#include <span>

#include "crowd/crowd.hpp"
#include "site/counterparts.hpp"

namespace crossway::crowd {

/// Takes the people of one site into the new crowd of an edited one, at a tick. Each keeps their place if the ground
/// there is the same and free, and they still have a way to go. The others start again. Call `restored` after it.
void transplant(const Crowd& from, Crowd& to, const Counterparts& same, std::uint64_t tick,
                std::span<const Taken> taken);

}  // namespace crossway::crowd
