#pragma once

#include "cli/options.hpp"

namespace crossway::cli {

/// Returns false if the run was interrupted.
bool run(const Options& options);
void check(const Options& options);
void view(const Options& options);

}  // namespace crossway::cli
