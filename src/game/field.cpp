#include "game/field.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <ranges>

#include "site/footprint.hpp"
#include "site/physical.hpp"

namespace crossway::game {
namespace {

constexpr double kLongestSide = 1000;
constexpr int kMargin = 3;
constexpr double kSteepest = 0.93;  // The height of the ground's normal, at 22°.
constexpr double kDry = 0.1;
constexpr double kHeadroom = 2.5;
constexpr float kFar = 1e4F;

bool is_drivable(const Terrain& terrain, Vec2 point) {
  if (!terrain.contains(point) || terrain.normal_at(point).z < kSteepest) return false;
  return !terrain.water_level || terrain.height_at(point) > *terrain.water_level + kDry;
}

/// The south-west corner of the part that is mapped. Of a large terrain, that is the part with the most to drive on.
Vec2 corner_of(const Terrain& terrain, Vec2 size) {
  constexpr int kTries = 16;
  constexpr int kProbes = 12;
  const Vec2 spare = terrain.far_corner() - terrain.origin - size;
  Vec2 best = terrain.origin;
  double most = -kForever;
  for (int i = 0; i < (kTries + 1) * (kTries + 1); ++i) {
    const auto [north, east] = std::div(i, kTries + 1);
    const Vec2 corner = terrain.origin + Vec2{spare.x * east / kTries, spare.y * north / kTries};
    double worth = -0.01 * norm({east - (kTries / 2.0), north - (kTries / 2.0)});
    for (int k = 0; k < kProbes * kProbes; ++k) {
      const auto [row, column] = std::div(k, kProbes);
      if (is_drivable(terrain, corner + Vec2{size.x * (column + 0.5) / kProbes, size.y * (row + 0.5) / kProbes}))
        ++worth;
    }
    if (worth > most) best = corner;
    most = std::max(most, worth);
  }
  return best;
}

std::vector<Box> fixtures_of(const Site& site) {
  const Physical& physical = *site.physical;
  std::vector<Box> boxes;
  for (const Prop& prop : physical.props) {
    const bool overhead = prop.position.z > physical.terrain.height_at(prop.position.xy()) + kHeadroom;
    if (!prop.is_loose() && !overhead) boxes.push_back(footprint_of(prop));
  }
  for (const Obstacle& obstacle : site.obstacles) boxes.push_back(obstacle.box);
  for (const Building& building : site.buildings) {
    for (std::size_t i = 0; i < building.outline.size(); ++i) {
      const Vec2 from = building.outline[i].xy();
      const Vec2 to = building.outline[(i + 1) % building.outline.size()].xy();
      boxes.push_back({.centre = (from + to) * 0.5, .axis = unit(to - from), .half_length = distance(from, to) / 2});
    }
  }
  return boxes;
}

}  // namespace

Field::Field(const Site& site) {
  const Terrain& terrain = site.physical->terrain;
  const Vec2 whole = terrain.far_corner() - terrain.origin;
  const Vec2 size{std::min(whole.x, kLongestSide), std::min(whole.y, kLongestSide)};
  origin_ = (size == whole ? terrain.origin : corner_of(terrain, size)) - Vec2{kMargin, kMargin};
  columns_ = static_cast<int>(size.x) + (2 * kMargin) + 1;
  rows_ = static_cast<int>(size.y) + (2 * kMargin) + 1;
  mark_ground(terrain);
  for (const Box& box : fixtures_of(site)) mark(box);

  std::vector<float> depth(room_.size());
  std::ranges::transform(room_, depth.begin(), [](float room) { return room > 0 ? 0 : kFar; });
  spread(depth);
  spread(room_);
  for (std::size_t i = 0; i < room_.size(); ++i) room_[i] -= std::max(0.0F, depth[i] - 1);
  find_spots(*site.physical);
}

Vec2 Field::point_of(std::size_t cell) const {
  const auto [row, column] = std::div(static_cast<int>(cell), columns_);
  return origin_ + Vec2{static_cast<double>(column), static_cast<double>(row)};
}

void Field::mark_ground(const Terrain& terrain) {
  room_.assign(static_cast<std::size_t>(columns_) * rows_, 0);
  for (int row = kMargin; row < rows_ - kMargin; ++row) {
    for (int column = kMargin; column < columns_ - kMargin; ++column) {
      const std::size_t cell = (row * columns_) + column;
      if (is_drivable(terrain, point_of(cell))) room_[cell] = kFar;
    }
  }
}

// The cells round a box get their exact distance, so that a fence or a trunk is no thicker than it is.
void Field::mark(const Box& box) {
  const Vec2 reach{box.reach({1, 0}) + 2, box.reach({0, 1}) + 2};
  const Vec2 low = box.centre - reach - origin_;
  const Vec2 high = box.centre + reach - origin_;
  for (int row = std::max(0, static_cast<int>(low.y)); row < rows_ && row <= high.y; ++row) {
    for (int column = std::max(0, static_cast<int>(low.x)); column < columns_ && column <= high.x; ++column) {
      const std::size_t cell = (row * columns_) + column;
      const Vec2 offset = point_of(cell) - box.centre;
      const double outside = norm({std::max(0.0, std::abs(dot(offset, box.axis)) - box.half_length),
                                   std::max(0.0, std::abs(cross(offset, box.axis)) - box.half_width)});
      room_[cell] = std::min(room_[cell], static_cast<float>(outside));
    }
  }
}

/// Leaves no cell further from anything than a neighbour is, plus the step to it.
void Field::spread(std::vector<float>& metres) const {
  constexpr float kDiagonal = std::numbers::sqrt2_v<float>;
  const int count = columns_ * rows_;
  const auto relax = [&](int cell, int way) {
    const int beyond = cell + (way * columns_);
    metres[cell] = std::min({metres[cell], metres[cell + way] + 1, metres[beyond] + 1, metres[beyond - 1] + kDiagonal,
                             metres[beyond + 1] + kDiagonal});
  };
  for (int cell = columns_ + 1; cell < count; ++cell) relax(cell, -1);
  for (int cell = count - columns_ - 2; cell >= 0; --cell) relax(cell, 1);
}

double Field::room_at(Vec2 point) const {
  const Vec2 offset = point - origin_;
  const Vec2 at{std::clamp(offset.x, 0.0, columns_ - 1.001), std::clamp(offset.y, 0.0, rows_ - 1.001)};
  const int column = static_cast<int>(at.x);
  const int row = static_cast<int>(at.y);
  const auto along = [&](int north) {
    const std::size_t cell = (north * columns_) + column;
    return room_[cell] + ((room_[cell + 1] - room_[cell]) * (at.x - column));
  };
  const double south = along(row);
  return south + ((along(row + 1) - south) * (at.y - row));
}

bool Field::is_open(Vec2 from, Vec2 to, double room) const {
  constexpr double kLeastRoom = 0.7;  // Any less, and a fence could lie between two probes.
  const double wanted = std::max(kLeastRoom, std::min({room, room_at(from) - 0.1, room_at(to) - 0.1}));
  const double length = distance(from, to);
  const Vec2 way = unit(to - from);
  for (double along = 0; along < length;) {
    const double spare = room_at(from + (way * along)) - wanted;
    if (spare < 0) return false;
    along += std::max(0.5, spare);
  }
  return true;
}

Vec2 Field::clear_of(Vec2 point, double room) const {
  constexpr int kMostMoves = 12;
  for (int i = 0; i < kMostMoves; ++i) {
    const double lack = room - room_at(point);
    if (lack <= 0) break;
    const auto rise = [&](Vec2 way) { return room_at(point + way) - room_at(point - way); };
    point = point + (unit({rise({0.5, 0}), rise({0, 0.5})}) * std::max(0.5, lack / 2));
  }
  return point;
}

}  // namespace crossway::game
