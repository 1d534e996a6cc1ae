#include "study/optimize/timing.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "edit/value.hpp"
#include "layout/signals/splits.hpp"

namespace crossway::study {
namespace {

using layout::Claim;
using Kind = Move::Kind;

constexpr double kSlack = 1e-6;

/// A claim's `flow_ratio` is here the green that it has now.
double length_of(const Claim& claim) { return claim.lost + claim.flow_ratio; }

/// By ring, the slots on one side.
std::map<int, std::vector<std::size_t>> rings_on(const Phasing& phasing, int side) {
  std::map<int, std::vector<std::size_t>> rings;
  for (std::size_t i = 0; i < phasing.slots.size(); ++i) {
    if (phasing.slots[i].side == side) rings[phasing.slots[i].ring].push_back(i);
  }
  return rings;
}

int side_count(const Phasing& phasing) { return std::ranges::max_element(phasing.slots, {}, &Slot::side)->side + 1; }

Claim claim_of(const Slot& slot, double green) {
  return {.lost = slot.lost, .least = slot.lost + slot.least, .flow_ratio = green, .stretches = slot.is_adjustable};
}

/// Each is as long as its longest ring.
std::vector<Claim> sides_of(const Phasing& phasing, const Timing& timing) {
  std::vector<Claim> sides;
  for (int index = 0; index < side_count(phasing); ++index) {
    Claim& side = sides.emplace_back();
    double length = 0;
    for (const auto& [ring, slots] : rings_on(phasing, index)) {
      Claim sum;
      for (const std::size_t i : slots) {
        sum.lost += phasing.slots[i].lost;
        sum.least += phasing.slots[i].lost + phasing.slots[i].least;
        sum.flow_ratio += timing.greens[i];
        side.stretches = side.stretches || phasing.slots[i].is_adjustable;
      }
      side.lost = std::max(side.lost, sum.lost);
      side.least = std::max(side.least, sum.least);
      length = std::max(length, length_of(sum));
    }
    side.flow_ratio = length - side.lost;
  }
  return sides;
}

/// The lengths of things that run in turn, with their greens in proportion.
std::optional<std::vector<double>> shared_out(std::vector<Claim> claims, double total) {
  for (int side = 0; Claim& claim : claims) claim.side = side++;
  return layout::share_cycle(claims, total);
}

/// Changes nothing if the sides cannot fill the cycle.
void fill(const Phasing& phasing, Timing& timing, const std::vector<Claim>& sides, double cycle) {
  const auto lengths = shared_out(sides, cycle);
  for (int side = 0; lengths && side < side_count(phasing); ++side) {
    for (const auto& [ring, slots] : rings_on(phasing, side)) {
      std::vector<Claim> claims(slots.size());
      std::ranges::transform(slots, claims.begin(),
                             [&](std::size_t i) { return claim_of(phasing.slots[i], timing.greens[i]); });
      const auto splits = shared_out(claims, (*lengths)[side]);
      for (std::size_t i = 0; splits && i < slots.size(); ++i) {
        timing.greens[slots[i]] = edit::rounded((*splits)[i] - claims[i].lost);
      }
    }
  }
}

/// Gives a side more or less, and has the cycle follow as far as `cycles` allow.
void resize_side(const Phasing& phasing, Timing& timing, const Move& move, Span cycles) {
  std::vector<Claim> sides = sides_of(phasing, timing);
  Claim& side = sides.at(move.part);
  const double cycle = cycle_of(phasing, timing);
  const double least_of_others = least_cycle(phasing) - side.least;
  const double wanted = std::max(side.least, std::min(length_of(side) + move.seconds, cycles.to - least_of_others));
  const double growth = wanted - length_of(side);
  if (std::abs(growth) < kSlack) return;
  side = {.least = wanted};
  fill(phasing, timing, sides, std::clamp(cycle + growth, cycles.from, cycles.to));
}

bool is_pair(const Phasing& phasing, std::size_t first) {
  if (first + 1 >= phasing.slots.size()) return false;
  const Slot& a = phasing.slots[first];
  const Slot& b = phasing.slots[first + 1];
  return a.is_adjustable && b.is_adjustable && a.ring == b.ring && a.side == b.side;
}

void shift_pair(const Phasing& phasing, Timing& timing, const Move& move) {
  double& taker = timing.greens.at(move.part);
  double& giver = timing.greens.at(move.part + 1);
  const double seconds = std::max(phasing.slots[move.part].least - taker,
                                  std::min(move.seconds, giver - phasing.slots[move.part + 1].least));
  taker = edit::rounded(taker + seconds);
  giver = edit::rounded(giver - seconds);
}

/// Into the first cycle.
void shift_offset(const Phasing& phasing, Timing& timing, double seconds) {
  if (!phasing.has_offset) return;
  const double cycle = cycle_of(phasing, timing);
  const double offset = timing.offset + seconds;
  timing.offset = edit::rounded(offset - (cycle * std::floor((offset + kSlack) / cycle)), 1);
}

}  // namespace

double cycle_of(const Phasing& phasing, const Timing& timing) {
  const std::vector<Claim> sides = sides_of(phasing, timing);
  return std::transform_reduce(sides.begin(), sides.end(), 0.0, std::plus(), length_of);
}

double least_cycle(const Phasing& phasing) {
  Timing least{.greens = std::vector<double>(phasing.slots.size())};
  std::ranges::transform(phasing.slots, least.greens.begin(), &Slot::least);
  return cycle_of(phasing, least);
}

std::vector<std::size_t> PlanSpace::sharing(std::size_t signal) const {
  std::vector<std::size_t> all;
  for (std::size_t other = 0; other < signals.size(); ++other) {
    if (other == signal || (!signals[signal].runs_free && !signals[other].runs_free)) all.push_back(other);
  }
  return all;
}

void PlanSpace::set_cycle(Plan& plan, std::size_t signal, double cycle) const {
  cycle = std::clamp(cycle, cycles.from, cycles.to);
  for (const std::size_t each : sharing(signal)) cycle = std::max(cycle, least_cycle(signals[each]));
  for (const std::size_t each : sharing(signal)) {
    fill(signals[each], plan[each], sides_of(signals[each], plan[each]), cycle);
    shift_offset(signals[each], plan[each], 0);
  }
}

Plan PlanSpace::fitted(Plan plan) const {
  for (std::size_t signal = 0; signal < signals.size(); ++signal) {
    const std::vector<std::size_t> all = sharing(signal);
    if (all.front() != signal) continue;
    double longest = 0;
    for (const std::size_t each : all) longest = std::max(longest, cycle_of(signals[each], plan[each]));
    set_cycle(plan, signal, edit::rounded(longest));
  }
  return plan;
}

void PlanSpace::add_moves(std::size_t signal, double seconds, std::vector<Move>& moves) const {
  const auto add = [&](Kind kind, int which, double by) {
    moves.insert(moves.end(), {{kind, signal, which, -by}, {kind, signal, which, by}});
  };
  const Phasing& phasing = signals[signal];
  const std::vector<std::size_t> all = sharing(signal);
  if (all.front() == signal) add(Kind::Cycle, 0, 2 * seconds);
  const std::vector<Claim> sides = sides_of(phasing, {.greens = std::vector<double>(phasing.slots.size())});
  const auto adjustable = std::ranges::count_if(sides, &Claim::stretches);
  for (int side = 0; side < side_count(phasing); ++side) {
    if (!sides[side].stretches) continue;
    if (all.size() == 1) add(Kind::Side, side, seconds);
    if (adjustable == 2 || (adjustable > 2 && all.size() > 1)) add(Kind::Share, side, seconds);
  }
  for (std::size_t slot = 0; slot < phasing.slots.size(); ++slot) {
    if (is_pair(phasing, slot)) add(Kind::Pair, static_cast<int>(slot), seconds / 2);
  }
  if (phasing.has_offset) add(Kind::OffsetsOn, 0, seconds);
  if (phasing.has_offset && signal + 1 < signals.size()) add(Kind::Offset, 0, seconds);
}

std::vector<Move> PlanSpace::moves(double seconds) const {
  std::vector<Move> all;
  for (std::size_t signal = 0; signal < signals.size(); ++signal) add_moves(signal, seconds, all);
  return all;
}

Plan PlanSpace::moved(Plan plan, const Move& move) const {
  const Phasing& phasing = signals[move.signal];
  Timing& timing = plan[move.signal];
  const double cycle = cycle_of(phasing, timing);
  switch (move.kind) {
    case Kind::Cycle:
      set_cycle(plan, move.signal, std::round(cycle + move.seconds));
      break;
    case Kind::Side:
      resize_side(phasing, timing, move, cycles);
      break;
    case Kind::Share:
      resize_side(phasing, timing, move, {cycle, cycle});
      break;
    case Kind::Pair:
      shift_pair(phasing, timing, move);
      break;
    case Kind::Offset:
      shift_offset(phasing, timing, move.seconds);
      break;
    case Kind::OffsetsOn:
      for (std::size_t i = move.signal; i < signals.size(); ++i) shift_offset(signals[i], plan[i], move.seconds);
      break;
  }
  return plan;
}

}  // namespace crossway::study
