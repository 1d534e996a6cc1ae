#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

#include "scenery/passes.hpp"
#include "scenery/stretches.hpp"

namespace crossway::scenery {
namespace {

constexpr double kNarrowest = 0.6;
constexpr double kNarrowestLawn = 0.9;
/// Directions that are further apart are two roads, with open ground between them.
constexpr double kWidest = 20;
/// Leaves room at a junction for vehicles that cut their turn.
constexpr double kSetBack = 1.5;
constexpr double kShortest = 3;

/// The ground between the inner lanes of a road's two directions, measured along one of them.
class Gap {
 public:
  Gap(const Track& lane, const Track& opposite, double side) : lane_(&lane), opposite_(&opposite), side_(side) {}

  [[nodiscard]] double length() const { return lane_->length(); }
  /// `share` goes from 0 at the lane's edge to 1 at the opposite one's.
  [[nodiscard]] Vec3 at(double s, double share) const {
    return beside(lane_->path, s, side_ * ((lane_->width / 2) + (share * width_at(s))));
  }
  /// Zero where the lanes are not side by side.
  [[nodiscard]] double width_at(double s) const {
    const Vec3 here = lane_->path.at(s);
    const Vec3 across = opposite_->path.at(opposite_->path.project(here.xy())) - here;
    const Vec2 ahead = lane_->path.direction_at(s);
    const double apart = side_ * cross(ahead, across.xy());
    if (std::abs(across.z) > 0.3 || std::abs(dot(ahead, across.xy())) > apart / 4) return 0;
    return std::max(0.0, apart - ((lane_->width + opposite_->width) / 2));
  }
  /// The ends of a stretch, and the lane's bends between them.
  [[nodiscard]] std::vector<double> stations(Stretch stretch) const {
    std::vector all{stretch.from};
    for (const double s : lane_->path.stations()) {
      if (s > stretch.from + 0.1 && s < stretch.to - 0.1) all.push_back(s);
    }
    all.push_back(stretch.to);
    return all;
  }

 private:
  const Track* lane_;
  const Track* opposite_;
  double side_;
};

void pave(const Gap& gap, Stretch stretch, Streetscape& streets, Meshes& meshes) {
  Mesh asphalt;
  const std::vector<double> stations = gap.stations(stretch);
  for (std::size_t i = 1; i < stations.size(); ++i) {
    const double from = stations[i - 1];
    asphalt.floor(std::array{gap.at(from, 0), gap.at(stations[i], 0), gap.at(stations[i], 1), gap.at(from, 1)});
  }
  streets.roadway.add(asphalt);
  meshes[Material::Asphalt].append(asphalt, {}, {});
}

/// With a round nose at either end.
std::vector<Vec3> outline_of(const Gap& gap, Stretch stretch) {
  constexpr std::array<Vec2, 4> kNose{{{0.59, 0.1}, {0.95, 0.35}, {0.95, 0.65}, {0.59, 0.9}}};
  const double nose = std::min(gap.width_at(stretch.from) / 2, (stretch.to - stretch.from) / 3);
  const std::vector<double> stations = gap.stations({.from = stretch.from + nose, .to = stretch.to - nose});
  std::vector<Vec3> outline;
  outline.reserve(2 * (stations.size() + kNose.size()));
  for (const double s : stations) outline.push_back(gap.at(s, 0));
  for (const auto [out, share] : kNose) outline.push_back(gap.at(stations.back() + (out * nose), share));
  for (const double s : stations | std::views::reverse) outline.push_back(gap.at(s, 1));
  for (const auto [out, share] : kNose) outline.push_back(gap.at(stations.front() - (out * nose), 1 - share));
  return outline;
}

void add_median(const Gap& gap, Stretch stretch, Streetscape& streets, Meshes& meshes) {
  const double width = gap.width_at((stretch.from + stretch.to) / 2);
  if (width < kNarrowestLawn) {
    streets.raise(meshes[Material::Paving], outline_of(gap, stretch));
    return;
  }
  streets.raise(meshes[Material::Lawn].tint(kLawnColour), outline_of(gap, stretch));
  const double spacing = std::clamp(4 * width, 4.0, 12.0);
  const auto count = static_cast<int>((stretch.to - stretch.from) / spacing);
  for (int i = 0; i < count; ++i) {
    const double s = std::lerp(stretch.from, stretch.to, (i + 0.5) / count);
    streets.beds.push_back({.foot = raised(gap.at(s, 0.5), Footing::kPavingHeight), .radius = gap.width_at(s) / 2});
  }
}

void fill(const Gap& gap, Streetscape& streets, Meshes& meshes) {
  const auto is_open = [&](double s) {
    const double width = gap.width_at(s);
    return width > kShoulder && width <= kWidest;
  };
  const auto has_room = [&](double s) {
    const double width = gap.width_at(s);
    if (width < kNarrowest || width > kWidest || s < kSetBack || s > gap.length() - kSetBack) return false;
    const int count = 1 + static_cast<int>(width);
    return std::ranges::none_of(std::views::iota(0, count), [&](int i) {
      const Vec3 point = gap.at(s, (i + 0.5) / count);
      return streets.carriageway.covers(point, kShoulder) || streets.footways.crosses(point, 0.8) ||
             streets.raised.covers(point);
    });
  };
  for (const auto& [stretch, open] : runs_of(gap.length(), 10, is_open)) {
    if (!open) continue;
    pave(gap, stretch, streets, meshes);
    const double start = stretch.from;
    for (const auto& [part, room] : runs_of(stretch.to - start, 1, [&](double s) { return has_room(start + s); })) {
      if (room && part.to - part.from >= kShortest)
        add_median(gap, {.from = start + part.from, .to = start + part.to}, streets, meshes);
    }
  }
}

}  // namespace

void add_medians(const Site& site, Streetscape& streets, Meshes& meshes) {
  for (const LinkId id : site.links.ids()) {
    const Link& link = site.links[id];
    if (!link.opposite || link.opposite.index < id.index) continue;
    const Link& opposite = site.links[link.opposite];
    if (link.lanes.empty() || opposite.lanes.empty()) continue;
    fill(Gap(site.tracks[link.lanes.back()], site.tracks[opposite.lanes.back()], -kerb_side(site)), streets, meshes);
  }
}

}  // namespace crossway::scenery
