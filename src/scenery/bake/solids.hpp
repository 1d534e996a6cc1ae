#pragma once

// What of the scenery stops light.

#include <cstdint>
#include <functional>
#include <span>

#include "scenery/scenery.hpp"

namespace crossway::scenery {

using SolidVisitor = std::function<void(std::span<const Vec3> positions, std::span<const std::uint32_t> indices)>;

/// Leaves out what is translucent, and what is only painted on something else.
void visit_solids(const Meshes& meshes, const SolidVisitor& visit);
/// Its meshes and land, but not its copies.
void visit_solids(const Scenery& scenery, const SolidVisitor& visit);

/// The box in which there is shade worth baking. Level ground runs on far beyond it.
Bounds shaded_bounds(const Scenery& scenery);

/// A hash of all that a bake depends on.
std::uint64_t fingerprint(const Scenery& scenery, std::span<const Vec3> triangles);
std::uint64_t fingerprint(std::uint64_t earlier, Vec3 more);

}  // namespace crossway::scenery
