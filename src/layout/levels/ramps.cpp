#include "layout/levels/ramps.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace crossway::layout {
namespace {

constexpr double kLongestRamp = kStorey / 0.08;
constexpr double kSteepestGrade = 0.35;
/// How far a deck stays level beyond the lanes that it crosses, so that the longest body is clear of them.
constexpr double kMargin = 15;
constexpr double kLeastMargin = 3;
/// A corner this near to a point of the path needs no point of its own.
constexpr double kSameStation = 0.01;

struct Ramp {
  double foot = 0;
  double top = 0;
  double grade = 0;
};

/// The ramp between the position `edge` and the path's end at `end`.
std::optional<Ramp> fit_ramp(const Path& path, double edge, double end, double height) {
  const double outwards = end < edge ? -1 : 1;
  const double room = std::min(std::abs(end - edge), kMargin + kLongestRamp);
  const double foot = edge + (outwards * room);
  const double rise = std::abs(height - path.at(foot).z);
  const double margin = std::min(kMargin, room - (rise / kSteepestGrade));
  if (margin < kLeastMargin) return std::nullopt;
  return Ramp{.foot = foot, .top = edge + (outwards * margin), .grade = rise > 0 ? rise / (room - margin) : 0};
}

double height_on(const Deck& deck, const Path& path, double s) {
  if (s >= deck.start && s <= deck.end) return deck.height;
  const double foot = s < deck.start ? deck.ramp_start : deck.ramp_end;
  const double top = s < deck.start ? deck.start : deck.end;
  return std::lerp(path.at(foot).z, deck.height, (s - foot) / (top - foot));
}

}  // namespace

std::optional<Deck> fit_deck(const Path& path, std::span<const Vec2> points, double height) {
  double first = path.length();
  double last = 0;
  for (const Vec2 point : points) {
    const double s = path.project(point);
    first = std::min(first, s);
    last = std::max(last, s);
  }
  const auto up = fit_ramp(path, first, 0, height);
  const auto down = fit_ramp(path, last, path.length(), height);
  if (!up || !down) return std::nullopt;
  return Deck{.ramp_start = up->foot,
              .start = up->top,
              .end = down->top,
              .ramp_end = down->foot,
              .height = height,
              .grade = std::max(up->grade, down->grade)};
}

Path with_deck(const Path& path, const Deck& deck, bool raises) {
  std::vector<double> stations = path.stations();
  for (const double corner : {deck.ramp_start, deck.start, deck.end, deck.ramp_end}) {
    const auto is_near = [corner](double s) { return std::abs(s - corner) < kSameStation; };
    if (std::ranges::none_of(stations, is_near)) stations.push_back(corner);
  }
  std::ranges::sort(stations);

  std::vector<Vec3> points;
  for (const double s : stations) {
    Vec3& point = points.emplace_back(path.at(s));
    if (s < deck.ramp_start + kSameStation || s > deck.ramp_end - kSameStation) continue;
    const double height = height_on(deck, path, s);
    point.z = raises ? std::max(point.z, height) : std::min(point.z, height);
  }
  points.back() = path.points().back();
  return Path(points);
}

}  // namespace crossway::layout
