#include "simulation.hpp"

#include <algorithm>
#include <format>
#include <stdexcept>

#include "import/load.hpp"
#include "layout/consume.hpp"
#include "live/translate.hpp"
#include "readings.hpp"

namespace crossway::embed {
namespace {

constexpr std::size_t kMostEvents = 100'000;
/// A host that falls further behind the clock than this does not race to make it good.
constexpr std::chrono::milliseconds kMostLag{250};

/// -1 leaves the scenario's own.
template <class Value, class Setting>
void override_with(Value value, const char* name, double least, double most, Setting& setting) {
  if (value == -1) return;
  const auto number = static_cast<double>(value);
  if (std::isnan(number) || number < least || number > most)
    throw std::invalid_argument(std::format("{} is {}\n  fix: give one from {:g} to {:g}", name, value, least, most));
  setting = value;
}

World load(const std::string& path, const CwOptions& options) {
  std::vector<std::string> overrides;
  for (std::uint32_t i = 0; i < options.override_count; ++i) {
    if (options.overrides == nullptr || options.overrides[i] == nullptr)
      throw std::invalid_argument("an override is null");
    overrides.emplace_back(options.overrides[i]);
  }
  Scenario scenario = load_scenario(path, overrides);
  override_with(options.step, "step", 0.02, 1, scenario.run.step);
  override_with(options.duration, "duration", 1e-3, 1e9, scenario.run.duration);
  override_with(options.demand_scale, "demand_scale", 0, 1000, scenario.run.demand_scale);
  override_with(options.seed, "seed", 0, 9.2233720368547758e18, scenario.run.seed);
  override_with(options.threads, "threads", 1, 1024, scenario.run.threads);
  const RunSettings settings = scenario.run;
  return {std::make_shared<const Site>(consume(std::move(scenario))), settings};
}

}  // namespace

Simulation::Simulation(const std::string& path, const CwOptions& options)
    : world_(load(path, options)), directory_(world_.shared_site()), recorder_(std::in_place, world_) {}

std::optional<Simulation::Clock::time_point> Simulation::step() {
  has_frame_ = has_poses_ = false;
  world_.step();
  recorder_->record();
  append_events(world_, events_);
  for (; events_.size() > kMostEvents; ++events_dropped_) events_.pop_front();
  if (window_) window_->record();
  if (speed_ == 0) return std::nullopt;
  const std::chrono::duration<double> tick(world_.settings().step / speed_);
  step_due_ = std::max(step_due_, Clock::now() - kMostLag) + std::chrono::duration_cast<Clock::duration>(tick);
  return step_due_;
}

CwStatus Simulation::status() const {
  const Totals& totals = world_.totals();
  return {.time = world_.time(),
          .step = world_.settings().step,
          .tick = world_.tick(),
          .requested = totals.requested,
          .waiting_to_enter = totals.waiting_to_enter,
          .running = totals.running,
          .arrived = totals.arrived,
          .removed = totals.removed,
          .walking = world_.walker_totals().walking,
          .events_dropped = events_dropped_,
          .finished = world_.finished() ? 1U : 0U,
          .signals = static_cast<std::uint32_t>(world_.site().signals.size())};
}

const Frame& Simulation::frame() {
  if (!has_frame_) world_.capture(frame_);
  has_frame_ = true;
  return frame_;
}

const std::vector<CwPose>& Simulation::poses() {
  if (!has_poses_) list_poses(world_, frame(), poses_);
  has_poses_ = true;
  return poses_;
}

std::string Simulation::text(CwText which) const {
  if (which == CW_TEXT_SITE) return describe_site(directory_);
  if (which == CW_TEXT_SUMMARY) return summary_json(recorder_->summary());
  if (which != CW_TEXT_WARNINGS) throw std::invalid_argument("there is no such text");
  std::string lines;
  for (const Warnings* warnings : {&world_.site().warnings, &world_.restore_warnings()}) {
    for (const std::string& warning : *warnings) lines += warning + '\n';
  }
  return lines;
}

std::string Simulation::name(CwNamed what, std::uint64_t id) {
  const Site& site = world_.site();
  if (what == CW_NAME_OF_TRACK && id < site.tracks.size()) return site.tracks[TrackId(id)].name;
  if (what == CW_NAME_OF_CROSSING && id < site.crossings.size()) return site.crossings[CrossingId(id)].name;
  if (const auto name = what == CW_NAME_OF_BODY ? name_of_body(world_, frame(), id) : std::nullopt) return *name;
  throw std::invalid_argument(std::format("nothing of that kind has the id {}", id));
}

void Simulation::submit(const std::vector<live::Action>& actions) {
  for (const live::Action& action : actions) {
    const std::string fault = world_.fault_in({.tick = world_.tick(), .action = action});
    if (!fault.empty()) throw live::Refused(fault);
  }
  for (const live::Action& action : actions) world_.submit({.tick = world_.tick(), .action = action});
}

void Simulation::command(std::string_view messages) {
  std::vector<live::Action> actions;
  for (const live::Message& message : live::read_messages(messages)) {
    if (!message.fault.empty()) throw InputError({"the message"}, message.fault, "see the messages of live feeds");
    actions.append_range(actions_for(message, directory_, world_));
  }
  submit(actions);
}

void Simulation::restore(std::string_view snapshot) {
  world_.restore(snapshot, "the snapshot");
  has_frame_ = has_poses_ = false;
  events_.clear();
  recorder_.emplace(world_);
  if (window_) window_->start_over();
}

std::string Simulation::view(int port, double speed) {
  if (speed != 0 && (std::isnan(speed) || speed < 0.01))
    throw std::invalid_argument(std::format("speed is {}\n  fix: give 0.01 or more, or 0 for no waiting", speed));
  try {
    if (!window_) window_.emplace(world_, guard, port);
  } catch (const std::system_error& error) {
    throw std::runtime_error(
        std::format("cannot listen on port {}: {}\n  fix: give another, or 0", port, error.code().message()));
  }
  speed_ = speed;
  step_due_ = Clock::now();
  return std::format("http://127.0.0.1:{}/", window_->port());
}

}  // namespace crossway::embed
