#include "serve/lighting.hpp"

#include <cmath>
#include <format>

#include "core/dressing.hpp"
#include "scenery/sun.hpp"

namespace crossway::serve {
namespace {

/// The sun moves in jumps, as each needs a bake of its own.
constexpr double kSunJump = 600;

}  // namespace

Lighting::Lighting(std::shared_ptr<const Site> site, std::shared_ptr<const scenery::Scenery> scenery, Announce announce)
    : site_(std::move(site)), scenery_(std::move(scenery)), announce_(std::move(announce)) {}

void Lighting::set_time_of_day(double seconds) {
  const double time = kSunJump * std::floor(seconds / kSunJump);
  const Vec3 sun = scenery::towards_sun(time, site_->dressing ? site_->dressing->latitude : Dressing().latitude);
  announce_("sun", std::format(R"({{"timeOfDay":{},"towards":[{},{},{}]}})", time, sun.x, sun.y, sun.z));
}

std::optional<Reply> Lighting::get(std::string_view /*path*/) const { return std::nullopt; }

}  // namespace crossway::serve
