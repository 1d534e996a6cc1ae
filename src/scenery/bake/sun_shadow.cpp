// Each texel is a sunbeam, named by where it would meet a level plane, and holds the height at which it is stopped. So
// one map serves the ground, walls, decks and whatever moves. One ray goes down each beam; those on the edge of a
// shadow then get a bundle, which measures how much of the beam passes.

#include <algorithm>
#include <array>
#include <cmath>

#include "scenery/bake/bake.hpp"
#include "scenery/bake/solids.hpp"

namespace crossway::scenery {
namespace {

constexpr std::size_t kBundle = 16;
constexpr double kBundleRadius = 0.8;  ///< In texels. Bundles overlap, which softens edges.
constexpr double kGoldenAngle = 2.399963229728653;
constexpr double kLongestShadow = 400;

class Beams {
 public:
  Beams(const Occluders& occluders, const LightMap& map, const Level& level)
      : occluders_(&occluders),
        map_(&map),
        level_(level),
        side_(map.side),
        down_(map.towards * (-1 / map.towards.z)),
        least_step_(0.05 + (0.3 * level.size / map.side)),
        heights_(static_cast<std::size_t>(side_) * side_),
        is_bundled_(heights_.size()) {
    for (std::size_t i = 0; i < kBundle; ++i) {
      const double radius = kBundleRadius * std::sqrt((i + 0.5) / kBundle) * level.size / side_;
      spread_[i] = Vec2{std::cos(kGoldenAngle * i), std::sin(kGoldenAngle * i)} * radius;
    }
  }

  void trace_row(int row, std::span<Texel> texels) {
    std::vector<Ray> rays(side_);
    std::vector<Hit> hits(side_);
    for (int column = 0; column < side_; ++column) rays[column] = ray_through(map_->place_of(level_, column, row));
    occluders_->cast(rays, hits);
    for (int column = 0; column < side_; ++column) {
      const int i = (row * side_) + column;
      heights_[i] = static_cast<float>(occluders_->top() - hits[column].distance);
      texels[i] = map_->pack(heights_[i], 1, 0);
    }
  }

  /// Follows each edge that it meets, so that a pole thinner than a texel has a whole shadow.
  void soften_row(int row, std::span<Texel> texels) {
    std::vector<int> due;
    const auto add = [&](int i) {
      if (is_inner(i) && !is_bundled_[i]) {
        is_bundled_[i] = true;
        due.push_back(i);
      }
    };
    for (int i = row * side_; i < (row + 1) * side_; ++i) {
      if (is_inner(i) && (bends(i, 1) || bends(i, side_))) add(i);
    }
    while (!due.empty()) {
      const int i = due.back();
      due.pop_back();
      texels[i] = bundle(map_->place_of(level_, i % side_, i / side_));
      if (texels[i].span < kSpanOfThing) continue;
      for (const int step : {-1, 1, -side_, side_}) add(i + step);
    }
  }

 private:
  /// A step of this code is no mere slope.
  static constexpr int kSpanOfThing = 16;

  [[nodiscard]] Ray ray_through(Vec2 place) const {
    const double top = occluders_->top();
    return {at_height(place, map_->plane) - (down_ * (top - map_->plane)), down_, top - occluders_->bottom()};
  }

  [[nodiscard]] bool is_inner(int i) const {
    return i >= side_ && i < side_ * (side_ - 1) && i % side_ != 0 && i % side_ != side_ - 1;
  }

  [[nodiscard]] bool bends(int i, int step) const {
    return std::abs(heights_[i - step] + heights_[i + step] - (2 * heights_[i])) > least_step_;
  }

  /// Parts the rays in two, at the largest step in their heights.
  [[nodiscard]] Texel bundle(Vec2 place) const {
    std::array<Ray, kBundle> rays;
    std::array<Hit, kBundle> hits;
    std::array<double, kBundle> heights{};
    std::ranges::transform(spread_, rays.begin(), [&](Vec2 shift) { return ray_through(place + shift); });
    occluders_->cast(rays, hits);
    std::ranges::transform(hits, heights.begin(), [&](const Hit& hit) { return occluders_->top() - hit.distance; });
    std::ranges::sort(heights);
    std::size_t upper = 0;
    // On a mere slope, no step stands out from the rest.
    double largest = std::max(least_step_, (heights.back() - heights.front()) / 4);
    for (std::size_t i = 1; i < kBundle; ++i) {
      if (heights[i] - heights[i - 1] <= largest) continue;
      largest = heights[i] - heights[i - 1];
      upper = i;
    }
    return map_->pack(heights[upper], 1 - (static_cast<double>(upper) / kBundle), heights[upper] - heights[0]);
  }

  const Occluders* occluders_;
  const LightMap* map_;
  Level level_;
  int side_;
  Vec3 down_;  ///< Along the light, by one metre of height.
  double least_step_;
  std::array<Vec2, kBundle> spread_;
  std::vector<float> heights_;
  std::vector<bool> is_bundled_;
};

/// They cover the beams that pass through the site, which is more than the site itself.
std::vector<Level> levels_for(const Scenery& scenery, Vec3 towards) {
  const Bounds bounds = shaded_bounds(scenery);
  Vec2 low = bounds.low.xy();
  Vec2 high = bounds.high.xy();
  for (const double height : {bounds.low.z, bounds.high.z}) {
    Vec2 shift = towards.xy() * ((scenery.focus.z - height) / towards.z);
    shift = unit(shift) * std::min(norm(shift), kLongestShadow);
    low = {std::min(low.x, bounds.low.x + shift.x), std::min(low.y, bounds.low.y + shift.y)};
    high = {std::max(high.x, bounds.high.x + shift.x), std::max(high.y, bounds.high.y + shift.y)};
  }
  return plan_levels(scenery.focus.xy(), low, high);
}

}  // namespace

std::optional<LightMap> bake_sun(const Scenery& scenery, const Occluders& occluders, Vec3 towards,
                                 const Progress& progress, int side) {
  LightMap map{.side = side, .plane = scenery.focus.z, .towards = towards, .levels = levels_for(scenery, towards)};
  map.span_heights(occluders.bottom(), occluders.top());
  const std::size_t area = static_cast<std::size_t>(side) * side;
  map.texels.resize(area * map.levels.size());
  double rows_done = 0;
  for (std::size_t i = 0; i < map.levels.size(); ++i) {
    Beams beams(occluders, map, map.levels[i]);
    for (const auto pass : {&Beams::trace_row, &Beams::soften_row}) {
      for (int row = 0; row < side; ++row) {
        if (!progress(rows_done++ / (2.0 * side * map.levels.size()))) return std::nullopt;
        (beams.*pass)(row, std::span(map.texels).subspan(i * area, area));
      }
    }
  }
  return map;
}

}  // namespace crossway::scenery
