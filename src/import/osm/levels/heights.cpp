#include "import/osm/levels/heights.hpp"

#include <algorithm>
#include <deque>
#include <numeric>
#include <queue>
#include <unordered_map>
#include <utility>

namespace crossway::osm {
namespace {

constexpr double kSlight = 1e-6;
/// Each round steepens one way between the two places, and there may be several.
constexpr int kMostSteepenings = 8;

}  // namespace

void Heights::add(const Limit& limit) {
  out_[limit.from].push_back(limits_.size());
  in_[limit.to].push_back(limits_.size());
  limits_.push_back(limit);
}

void Heights::join(std::size_t a, std::size_t b, double usual, double utmost) {
  add({.from = a, .to = b, .gain = -usual});
  add({.from = b, .to = a, .gain = -usual});
  utmost_.insert(utmost_.end(), 2, utmost);
}

/// Raises the witness to suit the limit, unless that would have to raise the limit's own foot. Dijkstra's search.
Heights::Conflict Heights::make_room(const Limit& limit) {
  struct Lift {
    double amount = 0;
    std::size_t by = 0;
  };
  const double lack = witness_[limit.from] + limit.gain - witness_[limit.to];
  if (lack <= 0) return {};
  std::unordered_map<std::size_t, Lift> lifts{{limit.to, {.amount = lack}}};
  std::priority_queue<std::pair<double, std::size_t>> open;
  open.emplace(lack, limit.to);
  while (!open.empty()) {
    const auto [amount, place] = open.top();
    open.pop();
    if (amount < lifts[place].amount) continue;
    if (place == limit.from) {
      Conflict conflict{.excess = amount};
      for (std::size_t at = place; at != limit.to; at = limits_[lifts[at].by].from) {
        conflict.chain.push_back(lifts[at].by);
      }
      return conflict;
    }
    for (const std::size_t index : out_[place]) {
      const Limit& next = limits_[index];
      const double needed = amount + std::min(0.0, witness_[place] + next.gain - witness_[next.to]);
      if (needed <= 0 || needed <= lifts[next.to].amount) continue;
      lifts[next.to] = {.amount = needed, .by = index};
      open.emplace(needed, next.to);
    }
  }
  for (const auto& [place, lift] : lifts) witness_[place] += lift.amount;
  return {};
}

bool Heights::offer(const Limit& limit, double spare) {
  Limit tried = limit;
  tried.gain += spare;
  if (make_room(tried).excess > 0) return false;
  add(limit);
  return true;
}

bool Heights::steepen(const Conflict& conflict) {
  const auto room_in = [&](std::size_t i) { return i < utmost_.size() ? utmost_[i] + limits_[i].gain : 0.0; };
  double room = 0;
  for (const std::size_t i : conflict.chain) room += room_in(i);
  const double wanted = conflict.excess + 1e-3;
  if (room < wanted) return false;
  for (const std::size_t i : conflict.chain) {
    if (i < utmost_.size()) limits_[i ^ 1U].gain = limits_[i].gain -= room_in(i) * wanted / room;
  }
  return true;
}

bool Heights::insist(const Limit& limit) {
  std::vector<std::pair<std::size_t, double>> before;
  for (int round = 0; round < kMostSteepenings; ++round) {
    const Conflict conflict = make_room(limit);
    if (conflict.excess == 0) {
      add(limit);
      return true;
    }
    for (const std::size_t i : conflict.chain) {
      if (i < utmost_.size()) before.emplace_back(i, limits_[i].gain);
    }
    if (!steepen(conflict)) break;
  }
  for (; !before.empty(); before.pop_back()) {
    const auto [i, gain] = before.back();
    limits_[i ^ 1U].gain = limits_[i].gain = gain;
  }
  return false;
}

void Heights::push(std::vector<double>& heights, Kind up_to, bool upwards) const {
  std::deque<std::size_t> open(heights.size());
  std::ranges::iota(open, 0UZ);
  std::vector<bool> is_open(heights.size(), true);
  for (; !open.empty(); open.pop_front()) {
    const std::size_t place = open.front();
    is_open[place] = false;
    for (const std::size_t index : upwards ? out_[place] : in_[place]) {
      const Limit& limit = limits_[index];
      const double lack = heights[limit.from] + limit.gain - heights[limit.to];
      if (limit.kind > up_to || lack < kSlight) continue;
      const std::size_t other = upwards ? limit.to : limit.from;
      heights[other] += upwards ? lack : -lack;
      if (!is_open[other]) open.push_back(other);
      is_open[other] = true;
    }
  }
}

std::vector<double> Heights::raised(std::vector<double> heights, Kind up_to) const {
  push(heights, up_to, true);
  return heights;
}

std::vector<double> Heights::lowered(std::vector<double> heights, Kind up_to) const {
  push(heights, up_to, false);
  return heights;
}

}  // namespace crossway::osm
