#include <algorithm>
#include <format>
#include <numeric>
#include <set>

#include <limits>
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/interrupt.hpp"
#include "cli/load.hpp"
#include "cli/studying.hpp"
#include "core/input_file.hpp"
#include "import/load.hpp"
#include "layout/memory.hpp"

namespace crossway::cli {
namespace {

struct Study {
  std::vector<study::Variant> variants;
  std::vector<std::uint64_t> seeds;
  std::vector<std::string> inputs;
  Warnings warnings;
};

/// What it was made from, without the paths of flags, which may differ from one machine to the next.
std::string origin_of(const VariantOptions& options, const Scenario& scenario) {
  std::string origin;
  std::vector<std::string> files = field_files_of(scenario);
  files.push_back(options.scenario.file);
  for (const std::string& file : files)
    origin +=
        std::format("{}\n", study::hash_bytes(read_given_file(file, "file", std::numeric_limits<std::size_t>::max())));
  for (const std::string& assignment : options.typed) origin += assignment + '\n';
  return origin;
}

/// It prints nothing, since every rank does this.
Study load_study(const Options& options) {
  Study loaded;
  LayoutMemory memory;
  std::set<std::string> said;
  for (const VariantOptions& each : options.study.variants) {
    Scenario scenario = load_scenario(each.scenario.file, each.scenario.overrides);
    apply(each.scenario, scenario.run);
    const auto site = std::make_shared<const Site>(lay_out(scenario, memory));
    const study::Variant& variant =
        loaded.variants.emplace_back(each.name, site, settings_for_study(scenario, *site), origin_of(each, scenario));
    loaded.inputs.push_back(each.scenario.file);
    loaded.inputs.append_range(field_files_of(scenario));
    const std::size_t number = loaded.variants.size();
    for (const std::string& warning : site->warnings) {
      if (said.insert(warning).second)
        loaded.warnings.push_back(number > 1 ? std::format("variant {}: {}", number, warning) : warning);
    }
    const auto twin = std::ranges::find(loaded.variants, variant.fingerprint, &study::Variant::fingerprint);
    if (&*twin != &variant && !site->playback) {
      loaded.warnings.push_back(
          std::format("variant {} ({}) has the same roads, signals and demand as variant {}. An option, or a key that "
                      "is nearer the "
                      "thing, wins over what --set gives",
                      number, variant.name, twin - loaded.variants.begin() + 1));
    }
  }
  loaded.seeds =
      study::seeds_from(loaded.variants.front().settings.seed, options.study.brief.seeds.value_or(study::kUsualSeeds));
  return loaded;
}

/// The same for any seeds, so that a study may resume with more.
std::uint64_t key_of(const Study& loaded) {
  std::uint64_t key = 0;
  for (const study::Variant& variant : loaded.variants) key = study::hash_bytes(std::to_string(variant.key), key);
  return key;
}

void tell_shares(const study::Team& team, std::size_t done) {
  const std::vector<std::size_t> others = team.shares();
  std::string text = std::to_string(done - std::reduce(others.begin(), others.end()));
  for (const std::size_t share : others) text += std::format(", {}", share);
  tell("runs by rank", text);
}

}  // namespace

void compare(const Options& options, study::Team* team) {
  const Study loaded = load_study(options);
  check_outputs(options, loaded.inputs);
  warn(loaded.warnings);
  const std::vector<study::Run> runs = study::runs_of(loaded.variants, loaded.seeds);
  Sitting sitting(options, key_of(loaded), runs.size(), team);
  const auto finished = [&] {
    return std::ranges::count_if(runs, [&](const study::Run& run) { return sitting.runner().journal->has(run.key()); });
  };
  if (const auto count = finished(); count > 0)
    tell("resuming", std::format("{} of {} runs are done", count, runs.size()));

  report::Comparison comparison;
  try {
    comparison = study::compare(loaded.variants, loaded.seeds, sitting.runner());
  } catch (const study::Interrupted& stop) {
    throw std::runtime_error(
        std::format("{} after {} of {} runs\n  fix: {}", stop.what(), finished(), runs.size(), sitting.advice()));
  }
  sitting.wipe_progress();
  if (team != nullptr) tell_shares(*team, sitting.done());
  const Warnings found = comparison.warnings;
  comparison.warnings.append_range(loaded.warnings);
  write_outputs(options, comparison);
  print_account(options, comparison_text(comparison));
  warn(found);
  sitting.finish();
}

void assist(int argc, const char* const* argv, study::Team& team) {
  try {
    const Options options = parse_options(argc, argv);
    if (options.action != Options::Action::Compare) return;
    const Study loaded = load_study(options);
    catch_interrupts();
    team.assist(study::runs_of(loaded.variants, loaded.seeds),
                options.scenario.threads.value_or(study::usual_threads()), interrupted);
  } catch (const std::exception& failure) {
    team.report_failure(failure);
  }
}

}  // namespace crossway::cli
