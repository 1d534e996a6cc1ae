#include <algorithm>
#include <cmath>
#include <cstddef>
#include <tuple>

#include "layout/signals/approaches.hpp"
#include "layout/signals/conflicts.hpp"
#include "layout/signals/phases.hpp"

namespace crossway::layout {
namespace {

constexpr double kOpposite = -0.75;  // The cosine of about 140 degrees.
constexpr double kGreenPerCycle = 60;
constexpr double kShortestGreen = 15;
constexpr double kReactionTime = 1;
constexpr double kBrakingForYellow = 3.5;

/// The movements of each phase. The most nearly opposite approaches pair up first.
std::vector<std::vector<TrackId>> pair_up(const Site& site, const std::vector<Approach>& approaches) {
  std::vector<std::tuple<double, std::size_t, std::size_t>> pairs;
  std::vector<std::vector<TrackId>> sets;
  for (std::size_t a = 0; a < approaches.size(); ++a) {
    sets.push_back(approaches[a].movements);
    for (std::size_t b = a + 1; b < approaches.size(); ++b) {
      const double cosine = dot(approaches[a].direction, approaches[b].direction);
      if (cosine < kOpposite) pairs.emplace_back(cosine, a, b);
    }
  }
  std::ranges::sort(pairs);
  std::vector<bool> paired(approaches.size());
  for (const auto& [cosine, a, b] : pairs) {
    if (paired[a] || paired[b]) continue;
    std::vector<TrackId> together = sets[a];
    together.append_range(sets[b]);
    if (unresolved_crossing(site, together)) continue;
    sets[a] = together;
    sets[b].clear();
    paired[a] = paired[b] = true;
  }
  std::erase_if(sets, [](const auto& movements) { return movements.empty(); });
  return sets;
}

/// The yellow is long enough for a driver at the limit either to stop or to reach the line.
scenario::Phase default_timing(const Site& site, const std::vector<TrackId>& green, std::size_t phase_count) {
  scenario::Phase timing;
  timing.green = std::max(kShortestGreen, kGreenPerCycle / static_cast<double>(phase_count));
  for (const TrackId movement : green) {
    const double speed = site.tracks[site.tracks[movement].from].speed_limit;
    const double needed = kReactionTime + (speed / (2 * kBrakingForYellow));
    timing.yellow = std::max(timing.yellow, std::ceil(needed * 2) / 2);
  }
  return timing;
}

}  // namespace

std::vector<PlacedPhase> default_phases(const Site& site, JunctionId junction,
                                        const std::optional<scenario::Phase>& timing) {
  const auto sets = pair_up(site, approaches_of(site, junction));
  std::vector<PlacedPhase> phases;
  phases.reserve(sets.size());
  for (const auto& green : sets) phases.emplace_back(timing.value_or(default_timing(site, green, sets.size())), green);
  return phases;
}

}  // namespace crossway::layout
