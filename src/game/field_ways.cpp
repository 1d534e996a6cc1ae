// What follows from the ways between a field's nodes: routes, and the places at which cars can start.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <queue>
#include <unordered_map>
#include <utility>

#include "game/field.hpp"

namespace crossway::game {
namespace {

constexpr std::size_t kMostNodesTried = 4000;
/// Above one, the search finds a slightly longer route much sooner.
constexpr double kEagerness = 1.3;
constexpr double kComfortableRoom = 5;
constexpr int kNodesToACorner = 2;
constexpr double kSpotRoom = 5;
constexpr double kCameraReach = 10;
constexpr double kSpotLevel = 0.975;  // The height of the ground's normal, at 13°.
constexpr std::size_t kEnoughSpots = 200;

/// A node with room is far enough from the edge to have all of these.
std::array<std::size_t, 8> neighbours_of(std::size_t cell, int columns) {
  const std::size_t east = Field::kNodeSpacing;
  const std::size_t north = east * columns;
  return {cell + east,         cell - east,         cell + north,        cell - north,
          cell + north + east, cell + north - east, cell - north + east, cell - north - east};
}

}  // namespace

std::size_t Field::node_near(Vec2 point) const {
  const auto nearest = [](double metres, int count) {
    const double last = std::floor((count - 1.0) / kNodeSpacing) - 1;
    return kNodeSpacing * static_cast<std::size_t>(std::clamp(std::round(metres / kNodeSpacing), 1.0, last));
  };
  return (nearest(point.y - origin_.y, rows_) * columns_) + nearest(point.x - origin_.x, columns_);
}

std::vector<Vec2> Field::route(Vec2 from, Vec2 to) const {
  struct Visit {
    double cost = kForever;
    std::size_t before = 0;
    bool done = false;
  };
  using Entry = std::pair<double, std::size_t>;
  const std::size_t start = node_near(clear_of(from, 2 * kNodeRoom));
  const std::size_t goal = node_near(clear_of(to, 2 * kNodeRoom));
  const auto left_from = [&](std::size_t node) { return distance(point_of(node), point_of(goal)); };
  std::unordered_map<std::size_t, Visit> visits{{start, {.cost = 0}}};
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  open.emplace(0, start);
  std::size_t nearest = start;
  while (!open.empty() && nearest != goal && visits.size() < kMostNodesTried) {
    const std::size_t node = open.top().second;
    open.pop();
    if (std::exchange(visits[node].done, true)) continue;
    if (left_from(node) < left_from(nearest)) nearest = node;
    for (const std::size_t next : neighbours_of(node, columns_)) {
      if (room_[next] < kNodeRoom) continue;
      const double cramp = std::max(0.0, 1 - (room_[next] / kComfortableRoom));
      const double cost = visits[node].cost + (distance(point_of(node), point_of(next)) * (1 + (2 * cramp)));
      Visit& visit = visits[next];
      if (visit.done || cost >= visit.cost) continue;
      visit = {.cost = cost, .before = node};
      open.emplace(cost + (kEagerness * left_from(next)), next);
    }
  }
  std::vector<Vec2> corners;
  int count = 0;
  for (std::size_t node = nearest; node != start; node = visits[node].before) {
    if (count++ % kNodesToACorner == 0) corners.push_back(point_of(node));
  }
  return corners;
}

std::vector<std::size_t> Field::largest_region() const {
  std::vector<bool> reached(room_.size());
  const auto reach = [&](std::size_t node, std::vector<std::size_t>& region) {
    if (reached[node] || room_[node] < kNodeRoom) return;
    reached[node] = true;
    region.push_back(node);
  };
  std::vector<std::size_t> largest;
  for (int row = 0; row < rows_; row += kNodeSpacing) {
    for (int column = 0; column < columns_; column += kNodeSpacing) {
      std::vector<std::size_t> region;
      reach((row * columns_) + column, region);
      for (std::size_t done = 0; done < region.size();) {
        for (const std::size_t next : neighbours_of(region[done++], columns_)) reach(next, region);
      }
      if (region.size() > largest.size()) largest = std::move(region);
    }
  }
  return largest;
}

/// The cells from which a camera that follows a car could be in a tree's crown.
std::vector<bool> Field::woods_of(const Physical& physical) const {
  std::vector<bool> wooded(room_.size());
  for (const Prop& prop : physical.props) {
    if (prop.kind != PropKind::Tree) continue;
    const double reach = (prop.size.x / 2) + kCameraReach;
    const Vec2 at = prop.position.xy() - origin_;
    for (int row = std::max(0, static_cast<int>(at.y - reach)); row < rows_ && row <= at.y + reach; ++row) {
      for (int column = std::max(0, static_cast<int>(at.x - reach)); column < columns_ && column <= at.x + reach;
           ++column) {
        if (norm({column - at.x, row - at.y}) < reach) wooded[(row * columns_) + column] = true;
      }
    }
  }
  return wooded;
}

void Field::find_spots(const Physical& physical) {
  const std::vector<std::size_t> region = largest_region();
  const std::vector<bool> wooded = woods_of(physical);
  const auto gather = [&](auto suits) {
    spots_.clear();
    for (const std::size_t node : region) {
      if (suits(node)) spots_.push_back(point_of(node));
    }
  };
  gather([&](std::size_t node) {
    return room_[node] >= kSpotRoom && !wooded[node] && physical.terrain.normal_at(point_of(node)).z >= kSpotLevel;
  });
  if (spots_.size() < kEnoughSpots) gather([&](std::size_t node) { return room_[node] >= kSpotRoom / 2; });
  if (spots_.empty()) spots_.push_back(point_of(std::ranges::max_element(room_) - room_.begin()));
  middle_ = std::ranges::fold_left(spots_, Vec2{}, std::plus()) * (1.0 / spots_.size());
}

}  // namespace crossway::game
