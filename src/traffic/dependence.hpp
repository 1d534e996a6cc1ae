#pragma once

#include "traffic/traffic.hpp"

namespace crossway::traffic {

/// `Eventual` also counts those that a vehicle which has stopped half way will have to wait for.
enum class Dependence : std::uint8_t { Present, Eventual };

/// Whether `from` cannot use all that it was granted until `on` has moved: directly, or through others.
bool depends_on(const Traffic& traffic, Ref from, Ref on, Dependence kind = Dependence::Present);

/// How far a vehicle is sure to get: beyond its horizon through gates that are never refused, and short of it behind a
/// foe that may stop in a zone. `depth` is how many foes of foes are looked at.
double assured_horizon(const Traffic& traffic, const Vehicle& vehicle, int depth = 1);

}  // namespace crossway::traffic
