#pragma once

#include <vector>

#include "cli/flags.hpp"
#include "cli/options.hpp"

namespace crossway::cli {

void add_compare_options(Flags flags, Options& options);
void add_optimize_options(Flags flags, Options& options);

/// Each file with each combination of the sweep. Their overrides are only those of --set and --sweep.
std::vector<VariantOptions> variants_of(const Options& options);

}  // namespace crossway::cli
