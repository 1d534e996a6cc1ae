#include "cli/studying.hpp"

#include <unistd.h>

#include <array>
#include <filesystem>
#include <format>
#include <iostream>
#include <map>
#include <ranges>
#include <utility>

#include "cli/console.hpp"
#include "cli/interrupt.hpp"
#include "cli/load.hpp"
#include "cli/output.hpp"
#include "edit/files/origin.hpp"
#include "site/physical.hpp"

namespace crossway::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kWipeLine = "\r\x1b[K";

std::array<std::pair<const char*, std::optional<std::string>>, 4> outputs_of(const Options& options) {
  const OutputOptions& outputs = options.outputs;
  return {{{"-o", options.site},
           {"--report", outputs.report},
           {"--tables", outputs.tables},
           {"--summary", outputs.summary}}};
}

fs::path identity_of(const std::string& name) {
  std::error_code fault;  // Opening reports it.
  const fs::path path = is_standard_output(name) ? "-" : weakly_canonical(fs::absolute(name), fault);
  return fault ? fs::path(name) : path;
}

study::Journal open_journal(const Options& options, std::uint64_t key) {
  if (options.study.journal) return study::Journal(*options.study.journal);
  if (const fs::path state = edit::Folders::usual().state; !state.empty()) {
    try {
      return study::Journal::in_folder(state / "studies", key);
    } catch (const InputError&) {
      tell("warning",
           std::format("no journal can be kept in {}, so the study cannot resume. Name a file with --journal",
                       state.string()));
    }
  }
  return {};
}

}  // namespace

RunSettings settings_for_study(const Scenario& scenario, const Site& site) {
  RunSettings settings = scenario.run;
  // A game waits for its players, and a car whose way is barred never arrives.
  const bool may_not_end = is_open_ended(site) || site.game || (site.physical && !site.physical->cars.empty());
  if (!settings.duration && may_not_end) settings.duration = kDefaultDuration;
  if (settings.duration && settings.warm_up >= *settings.duration) {
    throw InputError({scenario.file},
                     std::format("a warm-up of {:g} s leaves nothing of a run of {:g} s to measure", settings.warm_up,
                                 *settings.duration),
                     "give a longer --duration, which includes the warm-up, or a shorter --warm-up");
  }
  return settings;
}

std::vector<std::string> field_files_of(const Scenario& scenario) {
  if (!scenario.field) return {};
  return files_of(*scenario.field) | std::views::values | std::ranges::to<std::vector>();
}

void check_outputs(const Options& options, const std::vector<std::string>& inputs) {
  std::map<fs::path, std::string> users;
  for (const std::string& input : inputs) users.emplace(identity_of(input), "an input");
  const auto claim = [&](const std::string& option, const std::string& name) {
    const auto [other, is_new] = users.emplace(identity_of(name), option);
    if (is_new) return;
    const bool is_own = option == "-o" && other->first == identity_of(options.scenario.file);
    if (is_own && options.study.overwrite) return;
    throw InputError({option}, std::format("\"{}\" is already used for {}", name, other->second),
                     is_own ? "give it a file of its own, or add --overwrite" : "give it a file of its own");
  };
  if (const auto& journal = options.study.journal) {
    if (is_standard_output(*journal)) throw InputError({"--journal"}, "it must be read back", "name a file");
    claim("--journal", *journal);
  }
  for (const auto& [option, name] : outputs_of(options)) {
    if (!name || *name == "/dev/null") continue;
    claim(option, *name);
    // It is not kept open, so that a study that is killed leaves no draft. A pipe can be opened only once.
    if (std::error_code ignored; !fs::is_fifo(*name, ignored)) const Output trial(*name);
  }
}

void write_outputs(const Options& options, const report::Comparison& comparison) {
  if (const auto& name = options.outputs.tables) Output(*name).finish(comparison_csv(comparison));
  if (const auto& name = options.outputs.summary) Output(*name).finish(study::comparison_json(comparison));
  if (const auto& name = options.outputs.report) Output(*name).finish(comparison_page(comparison));
}

void print_account(const Options& options, std::string_view text) {
  const auto takes_it = [](const auto& output) { return output.second && is_standard_output(*output.second); };
  if (std::ranges::any_of(outputs_of(options), takes_it)) {
    std::cerr << text;
  } else {
    print(text);
  }
}

Sitting::Sitting(const Options& options, std::uint64_t key, std::size_t runs, study::Team* team)
    : journal_(open_journal(options, key)),
      runner_{.journal = &journal_,
              .threads = options.scenario.threads.value_or(study::usual_threads()),
              .team = team,
              .is_interrupted = interrupted,
              .after_run = [this] { count_run(); }},
      keeps_journal_(options.study.journal.has_value()),
      was_saved_(journal_.is_saved()),
      on_terminal_(isatty(STDERR_FILENO) != 0),
      runs_(runs),
      resumed_(keeps_journal_ ? 0 : journal_.size()) {
  catch_interrupts();
}

Sitting::~Sitting() { wipe_progress(); }

void Sitting::count_run() {
  ++done_;
  if (was_saved_ && !journal_.is_saved()) {
    was_saved_ = false;
    wipe_progress();
    tell("warning", "the journal can no longer be written, so the runs from here on cannot be resumed");
  }
  if (on_terminal_) std::cerr << std::format("{}{} of {} runs", kWipeLine, std::min(resumed_ + done_, runs_), runs_);
}

std::string Sitting::advice() const {
  return journal_.is_saved() ? "run the same command again to resume"
                             : "name a file with --journal, so that it can resume";
}

void Sitting::wipe_progress() const {
  if (on_terminal_) std::cerr << kWipeLine;
}

void Sitting::finish() {
  if (!keeps_journal_) journal_.remove_file();
}

}  // namespace crossway::cli
