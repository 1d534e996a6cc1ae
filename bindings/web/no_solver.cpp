// A page has no Jolt. Its site has no rigid bodies and no garage, so no Space is ever made, and these only end the
// link.

#include <cstdlib>

#include "physics/rig.hpp"

namespace crossway::physics {

struct Space::Engine {};

Rig::Rig(const Site& site, const RunSettings& /*settings*/) : space(site, 1) {}
void set_up(Rig& /*rig*/, Bodies& /*bodies*/) { std::abort(); }
Motion standing_at(const Rig& /*rig*/, const CarModel& /*model*/, Vec2 /*position*/, Vec2 /*heading*/,
                   BodyId /*body*/) {
  std::abort();
}
Motion standing_near(const Rig& /*rig*/, const CarModel& /*model*/, Vec3 /*place*/, Vec2 /*heading*/) { std::abort(); }

// NOLINTBEGIN(readability-convert-member-functions-to-static, readability-named-parameter): none does anything.
Space::Space(const Site&, const Physical&, std::size_t, int) { std::abort(); }
Space::~Space() = default;
BodyId Space::add_guest(std::size_t, std::uint32_t, const BodyPlan&, const Motion&) { std::abort(); }
void Space::remove_guest(BodyId) { std::abort(); }
Motion Space::motion(BodyId) const { std::abort(); }
void Space::place(BodyId, const Motion&) { std::abort(); }
void Space::push(BodyId, Vec3, Vec3) { std::abort(); }
void Space::step(double) { std::abort(); }
std::span<const Touch> Space::touches() const { std::abort(); }
bool Space::has_paving() const { std::abort(); }
std::optional<Hit> Space::cast_ray(Vec3, Vec3, double, Sight, BodyId) const { std::abort(); }
std::optional<Hit> Space::cast_wheel(const Wheel&, Vec3, double, Sight, BodyId) const { std::abort(); }
bool Space::is_free(Vec3, const Rotation&, Vec3, Sight, BodyId) const { std::abort(); }
std::string Space::save() const { std::abort(); }
// NOLINTEND(readability-convert-member-functions-to-static, readability-named-parameter)

}  // namespace crossway::physics
