#pragma once

#include "cli/options.hpp"

namespace crossway::study {
class Team;
}

namespace crossway::cli {

/// Returns false if the run was interrupted, or its recording or replay failed.
bool run(const Options& options);
void check(const Options& options);
void import_file(const Options& options);
void export_site(const Options& options);
/// Also for `edit`. Returns false if its recording or replay failed.
bool view(const Options& options);
/// `team` is null unless this is rank 0 of several.
void compare(const Options& options, study::Team* team);
/// What the other ranks do. Their errors, even those of the command line, go to rank 0.
void assist(int argc, const char* const* argv, study::Team& team);
void optimize(Options options);

}  // namespace crossway::cli
