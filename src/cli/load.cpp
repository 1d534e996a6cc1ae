#include "cli/load.hpp"

#include <algorithm>
#include <filesystem>
#include <memory>

#include "cli/console.hpp"
#include "cli/huge_pages.hpp"
#include "cli/map_report.hpp"
#include "core/input_file.hpp"
#include "edit/files/scenario_file.hpp"
#include "import/load.hpp"
#include "layout/consume.hpp"
#include "scenario/field.hpp"
#include "site/physical.hpp"

namespace crossway::cli {
namespace {

constexpr std::size_t kLargestSnapshot = 8192 * kMegabyte;

Scenario read_to_edit(const ScenarioOptions& options) {
  const edit::Origin origin{.file = options.file, .overrides = options.overrides};
  if (origin.is_imported()) return load_scenario(options.file, options.overrides);
  const std::filesystem::path folder = origin.file.parent_path();
  if (std::error_code ignored; !folder.empty() && !is_directory(folder, ignored)) {
    throw InputError({options.file}, "its folder does not exist", "check its name, or make the folder first");
  }
  return edit::ScenarioFile(origin, edit::Folders::usual()).read();
}

bool is_endless(const Period& period) { return period.spacing != Period::Spacing::Single && period.end == kForever; }

bool never_ends(const WalkerGroup& group) {
  return group.wanderers > 0 || std::ranges::any_of(group.periods, is_endless) ||
         std::ranges::any_of(group.surges, [](const Surge& surge) { return surge.every != kForever; });
}

bool has_endless_demand(const Site& site) {
  return std::ranges::any_of(site.flows,
                             [](const Flow& flow) { return std::ranges::any_of(flow.periods, is_endless); }) ||
         std::ranges::any_of(site.walker_groups, never_ends);
}

/// Only a car on an open course comes to an end.
bool has_endless_bodies(const Site& site) {
  if (!site.physical) return false;
  const Physical& physical = *site.physical;
  if (physical.cars.empty()) return std::ranges::any_of(physical.props, &Prop::is_loose);
  return std::ranges::any_of(physical.cars, [&](const Car& car) { return !car.course || physical.route_of(car).loop; });
}

}  // namespace

/// A game ends with its round.
bool is_open_ended(const Site& site) { return !site.game && (has_endless_demand(site) || has_endless_bodies(site)); }

FieldFiles files_of(const scenario::Field& field) {
  FieldFiles files;
  for (const auto& file : field.counts) files.emplace_back("Counts", file.path);
  for (const auto& file : field.timings) files.emplace_back("Timing sheet", file.path);
  for (const auto& file : field.logs) {
    files.emplace_back("Event log", file.path);
    if (!file.detectors.empty()) files.emplace_back("Detectors", file.detectors);
  }
  return files;
}

void apply(const ScenarioOptions& options, RunSettings& settings) {
  if (options.duration) settings.duration = options.duration;
  settings.step = options.step.value_or(settings.step);
  settings.seed = options.seed.value_or(settings.seed);
  settings.threads = options.threads.value_or(settings.threads);
  settings.demand_scale = options.demand_scale.value_or(settings.demand_scale);
  settings.warm_up = options.warm_up.value_or(settings.warm_up);
  settings.interval = options.interval.value_or(settings.interval);
}

/// The scenario is let go before the world is made, so that the two are never in memory together.
std::pair<std::shared_ptr<const Site>, RunSettings> load_site(const ScenarioOptions& options, FieldFiles* named) {
  Scenario scenario = options.may_be_empty ? read_to_edit(options) : load_scenario(options.file, options.overrides);
  apply(options, scenario.run);
  tell_driving_side(scenario);
  if (named != nullptr && scenario.field) *named = files_of(*scenario.field);
  const RunSettings settings = scenario.run;
  auto site = std::make_shared<const Site>(consume(std::move(scenario)));
  prefer_huge_pages();
  warn(site->warnings);
  return {std::move(site), settings};
}

World load_world(const ScenarioOptions& options, std::optional<double> if_endless, FieldFiles* named) {
  auto [site, settings] = load_site(options, named);
  if (!settings.duration && is_open_ended(*site)) settings.duration = if_endless;
  World world(site, settings);
  if (options.restore) {
    world.restore(read_given_file(*options.restore, "snapshot", kLargestSnapshot), *options.restore);
    warn(world.restore_warnings());
    if (world.finished()) {
      tell("warning", "the snapshot is from the end of the run. To go on, give a longer --duration: it counts from 0");
    }
  }
  return world;
}

}  // namespace crossway::cli
