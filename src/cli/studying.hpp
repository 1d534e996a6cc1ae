#pragma once

// What `compare` and `optimize` have in common.

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "cli/options.hpp"
#include "scenario/scenario.hpp"
#include "study/compare.hpp"

namespace crossway::cli {

/// The scenario's, with an end if it might have none. Refuses a warm-up that leaves nothing to measure.
RunSettings settings_for_study(const Scenario& scenario, const Site& site);

/// The counts, timing sheets, logs and tables of detectors that it names.
std::vector<std::string> field_files_of(const Scenario& scenario);

/// Refuses, before any run, outputs that cannot be written or that would overwrite each other or an input.
void check_outputs(const Options& options, const std::vector<std::string>& inputs);
/// The page, the tables and the summary that are asked for.
void write_outputs(const Options& options, const report::Comparison& comparison);
/// To standard output, unless an output has taken that.
void print_account(const Options& options, std::string_view text);

/// A study's journal, threads and progress, from its first run until its outputs are written.
class Sitting {
 public:
  /// `key` stands for the study. It has `runs` in all, or at most.
  Sitting(const Options& options, std::uint64_t key, std::size_t runs, study::Team* team = nullptr);
  Sitting(const Sitting&) = delete;
  Sitting& operator=(const Sitting&) = delete;
  ~Sitting();

  [[nodiscard]] const study::Runner& runner() const { return runner_; }
  /// How many runs it has done, and not found in the journal.
  [[nodiscard]] std::size_t done() const { return done_; }
  /// What to do about an interruption.
  [[nodiscard]] std::string advice() const;
  void wipe_progress() const;
  /// Nothing is left to resume.
  void finish();

 private:
  void count_run();

  study::Journal journal_;
  study::Runner runner_;
  bool keeps_journal_;
  bool was_saved_;
  bool on_terminal_;
  std::size_t runs_;
  std::size_t resumed_;
  std::size_t done_ = 0;
};

}  // namespace crossway::cli
