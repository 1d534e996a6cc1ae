#include "cli/study_options.hpp"

#include "study/sweep.hpp"

namespace crossway::cli {
namespace {

void add_study_options(Flags flags, Options& options, const std::string& seeds_help) {
  flags.number("--seeds", options.study.brief.seeds, {1, 10'000, "a number of seeds from 1 to 10000, such as 20"},
               seeds_help);
  flags.file("--report", options.outputs.report, "Write the comparison as one HTML page");
  flags.file("--tables", options.outputs.tables, "Write it as CSV, by junction, approach and movement");
  flags.file("--summary", options.outputs.summary, "Write it as JSON; - is standard output");
  flags.file("--journal", options.study.journal, "Keep finished runs in this file, and do not run them again");
}

}  // namespace

void add_compare_options(Flags flags, Options& options) {
  flags.list("--sweep", options.study.sweeps, "Compare values of a key, as in signal.centre.green=20,30 or =20..40:5",
             "KEY=A,B,C");
  add_study_options(flags, options, "How many seeds each variant runs on; 10 by default");
}

void add_optimize_options(Flags flags, Options& options) {
  study::Brief& brief = options.study.brief;
  const Range<double> cycles{10, 600, "a number of seconds from 10 to 600"};
  flags.file("-o,--output", options.site, "The .toml file to write; - is standard output");
  flags.flag("--overwrite", options.study.overwrite, "Let it be the scenario's own file");
  flags.list("--signal", brief.signals, "Time only this signal or junction; may be repeated", "ID");
  flags.number("--budget", brief.budget, {10, 100'000, "a number of runs from 10 to 100000"},
               "The most runs that the search may take; 120 for one signal by default");
  flags.number("--min-green", brief.min_green, {1.0, 120.0, "a number of seconds from 1 to 120"},
               "The shortest green; 5 by default", "S");
  flags.number("--min-cycle", brief.min_cycle, cycles, "The shortest cycle; 30 by default", "S");
  flags.number("--max-cycle", brief.max_cycle, cycles, "The longest cycle; 150 by default", "S");
  add_study_options(flags, options, "How many fresh seeds confirm the plan; 10 by default");
}

std::vector<VariantOptions> variants_of(const Options& options) {
  const std::vector<study::Setting> settings = study::sweep(options.scenario.overrides, options.study.sweeps);
  std::vector<VariantOptions> variants;
  for (const std::string& file : options.study.files) {
    for (const auto& [overrides, label] : settings) {
      VariantOptions& variant = variants.emplace_back(label.empty() ? file : label, options.scenario, overrides);
      if (!label.empty() && options.study.files.size() > 1) variant.name.insert(0, file + ' ');
      variant.scenario.file = file;
      variant.scenario.overrides = overrides;
    }
  }
  return variants;
}

}  // namespace crossway::cli
