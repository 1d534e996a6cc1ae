#include "serve/daylight.hpp"

#include <cmath>
#include <format>

#include "core/dressing.hpp"
#include "scenery/sun.hpp"

namespace crossway::serve {

double within_a_day(double seconds) {
  constexpr double kWholeDay = 86400;
  return seconds - (kWholeDay * std::floor(seconds / kWholeDay));
}

double sun_start_of(const RunSettings& settings) {
  constexpr double kAfternoon = 15 * 3600;
  return settings.clock_start == 0 ? kAfternoon : settings.clock_start;
}

Sun sun_at(const Site& site, double time_of_day) {
  constexpr double kJump = 600;
  // Keeps a round time from falling just short of itself.
  constexpr double kSlack = 1e-6;
  const double time = kJump * std::floor(within_a_day(time_of_day + kSlack) / kJump);
  return {time, scenery::towards_sun(time, site.dressing ? site.dressing->latitude : Dressing().latitude)};
}

std::string describe_sun(const Sun& sun) {
  const auto [x, y, z] = sun.towards;
  return std::format(R"({{"timeOfDay":{},"towards":[{},{},{}]}})", sun.time_of_day, x, y, z);
}

std::string describe_bake(const Sun& sun, double progress, const std::optional<std::string>& ambient,
                          const std::optional<std::string>& shadows) {
  const auto quoted = [](const std::optional<std::string>& path) { return path ? '"' + *path + '"' : "null"; };
  return std::format(R"({{"progress":{:.2f},"timeOfDay":{},"ambient":{},"sun":{}}})", progress, sun.time_of_day,
                     quoted(ambient), quoted(shadows));
}

}  // namespace crossway::serve
