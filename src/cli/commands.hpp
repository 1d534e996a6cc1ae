#pragma once

#include "cli/options.hpp"

namespace crossway::cli {

/// Returns false if the run was interrupted, or its recording or replay failed.
bool run(const Options& options);
void check(const Options& options);
void import_file(const Options& options);
/// Also for `edit`. Returns false if its recording or replay failed.
bool view(const Options& options);

}  // namespace crossway::cli
