#include "layout/signals/splits.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "layout/signals/formulas.hpp"

namespace crossway::layout {
namespace {

constexpr double kShortestCycle = 40;
constexpr double kLongestCycle = 120;
constexpr double kGreenWithoutDemand = 60;
constexpr double kComfortableSaturation = 0.85;
constexpr double kSlack = 1e-6;

using Claims = std::vector<Claim>;

double sum_of(const Claims& claims, double Claim::* part) {
  double total = 0;
  for (const Claim& claim : claims) total += claim.*part;
  return total;
}

/// The places of the phases that run one after another, by side and ring.
std::map<std::pair<int, int>, std::vector<std::size_t>> runs_of(const Claims& phases) {
  std::map<std::pair<int, int>, std::vector<std::size_t>> runs;
  for (std::size_t i = 0; i < phases.size(); ++i) runs[{phases[i].side, phases[i].ring}].push_back(i);
  return runs;
}

Claims pick(const Claims& phases, const std::vector<std::size_t>& places) {
  Claims picked;
  for (const std::size_t place : places) picked.push_back(phases[place]);
  return picked;
}

/// Each side asks for what its most demanding ring does.
Claims sides_of(const Claims& phases) {
  Claims sides(static_cast<std::size_t>(std::ranges::max(phases, {}, &Claim::side).side) + 1, {.stretches = true});
  for (const auto& [key, places] : runs_of(phases)) {
    const Claims run = pick(phases, places);
    Claim& side = sides[key.first];
    for (const auto part : {&Claim::lost, &Claim::least, &Claim::flow_ratio}) {
      side.*part = std::max(side.*part, sum_of(run, part));
    }
    side.stretches = side.stretches && std::ranges::any_of(run, &Claim::stretches);
  }
  return sides;
}

double split_at(const Claim& claim, double green_per_ratio) {
  return claim.stretches ? std::max(claim.least, claim.lost + (green_per_ratio * claim.flow_ratio)) : claim.least;
}

double total_at(const Claims& claims, double green_per_ratio) {
  double total = 0;
  for (const Claim& claim : claims) total += split_at(claim, green_per_ratio);
  return total;
}

std::optional<std::vector<double>> share(Claims claims, double total) {
  const auto weight = [](const Claim& claim) { return claim.stretches ? claim.flow_ratio : -1; };
  const double heaviest = weight(std::ranges::max(claims, {}, weight));
  const double spare = total - sum_of(claims, &Claim::least);
  if (spare < -kSlack || (heaviest < 0 && spare > kSlack)) return std::nullopt;
  for (Claim& claim : claims) claim.flow_ratio = heaviest > 0 ? claim.flow_ratio / heaviest : 1;
  double low = 0;
  double high = total;
  for (int i = 0; i < 60; ++i) (total_at(claims, (low + high) / 2) > total ? high : low) = (low + high) / 2;
  // Whole tenths of a second. What is left over goes to the busiest.
  std::vector<double> splits;
  for (const Claim& claim : claims) {
    splits.push_back(std::max(claim.least, std::floor((split_at(claim, low) * 10) + kSlack) / 10));
    total -= splits.back();
  }
  splits[static_cast<std::size_t>(std::ranges::max_element(claims, {}, weight) - claims.begin())] += total;
  return splits;
}

}  // namespace

double least_cycle(const Claims& phases) { return sum_of(sides_of(phases), &Claim::least); }

double best_cycle(const Claims& phases) {
  const Claims sides = sides_of(phases);
  const double least = sum_of(sides, &Claim::least);
  if (std::ranges::none_of(sides, &Claim::stretches)) return least;
  const double lost = sum_of(sides, &Claim::lost);
  const double ratio = sum_of(sides, &Claim::flow_ratio);
  if (ratio <= 0) return std::max(least, lost + kGreenWithoutDemand);
  double cycle = std::round(std::clamp(webster_cycle(lost, ratio), kShortestCycle, kLongestCycle));
  const double saturation = std::max(kComfortableSaturation, ratio * cycle / std::max(1.0, cycle - lost));
  while (cycle < kLongestCycle && total_at(sides, cycle / saturation) > cycle + kSlack) ++cycle;
  return std::max(cycle, std::ceil(least - kSlack));
}

std::optional<std::vector<double>> share_cycle(const Claims& phases, double cycle) {
  const auto sides = share(sides_of(phases), cycle);
  if (!sides) return std::nullopt;
  std::vector<double> splits(phases.size());
  for (const auto& [key, places] : runs_of(phases)) {
    const auto shares = share(pick(phases, places), (*sides)[key.first]);
    if (!shares) return std::nullopt;
    for (std::size_t i = 0; i < places.size(); ++i) splits[places[i]] = (*shares)[i];
  }
  return splits;
}

}  // namespace crossway::layout
