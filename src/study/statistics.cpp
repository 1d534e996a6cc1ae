// Apart from the rest, since Boost.Math is slow to compile.

#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <map>

#include "study/statistics.hpp"

namespace crossway::study {
namespace {

double t_quantile(std::size_t degrees) {
  thread_local std::map<std::size_t, double> known;
  const auto [entry, is_new] = known.emplace(degrees, 0);
  if (is_new) entry->second = quantile(boost::math::students_t(static_cast<double>(degrees)), 0.975);
  return entry->second;
}

}  // namespace

std::optional<report::Estimate> estimate(std::span<const double> samples) {
  // Welford's way, in which equal samples have exactly no spread.
  report::Estimate found;
  double squares = 0;
  for (const double sample : samples) {
    if (std::isnan(sample)) continue;
    const double step = sample - found.mean;
    found.mean += step / static_cast<double>(++found.seeds);
    squares += step * (sample - found.mean);
  }
  if (found.seeds == 0) return std::nullopt;
  const auto count = static_cast<double>(found.seeds);
  if (found.seeds > 1) found.margin = t_quantile(found.seeds - 1) * std::sqrt(squares / (count - 1) / count);
  return found;
}

}  // namespace crossway::study
