#include "study/optimize/optimize.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <map>
#include <utility>

#include "study/optimize/retiming.hpp"
#include "study/statistics.hpp"

namespace crossway::study {
namespace {

using report::Measure;
using Facts = decltype(report::Comparison::facts);

constexpr std::size_t kRunsForOneSignal = 120;
constexpr std::size_t kRunsForAnother = 80;
constexpr std::size_t kMostUsualRuns = 1000;
constexpr std::size_t kRunsPerSeed = 30;
/// Far from those of the search, which start at the scenario's own.
constexpr std::uint64_t kFreshSeedsFrom = 1000;
constexpr std::array<const char*, 3> kNames{"the given plan", "Webster's plan", "the plan found"};

Budget budget_for(std::size_t signals, std::optional<int> asked) {
  const std::size_t usual = std::min(kMostUsualRuns, kRunsForOneSignal + (kRunsForAnother * (signals - 1)));
  const std::size_t runs = asked ? static_cast<std::size_t>(*asked) : usual;
  return {.runs = runs, .seeds = std::clamp<std::size_t>(runs / (kRunsPerSeed * signals), 3, 20)};
}

std::string timing_text(const Phasing& phasing, const Timing& timing, bool runs_free) {
  std::string greens;
  for (std::size_t i = 0; i < timing.greens.size(); ++i) {
    greens += std::format("{}{:g} ({})", i > 0 ? ", " : "", timing.greens[i], phasing.slots[i].label);
  }
  const double cycle = edit::rounded(cycle_of(phasing, timing));
  if (runs_free) return std::format("runs free, with greens of at most {}", greens);
  return std::format("cycle {:g} s, offset {:g} s, greens {}", cycle, timing.offset, greens);
}

Facts plan_facts(const Retiming& retiming, const Plan& found) {
  Facts facts;
  for (std::size_t i = 0; i < found.size(); ++i) {
    const Phasing& phasing = retiming.space().signals[i];
    const auto add = [&](std::string_view which, const Timing& timing, bool runs_free) {
      facts.emplace_back(std::format("Signal {}, {}", phasing.name, which), timing_text(phasing, timing, runs_free));
    };
    add("given", retiming.given()[i], retiming.was_free(i));
    add("Webster's", retiming.webster()[i], phasing.runs_free);
    add("found", found[i], phasing.runs_free);
  }
  return facts;
}

std::string facts_text(const Facts& facts) {
  std::size_t width = 0;
  for (const auto& [label, value] : facts) width = std::max(width, label.size());
  std::string text;
  for (const auto& [label, value] : facts) text += std::format("{:<{}}  {}\n", label, width, value);
  return text;
}

/// Of the plan found, from another.
report::Estimate gain_over(const report::Comparison& comparison, Optimized::Choice other) {
  std::vector<double> differences(comparison.seeds.size());
  std::ranges::transform(comparison.variants[Optimized::Searched].runs, comparison.variants[other].runs,
                         differences.begin(), [](const report::Reading& found, const report::Reading& base) {
                           return found[Measure::OverallDelay] - base[Measure::OverallDelay];
                         });
  return *estimate(differences);
}

Facts verdict_facts(const Optimized& result) {
  Facts facts;
  for (const auto other : {Optimized::Given, Optimized::Webster}) {
    const report::Estimate difference = gain_over(result.confirmation, other);
    facts.emplace_back(
        std::format("Found, against {}", kNames.at(other)),
        std::format("{} s of overall delay: {}",
                    estimate_text(difference, report::kMeasures[Measure::OverallDelay], true), verdict_on(difference)));
  }
  facts.emplace_back("Kept",
                     std::format("{}{}", kNames.at(result.kept),
                                 result.kept == Optimized::Searched ? "" : ", since the search did not beat it"));
  return facts;
}

/// The first of the best, so a plan is not changed for nothing.
Optimized::Choice best_of(const report::Comparison& comparison) {
  const auto& site = comparison.rows.front().variants;
  const auto cost = [](const auto& figures) { return figures[Measure::OverallDelay].value->mean; };
  return static_cast<Optimized::Choice>(std::ranges::min_element(site, {}, cost) - site.begin());
}

}  // namespace

struct Optimizer::State {
  State(const std::string& text, const std::filesystem::path& file, const RunSettings& run, const Brief& brief)
      : retiming(text, file, run, brief),
        settings(run),
        given(kNames[Optimized::Given], retiming.given_site(), run, text),
        given_text(text),
        budget(budget_for(retiming.space().signals.size(), brief.budget)),
        fresh_seeds(brief.seeds.value_or(kUsualSeeds)) {}

