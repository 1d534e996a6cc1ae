#include <algorithm>
#include <exception>
#include <filesystem>
#include <functional>
#include <iostream>
#include <list>
#include <map>
#include <optional>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/interrupt.hpp"
#include "cli/load.hpp"
#include "cli/output.hpp"
#include "cli/simulate.hpp"
#include "core/garage.hpp"
#include "measure/lights.hpp"
#include "measure/recorder.hpp"
#include "measure/telemetry.hpp"
#include "measure/trajectories.hpp"
#include "report/run_report.hpp"
#include "site/physical.hpp"

namespace crossway::cli {
namespace {

/// A CSV file that gets rows after every step.
class Log {
 public:
  using AddRows = std::function<void(std::string& csv, double time, const World& world, const Frame& frame)>;

  Log(const std::string& name, std::string header, AddRows add_rows)
      : output_(name), rows_(std::move(header)), add_rows_(std::move(add_rows)) {}

  void add(const World& world, const Frame& frame) {
    add_rows_(rows_, world.settings().clock_start + frame.time, world, frame);
    if (rows_.size() < kBatchBytes) return;
    output_.write(rows_);
    rows_.clear();
  }

  void finish() { output_.finish(rows_); }

 private:
  static constexpr std::size_t kBatchBytes = 1U << 18U;

  Output output_;
  std::string rows_;
  AddRows add_rows_;
};

void add_trajectories(std::string& csv, double time, const World& world, const Frame& frame) {
  const Site& site = world.site();
  for (const Body& body : frame.bodies)
    append_trajectory_row(csv, time, world.name_of(body), body, site.types[body.type]);
  for (const Figure& walker : frame.walkers) append_trajectory_row(csv, time, world.name_of(walker), walker);
  for (const CarPose& pose : frame.cars) append_trajectory_row(csv, time, pose, *site.physical);
  for (const GuestPose& guest : frame.guests) append_trajectory_row(csv, time, guest, site.physical.get());
}

void add_telemetry(std::string& csv, double time, const World& world, const Frame& frame) {
  for (const CarPose& pose : frame.cars) {
    const Physical& physical = *world.site().physical;
    const Car& car = physical.cars[pose.car];
    append_telemetry_row(csv, time, car.name, pose, physical.models[car.model].strut.has_value());
  }
  for (const GuestPose& guest : frame.guests)
    append_telemetry_row(csv, time, guest.name, guest.pose, guest.model->strut.has_value());
}

void log_lights(const std::string& name, const World& world, std::list<Log>& logs) {
  auto add_rows = [writer = LightsWriter(world.site())](std::string& csv, double time, const World& /*world*/,
                                                        const Frame& frame) mutable {
    writer.append_rows(csv, time, frame);
  };
  Frame first;
  world.capture(first);
  logs.emplace_back(name, std::string(kLightsHeader), std::move(add_rows)).add(world, first);
}

/// Refuses outputs that would overwrite each other or an input. Returns whether one takes standard output.
bool claim_outputs(const Options& options, const FieldFiles& field_files = {}) {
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
  for (const auto& [what, path] : field_files) claim("an input (" + what + ")", path, true);
  claim("--replay", options.replay);
  claim("--record", options.record);
  claim("--save", options.outputs.save);
  claim("--restore", options.scenario.restore, true);  // A snapshot may replace the one that it came from.
  claim("--summary", options.outputs.summary);
  claim("--trajectories", options.outputs.trajectories);
  claim("--telemetry", options.outputs.telemetry);
  claim("--lights", options.outputs.lights);
  claim("--report", options.outputs.report);
  claim("--tables", options.outputs.tables);
  return users.contains("-");
}

void record_run(World& world, Tape& tape, Recorder& recorder, std::optional<report::Observer>& observer,
                std::list<Log>& logs) {
  Frame frame;
  simulate(world, tape, [&] {
    recorder.record();
    if (observer) observer->record(world);
    if (!logs.empty()) world.capture(frame);
    for (Log& log : logs) log.add(world, frame);
  });
  for (Log& log : logs) log.finish();
}

/// A report is passed on, so it names files without their folders.
std::vector<report::Page::Fact> inputs_of(const Options& options, const FieldFiles& field_files) {
  std::vector<report::Page::Fact> inputs;
  const auto add_file = [&](const std::string& what, const std::optional<std::string>& path) {
    if (path) inputs.emplace_back(what, std::filesystem::path(*path).filename().string());
  };
  add_file("Scenario", options.scenario.file);
  for (const auto& [what, path] : field_files) add_file(what, path);
  add_file("Snapshot", options.scenario.restore);
  add_file("Recording", options.replay);
  const std::vector<std::string> from_flags = as_overrides(options.field, false);
  for (const std::string& assignment : options.scenario.overrides) {
    if (!std::ranges::contains(from_flags, assignment)) inputs.emplace_back("Changed", assignment);
  }
  inputs.emplace_back("Program", "Crossway " CROSSWAY_VERSION);
  return inputs;
}

bool has_rigid_bodies(const Site& site) {
  return (site.physical && !site.physical->cars.empty()) || site.game || (site.garage && !site.garage->flows.empty());
}

}  // namespace

bool run(const Options& options) {
  const bool standard_output_is_taken = claim_outputs(options);
  Tape tape(options);
  World world = tape.load(kDefaultDuration);
  claim_outputs(options, tape.field_files());

  catch_interrupts();
  std::optional<Output> summary_file(options.outputs.summary);
  std::optional<Output> snapshot_file(options.outputs.save);
  std::optional<Output> report_file(options.outputs.report);
  std::optional<Output> tables_file(options.outputs.tables);
  std::list<Log> logs;
  if (const auto& name = options.outputs.trajectories)
    logs.emplace_back(*name, std::string(kTrajectoryHeader), add_trajectories);
  if (const auto& name = options.outputs.lights) log_lights(*name, world, logs);
  if (const auto& name = options.outputs.telemetry) {
    logs.emplace_back(*name, telemetry_header(), add_telemetry);
    if (!has_rigid_bodies(world.site()) && !options.replay)
      tell("warning", "the scenario has no [[car]], so --telemetry gets no rows");
  }

  if (!options.replay) start_game(world, tape);
  Recorder recorder(world);
  std::optional<report::Observer> observer;
  if (report_file) observer.emplace(world, recorder.results_meter());
  std::exception_ptr failure;
  try {
    record_run(world, tape, recorder, observer, logs);
  } catch (const WriteError&) {
    failure = std::current_exception();  // The other outputs are still worth having.
    logs.clear();
  }

  Summary summary = recorder.summary();
  summary.complete = is_complete(world, tape);
  const bool tape_is_sound = tape.finish(world);
  if (snapshot_file) {
    if (world.substeps_done() > 0) world.step();  // A replay may end inside a tick, and a snapshot cannot.
    snapshot_file->finish(world.save());
  }
  if (summary_file) {
    write_summary_json(summary, std::bind_front(&Output::write, &*summary_file));
    summary_file->finish({});
  }
  if (tables_file) tables_file->finish(results_csv(summary.results));
  if (report_file && observer)
    report_file->finish(report::run_report(world, summary, *observer, inputs_of(options, tape.field_files())));
  if (failure) std::rethrow_exception(failure);

  if (standard_output_is_taken) {
    std::cerr << summary_text(summary);
  } else {
    print(summary_text(summary));
  }
  warn(summary_warnings(summary));
  return summary.complete && tape_is_sound;
}

}  // namespace crossway::cli
