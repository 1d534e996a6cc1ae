// Runs are dear, so moves race: each is first run on a seed or two, and only the best of those that win there, and all
// the winners together, go on to the other seeds. Batches have a fixed size, so threads do not change the result.

#include "study/optimize/search.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <ranges>
#include <set>

namespace crossway::study {
namespace {

constexpr std::array<double, 4> kStrides{8, 4, 2, 1};
constexpr std::size_t kBatch = 8;
constexpr std::size_t kFinalists = 2;
constexpr int kOffsetsInScan = 8;

using Seeds = std::vector<std::size_t>;

struct Candidate {
  Move move;
  Plan plan;
};

class Search {
 public:
  Search(const PlanSpace& space, Budget budget, const Judge& judge)
      : space_(&space),
        budget_(budget),
        judge_(&judge),
        seeds_(std::from_range, std::views::iota(std::size_t{0}, budget.seeds)) {}

  Found from(std::span<const Plan> starts) {
    best_ = starts.front();
    run_final({starts.begin(), starts.end()});
    for (const double stride : kStrides) {
      // The best offsets follow the cycle, which has mostly settled after the first stride.
      if (stride >= kStrides[1]) scan_offsets();
      for (bool improved = true; improved;) improved = try_moves(space_->moves(stride));
    }
    const std::set<Plan> tried(std::from_range, costs_ | std::views::keys | std::views::transform(&Trial::plan));
    return {.plan = best_, .runs = costs_.size(), .plans = tried.size()};
  }

 private:
  [[nodiscard]] double cost(const Plan& plan, const Seeds& seeds) const {
    double sum = 0;
    for (const std::size_t seed : seeds) sum += costs_.at({plan, seed});
    return sum;
  }

  /// Runs as many of the plans as leave `spare` runs of the budget, and returns those.
  std::vector<Plan> run(const std::vector<Plan>& plans, const Seeds& seeds, std::size_t spare) {
    std::vector<Plan> taken;
    std::vector<Trial> trials;
    for (const Plan& plan : plans) {
      if (std::ranges::contains(taken, plan)) continue;
      std::vector<Trial> own;
      for (const std::size_t seed : seeds) {
        if (!costs_.contains({plan, seed})) own.push_back({plan, seed});
      }
      if (!own.empty() && costs_.size() + trials.size() + own.size() + spare > budget_.runs) break;
      trials.append_range(own);
      taken.push_back(plan);
    }
    const std::vector<double> costs = trials.empty() ? std::vector<double>() : (*judge_)(trials);
    for (std::size_t i = 0; i < trials.size(); ++i) costs_[trials[i]] = costs[i];
    return taken;
  }

  bool run_final(const std::vector<Plan>& plans) {
    const Plan before = best_;
    for (const Plan& plan : run(plans, seeds_, 0)) {
      if (cost(plan, seeds_) < cost(best_, seeds_)) best_ = plan;
    }
    return best_ != before;
  }

  /// They take turns, so that one seed's luck does not steer the search.
  Seeds next_heat_seeds() {
    Seeds seeds(std::max<std::size_t>(1, budget_.seeds / 4));
    for (std::size_t& seed : seeds) seed = heats_++ % budget_.seeds;
    return seeds;
  }

  /// Says whether it found a better plan.
  bool race(std::vector<Candidate> field) {
    const Seeds seeds = next_heat_seeds();
    const auto plans = field | std::views::transform(&Candidate::plan) | std::ranges::to<std::vector>();
    field.resize(run(plans, seeds, budget_.seeds - seeds.size()).size());
    const auto cost_of = [&](const Candidate& each) { return cost(each.plan, seeds); };
    std::erase_if(field, [&](const Candidate& each) { return cost_of(each) >= cost(best_, seeds); });
    std::ranges::stable_sort(field, {}, cost_of);

    std::vector<Plan> finalists;
    Plan together = best_;
    std::set<std::tuple<Move::Kind, std::size_t, int>> changed;
    for (const auto& [move, plan] : field) {
      if (finalists.size() < kFinalists) finalists.push_back(plan);
      if (changed.emplace(move.kind, move.signal, move.part).second) together = space_->moved(together, move);
    }
    finalists.push_back(together);
    return run_final(finalists);
  }

  bool try_moves(const std::vector<Move>& moves) {
    bool improved = false;
    for (auto move = moves.begin(); move != moves.end();) {
      std::vector<Candidate> field;
      for (; move != moves.end() && field.size() < kBatch; ++move) {
        Plan plan = space_->moved(best_, *move);
        if (plan != best_ && !std::ranges::contains(field, plan, &Candidate::plan)) field.push_back({*move, plan});
      }
      improved = race(std::move(field)) || improved;
    }
    return improved;
  }

  /// Small steps would stop in the nearest dip, so each link's offset is tried all round the cycle.
  void scan_offsets() {
    for (std::size_t signal = 0; signal < best_.size(); ++signal) {
      if (!space_->signals[signal].has_offset) continue;
      const double cycle = cycle_of(space_->signals[signal], best_[signal]);
      std::vector<Move> moves;
      for (int i = 1; i < kOffsetsInScan; ++i) {
        moves.push_back(
            {.kind = Move::Kind::OffsetsOn, .signal = signal, .seconds = std::round(cycle * i / kOffsetsInScan)});
      }
      try_moves(moves);
    }
  }

  const PlanSpace* space_;
  Budget budget_;
  const Judge* judge_;
  Seeds seeds_;
  std::map<Trial, double> costs_;
  Plan best_;
  std::size_t heats_ = 0;
};

}  // namespace

Found search(const PlanSpace& space, std::span<const Plan> starts, Budget budget, const Judge& judge) {
  return Search(space, budget, judge).from(starts);
}

}  // namespace crossway::study