  Variant variant_of(const Plan& plan, Optimized::Choice role) {
    const std::string text = retiming.text_of(plan);
    return {kNames.at(role), retiming.site_of(text), settings, text};
  }

  std::vector<double> judge(std::span<const Trial> trials, const Runner& runner) {
    // The finalists of a race were laid out for its heat, which was the call before this.
    std::map<Plan, Variant> earlier = std::exchange(laid_out, {});
    std::vector<Run> runs;
    runs.reserve(trials.size());
    for (const auto& [plan, seed] : trials) {
      if (runner.is_interrupted()) throw Interrupted();
      if (auto known = earlier.extract(plan)) laid_out.insert(std::move(known));
      if (!laid_out.contains(plan)) laid_out.emplace(plan, variant_of(plan, Optimized::Searched));
      runs.push_back({&laid_out.at(plan), settings.seed + seed});
    }
    std::vector<double> costs(runs.size());
    std::ranges::transform(runner.run(runs), costs.begin(),
                           [](const Record& record) { return record.front()[Measure::OverallDelay]; });
    return costs;
  }

  Retiming retiming;
  RunSettings settings;
  Variant given;
  std::string given_text;
  Budget budget;
  int fresh_seeds;
  std::map<Plan, Variant> laid_out;
};

Optimizer::Optimizer(const std::string& text, const std::filesystem::path& file, const RunSettings& settings,
                     const Brief& brief)
    : state_(std::make_unique<State>(text, file, settings, brief)) {}

Optimizer::~Optimizer() = default;

const Warnings& Optimizer::warnings() const { return state_->retiming.warnings(); }
Budget Optimizer::budget() const { return state_->budget; }
std::uint64_t Optimizer::key() const { return Run{&state_->given, state_->settings.seed}.key(); }

Optimized Optimizer::run(const Runner& runner) {
  State& state = *state_;
  const Retiming& retiming = state.retiming;
  const std::array starts{retiming.webster(), retiming.space().fitted(retiming.given())};
  const Found found = search(retiming.space(), starts, state.budget,
                             [&](std::span<const Trial> trials) { return state.judge(trials, runner); });
  state.laid_out.clear();

  const std::array variants{state.given, state.variant_of(retiming.webster(), Optimized::Webster),
                            state.variant_of(found.plan, Optimized::Searched)};
  const std::vector<std::uint64_t> seeds = seeds_from(state.settings.seed + kFreshSeedsFrom, state.fresh_seeds);
  Optimized result{.confirmation = compare(variants, seeds, runner)};
  result.kept = best_of(result.confirmation);
  result.text = result.kept == Optimized::Given
                    ? state.given_text
                    : retiming.text_of(result.kept == Optimized::Webster ? retiming.webster() : found.plan);
  const Facts plans = plan_facts(retiming, found.plan);
  const Facts verdicts = verdict_facts(result);
  result.confirmation.facts = plans;
  result.confirmation.facts.append_range(verdicts);
  result.account =
      std::format("The search tried {} plans in {} runs, on seeds {} to {}\n{}\nConfirmed on {}\n{}", found.plans,
                  found.runs, state.settings.seed, state.settings.seed + state.budget.seeds - 1, facts_text(plans),
                  comparison_text(result.confirmation), facts_text(verdicts));
  return result;
}

}  // namespace crossway::study
