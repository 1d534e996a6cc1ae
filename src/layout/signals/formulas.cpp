#include "layout/signals/formulas.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "layout/signals/approaches.hpp"

namespace crossway::layout {
namespace {

constexpr double kShortestYellow = 3;
constexpr double kLongestChange = 6;
constexpr double kTurningSpeed = 9;
constexpr double kGradeOver = 30;
constexpr double kSteepest = 0.15;

double grade_of(const Path& lane) {
  const double run = std::min(kGradeOver, lane.length());
  const double rise = lane.at(lane.length()).z - lane.at(lane.length() - run).z;
  return run > 0 ? std::clamp(rise / run, -kSteepest, kSteepest) : 0;
}

double rounded_up(double seconds) { return std::min(kLongestChange, std::ceil((seconds * 10) - 1e-6) / 10); }

}  // namespace

ChangeTimes change_times(const Site& site, std::span<const TrackId> movements) {
  if (movements.empty()) return {.yellow = kShortestYellow};
  // Through traffic sets the times where there is any, and cars before riders.
  const auto rank = [&](TrackId id) {
    return std::pair(!is_for_riders(site, id), site.tracks[id].turn == Turn::Straight);
  };
  const auto top = rank(std::ranges::max(movements, {}, rank));
  ChangeTimes times{.yellow = kShortestYellow};
  for (const TrackId id : movements) {
    const Track& movement = site.tracks[id];
    const Track& lane = site.tracks[movement.from];
    times.yellow = std::max(times.yellow, rounded_up(ite_yellow(lane.speed_limit, grade_of(lane.path))));
    if (rank(id) != top) continue;
    const double speed = movement.turn == Turn::Straight ? lane.speed_limit : std::min(lane.speed_limit, kTurningSpeed);
    times.all_red = std::max(times.all_red, rounded_up(ite_all_red(speed, movement.length())));
  }
  return times;
}

}  // namespace crossway::layout
