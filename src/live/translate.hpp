#pragma once

#include <vector>

#include "live/directory.hpp"
#include "live/message.hpp"
#include "world/world.hpp"

namespace crossway::live {

using Action = decltype(Command::action);

/// What a well-formed message asks of a world, which is the directory's site. Throws Refused if any of it would have
/// no effect, so that a message is taken whole or not at all.
std::vector<Action> actions_for(const Message& message, const Directory& directory, const World& world);

}  // namespace crossway::live
