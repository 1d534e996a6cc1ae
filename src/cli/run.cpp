#include <exception>
#include <filesystem>
#include <iostream>
#include <map>
#include <optional>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/interrupt.hpp"
#include "cli/load.hpp"
#include "cli/output.hpp"
#include "measure/recorder.hpp"
#include "measure/trajectories.hpp"

namespace crossway::cli {
namespace {

class TrajectoryWriter {
 public:
  explicit TrajectoryWriter(const std::string& name) : output_(name) {}

  void add(const World& world) {
    world.capture(frame_);
    const double time = world.settings().clock_start + frame_.time;
    for (const Body& body : frame_.bodies) {
      append_trajectory_row(rows_, time, world.name_of(body), body, world.site().types[body.type]);
    }
    for (const Figure& walker : frame_.walkers) append_trajectory_row(rows_, time, world.name_of(walker), walker);
    if (rows_.size() < kBatchBytes) return;
    output_.write(rows_);
    rows_.clear();
  }

  void finish() { output_.finish(rows_); }

 private:
  static constexpr std::size_t kBatchBytes = 1U << 18U;

  Output output_;
  Frame frame_;
  std::string rows_{kTrajectoryHeader};
};

/// Refuses outputs that would overwrite each other or an input. Returns whether one takes standard output.
bool claim_outputs(const Options& options) {
  std::map<std::filesystem::path, std::string> users;
  const auto claim = [&](const std::string& user, const std::optional<std::string>& name, bool may_share = false) {
    if (!name || *name == "/dev/null") return;
    std::error_code fault;  // Opening reports it.
    const auto path = is_standard_output(*name) ? "-" : weakly_canonical(std::filesystem::absolute(*name), fault);
    const auto [other, is_new] = users.emplace(path, user);
    if (!fault && !is_new && !may_share) {
      throw InputError({user}, '"' + *name + "\" is already used for " + other->second, "give it a file of its own");
    }
  };
  claim("the scenario", options.scenario.file);
  claim("--save", options.outputs.save);
  claim("--restore", options.scenario.restore, true);  // A snapshot may replace the one that it came from.
  claim("--summary", options.outputs.summary);
  claim("--trajectories", options.outputs.trajectories);
  return users.contains("-");
}

void simulate(World& world, Recorder& recorder, std::optional<TrajectoryWriter>& trajectories) {
  Progress progress;
  while (!world.finished() && !interrupted()) {
    world.step();
    recorder.record();
    if (trajectories) trajectories->add(world);
    progress.show(world);
  }
  if (trajectories) trajectories->finish();
}

}  // namespace

bool run(const Options& options) {
  const bool standard_output_is_taken = claim_outputs(options);
  World world = load_world(options.scenario, kDefaultDuration);

  catch_interrupts();
  std::optional<Output> summary_file(options.outputs.summary);
  std::optional<Output> snapshot_file(options.outputs.save);
  std::optional<TrajectoryWriter> trajectories(options.outputs.trajectories);

  Recorder recorder(world);
  std::exception_ptr failure;
  try {
    simulate(world, recorder, trajectories);
  } catch (const WriteError&) {
    failure = std::current_exception();  // The other outputs are still worth having.
    trajectories.reset();
  }

  const Summary summary = recorder.summary();
  if (snapshot_file) snapshot_file->finish(world.save());
  if (summary_file) summary_file->finish(summary_json(summary));
  if (failure) std::rethrow_exception(failure);

  if (standard_output_is_taken) {
    std::cerr << summary_text(summary);
  } else {
    print(summary_text(summary));
  }
  warn(summary_warnings(summary));
  return summary.complete;
}

}  // namespace crossway::cli
