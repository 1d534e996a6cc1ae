// The highest heights that keep to the limits and are nowhere above the ground need only cuttings, and the lowest that
// are nowhere below it need only embankments. Each is a search for shortest paths. Their mean keeps to the limits too,
// and no other choice has a smaller greatest distance from the ground.

#include "layout/drape/levelling.hpp"

#include <algorithm>
#include <functional>
#include <queue>
#include <ranges>
#include <utility>

namespace crossway::layout::drape {
namespace {

// Over-relaxation, which settles a span of a few hundred nodes.
constexpr int kSpanSweeps = 400;
constexpr double kOvershoot = 1.95;
constexpr int kSmoothingSweeps = 10;
/// Elevation data takes roofs and trees for the ground, so where it is too steep it is mostly too high.
constexpr double kMostFill = 5;

std::vector<double> negated(std::vector<double> values) {
  for (double& value : values) value = -value;
  return values;
}

}  // namespace

std::size_t Levelling::add(double ground, Rest rest, double least) {
  nodes_.push_back({.ground = ground, .rest = rest, .least = least});
  return nodes_.size() - 1;
}

void Levelling::join(std::size_t from, const Edge& edge) {
  if (from == edge.to) return;
  nodes_[from].edges.push_back(edge);
  nodes_[edge.to].edges.push_back({.to = from, .rise = edge.fall, .fall = edge.rise, .weight = edge.weight});
}

double Levelling::mean_round(std::size_t node, const std::vector<double>& heights) const {
  double pull = 0;
  double weight = 0;
  for (const Edge& edge : nodes_[node].edges) {
    pull += edge.weight * (heights[edge.to] - heights[node]);
    weight += edge.weight;
  }
  return heights[node] + (weight > 0 ? pull / weight : 0);
}

std::vector<double> Levelling::wishes(std::vector<double> heights) const {
  std::vector<std::size_t> spanning;
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    // One that ends in the air, or underground, is held at that end.
    const auto ways = std::ranges::count_if(nodes_[i].edges, [](const Edge& edge) { return edge.weight > 0; });
    if (nodes_[i].rest != Rest::On && ways > 1) spanning.push_back(i);
  }
  for (int sweep = 0; sweep < kSpanSweeps; ++sweep) {
    for (const std::size_t i : spanning) {
      const double next = heights[i] + (kOvershoot * (mean_round(i, heights) - heights[i]));
      heights[i] = nodes_[i].rest == Rest::Over ? std::max(next, nodes_[i].ground) : std::min(next, nodes_[i].ground);
    }
  }
  return heights;
}

std::vector<double> Levelling::pressed_down(std::vector<double> heights, double Edge::* limit) const {
  using Entry = std::pair<double, std::size_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  for (std::size_t i = 0; i < heights.size(); ++i) open.emplace(heights[i], i);
  while (!open.empty()) {
    const auto [height, node] = open.top();
    open.pop();
    if (height > heights[node]) continue;
    for (const Edge& edge : nodes_[node].edges) {
      if (heights[edge.to] <= height + edge.*limit) continue;
      heights[edge.to] = height + edge.*limit;
      open.emplace(heights[edge.to], edge.to);
    }
  }
  return heights;
}

/// Rounds crests and dips. Each node moves only as far as all its edges allow.
void Levelling::smooth(std::vector<double>& heights) const {
  for (int sweep = 0; sweep < kSmoothingSweeps; ++sweep) {
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      double next = std::max(nodes_[i].least, (heights[i] + mean_round(i, heights)) / 2);
      for (const Edge& edge : nodes_[i].edges) {
        next = std::min(std::max(next, heights[edge.to] - edge.rise), heights[edge.to] + edge.fall);
      }
      heights[i] = next;
    }
  }
}

std::vector<double> Levelling::pressed_up(std::vector<double> heights) const {
  return negated(pressed_down(negated(std::move(heights)), &Edge::fall));
}

std::vector<double> Levelling::nearest_to(const std::vector<double>& wished) const {
  std::vector<double> heights = pressed_down(wished, &Edge::rise);
  const std::vector<double> filled = pressed_up(wished);
  for (std::size_t i = 0; i < heights.size(); ++i) heights[i] = (heights[i] + filled[i]) / 2;
  smooth(heights);
  return heights;
}

std::vector<double> Levelling::solve() const {
  return nearest_to(wishes(nodes_ | std::views::transform(&Node::ground) | std::ranges::to<std::vector>()));
}

std::vector<double> Levelling::solve_ground_first() const {
  std::vector<double> heights = nodes_ | std::views::transform(&Node::ground) | std::ranges::to<std::vector>();
  const auto with_spans_at = [&](double height) {
    std::vector<double> held = heights;
    for (std::size_t i = 0; i < held.size(); ++i) {
      if (nodes_[i].rest != Rest::On) held[i] = height;
    }
    return held;
  };
  const std::vector<double> dry =
      pressed_up(nodes_ | std::views::transform(&Node::least) | std::ranges::to<std::vector>());
  const std::vector<double> cut = pressed_down(with_spans_at(kForever), &Edge::rise);
  const std::vector<double> filled = pressed_up(with_spans_at(-kForever));
  for (std::size_t i = 0; i < heights.size(); ++i) {
    if (nodes_[i].rest == Rest::On)
      heights[i] = std::max(dry[i], std::min((cut[i] + filled[i]) / 2, cut[i] + kMostFill));
  }
  const std::vector<double> highest = pressed_down(with_spans_at(kForever), &Edge::rise);
  const std::vector<double> lowest = pressed_up(with_spans_at(-kForever));
  heights = wishes(std::move(heights));
  for (std::size_t i = 0; i < heights.size(); ++i) {
    heights[i] = std::min(std::max({heights[i], lowest[i], dry[i]}), highest[i]);
  }
  return nearest_to(heights);
}

}  // namespace crossway::layout::drape
