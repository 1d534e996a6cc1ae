#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "report/comparison.hpp"
#include "study/journal.hpp"
#include "study/team.hpp"
#include "study/variant.hpp"

namespace crossway::study {

constexpr int kUsualSeeds = 10;

/// Does runs, each on one thread, but for those that its journal has.
struct Runner {
  Journal* journal = nullptr;
  int threads = 1;
  Team* team = nullptr;  ///< Other ranks to share them with.
  std::function<bool()> is_interrupted = [] { return false; };
  std::function<void()> after_run = [] {};

  /// In the order of `runs`, whoever did them and when. Throws Interrupted.
  [[nodiscard]] std::vector<Record> run(std::span<const Run> runs) const;
};

std::vector<std::uint64_t> seeds_from(std::uint64_t first, int count);
/// Every variant on the first seed, then on the next.
std::vector<Run> runs_of(std::span<const Variant> variants, std::span<const std::uint64_t> seeds);

/// Runs every variant on every seed, and compares each with the first.
report::Comparison compare(std::span<const Variant> variants, std::span<const std::uint64_t> seeds,
                           const Runner& runner);

std::string comparison_json(const report::Comparison& comparison);

}  // namespace crossway::study
