#include "study/optimize/optimize.hpp"

#include <format>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/load.hpp"
#include "cli/map_report.hpp"
#include "cli/output.hpp"
#include "cli/standalone.hpp"
#include "cli/studying.hpp"
#include "edit/files/importing_text.hpp"
#include "import/load.hpp"
#include "layout/layout.hpp"

namespace crossway::cli {
namespace {

std::string output_of(const Options& options) {
  const std::string name =
      options.site.value_or(edit::toml_beside(options.scenario.file).stem().string() + ".optimized.toml");
  if (!is_standard_output(name) && edit::Origin{.file = name}.is_imported()) {
    throw InputError({name}, "a scenario's name ends in .toml", "give one such as plan.toml after -o");
  }
  return name;
}

/// The scenario as any other command would load it, so that its errors name the user's own file and options.
Scenario load_given(const ScenarioOptions& options) {
  Scenario scenario = load_scenario(options.file, options.overrides);
  apply(options, scenario.run);
  tell_driving_side(scenario);
  return scenario;
}

RunSettings check_given(const Scenario& scenario) {
  const Site site = lay_out(scenario);
  if (site.playback) {
    throw InputError({scenario.file}, "an event log drives a signal, so there is no plan to optimize",
                     "leave the log out, and give the junction's demand with --counts");
  }
  if (site.signals.empty()) {
    throw InputError({scenario.file}, "it has no signal whose times could be optimized",
                     "give a junction control = \"signal\"");
  }
  warn(site.warnings);
  return settings_for_study(scenario, site);
}

}  // namespace

void optimize(Options options) {
  if (const study::Launch launch = study::Launch::from_environment(); launch.size > 1) {
    if (launch.rank > 0) return;
    tell("warning", "only `compare` spreads over ranks, so rank 0 optimizes alone");
  }
  options.site = output_of(options);
  const Scenario scenario = load_given(options.scenario);
  std::vector<std::string> inputs = field_files_of(scenario);
  inputs.push_back(options.scenario.file);
  check_outputs(options, inputs);
  const RunSettings settings = check_given(scenario);

  const std::string file = is_standard_output(*options.site) ? "plan.toml" : *options.site;
  study::Optimizer optimizer(standalone_text(options.scenario, scenario, file), file, settings, options.study.brief);
  warn(optimizer.warnings());
  const auto seeds = static_cast<std::size_t>(options.study.brief.seeds.value_or(study::kUsualSeeds));
  Sitting sitting(options, optimizer.key(), optimizer.budget().runs + (3 * seeds));
  const bool resumes = sitting.runner().journal->size() > 0;
  tell(resumes ? "resuming" : "searching",
       std::format("up to {} runs, and {} more to confirm", optimizer.budget().runs, 3 * seeds));

  study::Optimized result;
  try {
    result = optimizer.run(sitting.runner());
  } catch (const study::Interrupted&) {
    throw std::runtime_error("the search was interrupted, and no plan is written\n  fix: " + sitting.advice());
  }
  sitting.wipe_progress();
  Output(*options.site).finish(result.text);
  write_outputs(options, result.confirmation);
  if (!is_standard_output(*options.site)) {
    result.account +=
        std::format("\nWrote {}. `compare` gives the figures of variant {} for it with --seed {} --seeds {}\n", file,
                    result.kept + 1, result.confirmation.seeds.front(), seeds);
  }
  print_account(options, result.account);
  warn(result.confirmation.warnings);
  sitting.finish();
}

}  // namespace crossway::cli
