#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "study/optimize/timing.hpp"

namespace crossway::study {

/// A plan, on one of the search's seeds, which count from 0.
struct Trial {
  Plan plan;
  std::size_t seed = 0;

  auto operator<=>(const Trial&) const = default;
};

/// The cost of each trial. It is given many at once, so that it can use many threads.
using Judge = std::function<std::vector<double>(std::span<const Trial>)>;

struct Budget {
  std::size_t runs = 0;
  std::size_t seeds = 0;  ///< On all of which a plan must be run before it is taken.
};

struct Found {
  Plan plan;
  std::size_t runs = 0;
  std::size_t plans = 0;  ///< How many were tried.
};

/// A pattern search from the best of `starts`. The budget must cover those on all its seeds.
Found search(const PlanSpace& space, std::span<const Plan> starts, Budget budget, const Judge& judge);

}  // namespace crossway::study
