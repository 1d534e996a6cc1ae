#pragma once

#include <optional>
#include <vector>

namespace crossway::layout {

/// What a phase, or all that runs between two barriers, asks of a cycle.
struct Claim {
  int ring = 0;
  int side = 0;
  double lost = 0;        ///< The part of its split in which no traffic flows.
  double least = 0;       ///< Of its split.
  double flow_ratio = 0;  ///< Of its busiest lane.
  bool stretches = false;
};

/// The shortest cycle that gives every phase its least.
double least_cycle(const std::vector<Claim>& phases);
/// Webster's, lengthened where minimums would otherwise crowd the busy phases, and kept within sensible bounds.
double best_cycle(const std::vector<Claim>& phases);
/// Each phase's split, with greens in proportion to flow ratios. Nothing, if the splits cannot fill the cycle.
std::optional<std::vector<double>> share_cycle(const std::vector<Claim>& phases, double cycle);

}  // namespace crossway::layout
