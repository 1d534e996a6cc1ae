#include <algorithm>
#include <exception>
#include <filesystem>
#include <format>
#include <iostream>
#include <list>
#include <map>
#include <optional>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/interrupt.hpp"
#include "cli/load.hpp"
#include "cli/output.hpp"
#include "measure/recorder.hpp"
#include "measure/telemetry.hpp"
#include "measure/trajectories.hpp"
#include "site/physical.hpp"

namespace crossway::cli {
namespace {

/// A CSV file that gets rows after every step.
class Log {
 public:
  using AddRows = void (*)(std::string& csv, double time, const World& world, const Frame& frame);

  Log(const std::string& name, std::string header, AddRows add_rows)
      : output_(name), rows_(std::move(header)), add_rows_(add_rows) {}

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
}

void add_telemetry(std::string& csv, double time, const World& world, const Frame& frame) {
  for (const CarPose& pose : frame.cars) {
    const Physical& physical = *world.site().physical;
    const Car& car = physical.cars[pose.car];
    append_telemetry_row(csv, time, car.name, pose, physical.models[car.model].strut.has_value());
  }
}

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
  claim("--telemetry", options.outputs.telemetry);
  return users.contains("-");
}

/// How long a run with no duration waits for its cars. One whose way is barred would keep it going for ever.
double patience_for_cars(const World& world) {
  constexpr double kCrawl = 1;
  constexpr double kGrace = 300;
  if (world.settings().duration || !world.site().physical) return kForever;
  const Physical& physical = *world.site().physical;
  double longest = 0;
  for (const Car& car : physical.cars) {
    const double speed = car.speed_limit > 0 ? std::min(kCrawl, car.speed_limit / 2) : kCrawl;
    if (car.course) longest = std::max(longest, physical.courses[car.course].path.length() / speed);
  }
  const bool has_demand = !world.site().flows.empty() || !world.site().walker_groups.empty();
  return std::max(has_demand ? kDefaultDuration : 0, kGrace + longest);
}

/// Names the first car that is still on its way, if there is one.
bool report_straggler(const World& world) {
  const auto& cars = world.site().physical->cars;
  const auto ids = cars.ids();
  const auto late = std::ranges::find_if(ids, [&](CarId id) { return !world.record_of(id).finished; });
  if (late == ids.end()) return false;
  tell("warning",
       std::format(
           R"(car "{}" has not come to the end of its course after {:.0f} s. Clear its way, or give a --duration)",
           cars[*late].name, world.time()));
  return true;
}

void simulate(World& world, Recorder& recorder, std::list<Log>& logs) {
  Progress progress;
  Frame frame;
  const double patience = patience_for_cars(world);
  while (!world.finished() && !interrupted()) {
    if (world.time() >= patience && report_straggler(world)) break;
    world.step();
    recorder.record();
    if (!logs.empty()) world.capture(frame);
    for (Log& log : logs) log.add(world, frame);
    progress.show(world);
  }
  for (Log& log : logs) log.finish();
}

}  // namespace

bool run(const Options& options) {
  const bool standard_output_is_taken = claim_outputs(options);
  World world = load_world(options.scenario, kDefaultDuration);

  catch_interrupts();
  std::optional<Output> summary_file(options.outputs.summary);
  std::optional<Output> snapshot_file(options.outputs.save);
  std::list<Log> logs;
  if (const auto& name = options.outputs.trajectories)
    logs.emplace_back(*name, std::string(kTrajectoryHeader), add_trajectories);
  if (const auto& name = options.outputs.telemetry) {
    logs.emplace_back(*name, telemetry_header(), add_telemetry);
    if (!world.site().physical || world.site().physical->cars.empty())
      tell("warning", "the scenario has no [[car]], so --telemetry gets no rows");
  }

  Recorder recorder(world);
  std::exception_ptr failure;
  try {
    simulate(world, recorder, logs);
  } catch (const WriteError&) {
    failure = std::current_exception();  // The other outputs are still worth having.
    logs.clear();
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
