#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "world/world.hpp"

namespace crossway::serve {

/// The reply to a viewer's `{"ask": TOPIC, "id": N, ...}`. Nothing for text that is not a question.
std::optional<std::string> answer(const World& world, std::string_view text);

}  // namespace crossway::serve
