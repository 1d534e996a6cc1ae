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
/// What its sender should know of a message that was not refused: that a real controller has a phase which the site
/// lacks is no reason to drop its others. Empty if there is nothing.
std::string remark_on(const Message& message, const Directory& directory);

}  // namespace crossway::live
