#pragma once

// Where the sun stands for a viewer.

#include <optional>
#include <string>

#include "site/site.hpp"

namespace crossway::serve {

struct Sun {
  double time_of_day = 0;
  Vec3 towards;
  bool operator==(const Sun&) const = default;
};

double within_a_day(double seconds);
/// The time of day at which the sun starts: in the afternoon, where a scenario names none.
double sun_start_of(const RunSettings& settings);
/// It moves in jumps, as each needs a bake of its own.
Sun sun_at(const Site& site, double time_of_day);

/// The notice "sun".
std::string describe_sun(const Sun& sun);
/// The notice "lightmap", with the paths of the maps that are ready.
std::string describe_bake(const Sun& sun, double progress, const std::optional<std::string>& ambient,
                          const std::optional<std::string>& shadows);

}  // namespace crossway::serve
