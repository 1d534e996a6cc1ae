#pragma once

#include <string>
#include <vector>

#include "measure/summary.hpp"
#include "report/observer.hpp"
#include "report/page.hpp"

namespace crossway::report {

/// The page that `run --report` writes. `inputs` are the files and settings that the run was given.
std::string run_report(const World& world, const Summary& summary, const Observer& observer,
                       std::vector<Page::Fact> inputs);

}  // namespace crossway::report
