#pragma once

#include <optional>

#include "crowd/scene.hpp"
#include "site/counterparts.hpp"

namespace crossway::crowd {

/// A copy of a walker of `from` on the ground of `to`, with a way on. Nothing if they cannot go on from where they are.
std::optional<Walker> translate(const Scene& from, Scene& to, const Counterparts& same, const Walker& old);

}  // namespace crossway::crowd
