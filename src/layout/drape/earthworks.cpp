#include "layout/drape/earthworks.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "layout/ground/samples.hpp"
#include "layout/walks/geometry.hpp"

namespace crossway::layout::drape {
namespace {

using ground::Sample;

/// A bank is this much steeper than the land was. On level land that is just too gentle to turn to rock.
constexpr double kBankSlope = 0.45;
/// The ground lies this far under paving, as a lawn does.
constexpr float kBedDepth = 0.06F;
/// A map's terrain is coarser and steeper, and would show through.
constexpr float kMapBedDepth = 0.14F;
constexpr double kClearance = 5.2;
constexpr double kShallowestValley = 4;

/// Between the heights of the corners, by nearness.
double height_within(std::span<const Vec3> outline, Vec2 point) {
  double rise = 0;
  double weights = 0;
  for (const Vec3 corner : outline) {
    const double weight = 1 / (dot(corner.xy() - point, corner.xy() - point) + 1e-6);
    rise += weight * (corner.z - outline.front().z);
    weights += weight;
  }
  return outline.front().z + (rise / weights);
}

}  // namespace

Earthworks::Earthworks(Terrain& terrain, bool from_map)
    : terrain_(&terrain),
      verge_(norm(terrain.spacing)),
      claims_(terrain.heights.size()),
      lowest_(from_map ? claims_.size() : 0, -HUGE_VALF),
      highest_(lowest_.size(), HUGE_VALF),
      kept_low_(lowest_.size()) {}

void Earthworks::keep_low(Vec2 from, Vec2 to, double width) {
  ground::for_samples_near(*terrain_, std::array{from, to}, (width / 2) + verge_,
                           [&](const Sample& sample, double) { kept_low_[sample.index] = true; });
}

/// `foot` is where the land would be if it were level under the road.
bool Earthworks::is_banked(std::size_t sample, double foot) const {
  if (stage_ != Stage::Roads || kept_low_.empty() || kept_low_[sample]) return false;
  return terrain_->heights[sample] > std::max(foot - kShallowestValley, terrain_->water_level.value_or(-kForever));
}

void Earthworks::offer(std::size_t sample, double height, double own, double gap) {
  Claim& claim = claims_[sample];
  if (gap > verge_ || claim.stage < stage_) return;
  if (stage_ == Stage::Roads && !lowest_.empty()) {
    const auto land = static_cast<float>(height - std::clamp(own, -kClearance, kClearance));
    if (own < kTunnelFrom) lowest_[sample] = std::max(lowest_[sample], land);
    if (own > kBridgeFrom) highest_[sample] = std::min(highest_[sample], land);
  }
  if (own < kTunnelFrom) return;
  if (own > kBridgeFrom && terrain_->heights[sample] < height && !is_banked(sample, height - own)) return;
  const bool wins = stage_ == Stage::Roads ? height < claim.height : gap < claim.gap;
  if (claim.stage == stage_ && !wins) return;
  claim = {.stage = stage_, .height = static_cast<float>(height), .gap = static_cast<float>(gap)};
}

/// A leg has the ground square beside it, and the wedge outside the bend at its end. Round ends would reach up the
/// slope, and dig under the next leg.
void Earthworks::add_leg(const Laid& line, std::size_t end, double half_width) {
  const Vec3 from = line.points[end - 1];
  const Vec3 to = line.points[end];
  const Vec2 along = (to - from).xy();
  const Vec2 onward = end + 1 < line.points.size() ? (line.points[end + 1] - to).xy() : Vec2{};
  ground::for_samples_along(*terrain_, from.xy(), to.xy(), half_width + verge_, [&](const Sample& sample) {
    if (end > 1 && dot(sample.place - from.xy(), along) < 0) return;
    if (dot(sample.place - to.xy(), along) > 0 && dot(sample.place - to.xy(), onward) > 0) return;
    const double share = ground::share_along(sample.place, from.xy(), to.xy());
    const Vec3 foot = mix(from, to, share);
    double gap = distance(foot.xy(), sample.place) - half_width;
    const bool is_beyond = (end == 1 && share == 0) || (end + 1 == line.points.size() && share == 1);
    // The level ground round a line's end must not dig under a lane that climbs on, and gives way to a narrower path.
    if (is_beyond && stage_ == Stage::Roads && std::abs(dot(sample.place - foot.xy(), unit(along))) > verge_) return;
    if (is_beyond && gap < verge_) gap = std::min(verge_, gap + (verge_ / 2));
    offer(sample.index, foot.z, std::lerp(line.own[end - 1], line.own[end], share), gap);
  });
}

void Earthworks::add_strip(const Laid& line, double width) {
  for (std::size_t end = 1; end < line.points.size(); ++end) add_leg(line, end, width / 2);
}

void Earthworks::add_area(const Laid& outline) {
  if (outline.points.size() < 3) return;
  ground::Extent extent;
  for (const Vec3 corner : outline.points) extent.hold(corner.xy(), verge_);
  ground::for_samples_in(*terrain_, ground::Window(*terrain_, extent), [&](const Sample& sample) {
    if (claims_[sample.index].stage < stage_) return;
    if (walks::is_inside(sample.place, outline.points)) {
      offer(sample.index, height_within(outline.points, sample.place), outline.own.front(), 0);
      return;
    }
    const Vec3 edge = walks::nearest_on_outline(sample.place, outline.points);
    offer(sample.index, edge.z, outline.own.front(), distance(edge.xy(), sample.place));
  });
}

void Earthworks::add_landing(Vec2 centre, double radius) {
  const std::array point{centre};
  const double reach = radius + (verge_ / 2);
  bool is_free = true;
  ground::for_samples_near(*terrain_, point, reach + verge_, [&](const Sample& sample, double) {
    is_free = is_free && claims_[sample.index].stage == Stage::Done;
  });
  if (!is_free) return;
  const double height = terrain_->height_at(centre);
  ground::for_samples_near(*terrain_, point, reach,
                           [&](const Sample& sample, double) { offer(sample.index, height, 0, 0); });
}

/// Lets depths of cut or fill die away from the beds: a chamfer distance, in one sweep each way.
void Earthworks::spread(std::vector<float>& depths) const {
  if (std::ranges::max(depths) == 0) return;
  const auto columns = static_cast<std::ptrdiff_t>(terrain_->columns);
  const auto rows = static_cast<std::ptrdiff_t>(terrain_->rows);
  const auto east = static_cast<float>(kBankSlope * terrain_->spacing.x);
  const auto north = static_cast<float>(kBankSlope * terrain_->spacing.y);
  const float diagonal = std::hypot(east, north);
  for (const bool forwards : {true, false}) {
    const auto index = [&](std::ptrdiff_t column, std::ptrdiff_t row) {
      const std::ptrdiff_t i = (row * columns) + column;
      return static_cast<std::size_t>(forwards ? i : (rows * columns) - 1 - i);
    };
    const auto depth = [&](std::ptrdiff_t column, std::ptrdiff_t row) {
      return column < 0 || column >= columns || row < 0 ? 0 : depths[index(column, row)];
    };
    for (std::ptrdiff_t row = 0; row < rows; ++row) {
      for (std::ptrdiff_t column = 0; column < columns; ++column) {
        if (claims_[index(column, row)].stage != Stage::Done) continue;
        depths[index(column, row)] =
            std::max({depth(column, row), depth(column - 1, row) - east, depth(column, row - 1) - north,
                      std::max(depth(column - 1, row - 1), depth(column + 1, row - 1)) - diagonal});
      }
    }
  }
}

void Earthworks::keep_clear() {
  for (std::size_t i = 0; i < lowest_.size(); ++i) {
    float& height = terrain_->heights[i];
    const Stage stage = claims_[i].stage;
    if (stage != Stage::Roads && stage != Stage::Paths) height = std::max(height, lowest_[i]);
    if (stage != Stage::Roads) height = std::min(height, highest_[i]);
  }
}

void Earthworks::finish_stage() {
  std::vector<float>& heights = terrain_->heights;
  std::vector<float> cuts(heights.size());
  std::vector<float> fills(heights.size());
  for (std::size_t i = 0; i < heights.size(); ++i) {
    if (claims_[i].stage != stage_) continue;
    cuts[i] = std::max(0.0F, heights[i] - claims_[i].height);
    fills[i] = std::max(0.0F, claims_[i].height - heights[i]);
  }
  spread(cuts);
  spread(fills);
  // A landing only shapes the ground that the paths then take.
  for (Claim& claim : claims_) {
    if (claim.stage == Stage::Landings) claim = {};
  }
  for (std::size_t i = 0; i < heights.size(); ++i) heights[i] += fills[i] - cuts[i];
  keep_clear();
  stage_ = static_cast<Stage>(std::to_underlying(stage_) + 1);
  if (stage_ != Stage::Done) return;
  // Only now, so that paths have met the roads at their own level.
  for (std::size_t i = 0; i < heights.size(); ++i) {
    if (claims_[i].stage == Stage::Roads || claims_[i].stage == Stage::Paths)
      heights[i] -= lowest_.empty() ? kBedDepth : kMapBedDepth;
  }
}

}  // namespace crossway::layout::drape
