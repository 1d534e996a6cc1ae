#include "cli/tape.hpp"

#include <algorithm>
#include <filesystem>
#include <format>
#include <utility>

#include "cli/console.hpp"
#include "cli/load.hpp"
#include "core/input_file.hpp"

namespace crossway::cli {
namespace {

constexpr std::size_t kLargestRecording = 1024 * kMegabyte;

/// A recording is written in place, so even a hard link to an input would lose it.
void refuse_to_overwrite(const std::string& record, const std::string& input, std::string_view user) {
  std::error_code missing;
  if (!std::filesystem::equivalent(record, input, missing)) return;
  throw InputError({"--record"}, std::format(R"("{}" is already used for {})", record, user),
                   "give it a file of its own");
}

bool is_overridden(const ScenarioOptions& options, const std::string& setting) {
  return std::ranges::any_of(options.overrides, [&](const std::string& assignment) {
    return assignment.substr(0, assignment.find('=')).contains("run." + setting);
  });
}

/// What the command line does not give comes from the recording, and not from the scenario.
void take_settings(const Recording& recording, const ScenarioOptions& options, RunSettings& settings) {
  const RunSettings& recorded = recording.settings;
  if (!options.step && !is_overridden(options, "step")) settings.step = recorded.step;
  if (!options.seed && !is_overridden(options, "seed")) settings.seed = recorded.seed;
  if (!options.demand_scale && !is_overridden(options, "demand_scale")) settings.demand_scale = recorded.demand_scale;
  if (!is_overridden(options, "clock_start")) settings.clock_start = recorded.clock_start;
  // Beyond its end, so that the world does not finish first.
  if (!options.duration) settings.duration = static_cast<double>(recording.end.tick + 1) * settings.step;
}

std::string advice_on_mismatch(const RunSettings& recorded, const RunSettings& ours) {
  const auto advice = [](const char* setting, auto theirs, auto given) {
    return std::format("it was recorded with {} {}, and this run has {}: leave that option out", setting, theirs,
                       given);
  };
  if (recorded.step != ours.step) return advice("step", recorded.step, ours.step);
  if (recorded.seed != ours.seed) return advice("seed", recorded.seed, ours.seed);
  if (recorded.demand_scale != ours.demand_scale)
    return advice("demand scale", recorded.demand_scale, ours.demand_scale);
  return "replay the file as it was written, with the scenario, the --set options and the build that recorded it";
}

}  // namespace

Tape::Tape(const Options& options) : options_(&options) {
  if (options.scenario.restore && (options.record || options.replay)) {
    const std::string other = options.replay ? "--replay" : "--record";
    throw InputError({"--restore"}, "it cannot go with " + other + ": a recording begins at the start of a run",
                     "leave one of them out. To start from the end of a recording, --save its replay and restore that");
  }
  if (!options.record) return;
  refuse_to_overwrite(*options.record, options.scenario.file, "the scenario");
  if (options.replay) refuse_to_overwrite(*options.record, *options.replay, "--replay");
}

World Tape::load_replay() {
  const std::string& file = *options_->replay;
  const std::string text = read_given_file(file, "recording", kLargestRecording);
  auto [site, settings] = load_site(options_->scenario, &field_files_);
  const Recording& recording = replay_.emplace(read_recording(text, file, *site)).recording();
  warn(recording.warnings);
  take_settings(recording, options_->scenario, settings);
  return {site, settings};
}

World Tape::load(std::optional<double> if_endless) {
  World world = options_->replay ? load_replay() : load_world(options_->scenario, if_endless, &field_files_);
  site_ = world.shared_site();
  if (options_->record) {
    output_.emplace(*options_->record, Output::Manner::InPlace);
    write(recording_header(world));
  }
  return world;
}

/// A full disk is no reason to stop someone's drive.
void Tape::write(const std::string& line) {
  try {
    output_->write(line);
  } catch (const WriteError& error) {
    tell("error", error.what());
    output_.reset();
    has_failed_ = true;
  }
}

void Tape::note(const Command& command) {
  if (output_) write(recording_line(*site_, command));
}

void Tape::feed(World& world) {
  if (!replay_ || replay_->is_over()) return;
  for (const Command& command : replay_->feed(world)) note(command);
  if (replay_->is_over()) judge(world);
}

void Tape::judge(const World& world) {
  const Recording& recording = replay_->recording();
  if (!recording.state_hash) return;
  const std::string& file = *options_->replay;
  const std::string ours = std::format("state_hash {:016x} at {:g} s", *replay_->state_hash(), world.time());
  if (replay_->state_hash() == recording.state_hash) {
    tell("replay", std::format("{} is the same as in {}", ours, file));
    return;
  }
  const std::string cause =
      std::format("{}: the replay has {}, and the recording {:016x}", file, ours, *recording.state_hash);
  if (recording.is_of_this_version) {
    tell("error", cause + "\n  fix: " + advice_on_mismatch(recording.settings, world.settings()));
    has_failed_ = true;
  } else {
    tell("warning", std::format("{}. It is from Crossway {}, and only one version repeats a run bit for bit", cause,
                                recording.version));
  }
}

bool Tape::finish(const World& world) {
  if (output_) write(recording_end(world));
  output_.reset();
  if (replay_ && !replay_->is_over()) {
    tell("warning",
         std::format("the replay was stopped at {:g} s, before the end of {}, so state_hash was not compared",
                     world.time(), *options_->replay));
  }
  return !has_failed_;
}

}  // namespace crossway::cli
