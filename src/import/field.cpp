#include "import/field.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>
#include <vector>

#include "import/counts/counts.hpp"
#include "import/event_log/event_log.hpp"
#include "import/utdf/utdf.hpp"
#include "scenario/field.hpp"

namespace crossway {
namespace {

using scenario::Field;

struct Stretch {
  double start = 0;  ///< The time of day.
  double duration = 0;
};

/// Counts say how long a run is. A log does where there are none.
std::vector<Stretch> stretches_of(const Field& field) {
  std::vector<Stretch> all;
  all.reserve(field.counts.size() + field.logs.size());
  for (const auto& file : field.counts) all.push_back({file.content->start, file.content->duration});
  if (!all.empty()) return all;
  for (const auto& file : field.logs) all.push_back({file.content->start, file.content->duration});
  return all;
}

void cover(const Field& field, TimesGiven given, RunSettings& run) {
  const std::vector<Stretch> all = stretches_of(field);
  if (all.empty()) return;
  const auto length_from = [&](double clock) {
    double end = 0;
    for (const Stretch& each : all) {
      end = std::max(end, scenario::time_in_run(each.start, each.duration, clock) + each.duration);
    }
    return end;
  };
  // The start that the others follow soonest, which is not the least if they pass midnight.
  const auto wait_from = [&](const Stretch& first) {
    double longest = 0;
    for (const Stretch& each : all) longest = std::max(longest, scenario::time_in_run(each.start, 0, first.start));
    return longest;
  };
  if (!given.clock_start) run.clock_start = std::ranges::min(all, {}, wait_from).start;
  if (!given.duration) run.duration = length_from(run.clock_start);
}

bool is_node_of_another(const Field& field, const std::string& node) {
  const auto names_it = [&](const auto& file) { return file.node == node; };
  return std::ranges::any_of(field.timings, names_it) || std::ranges::any_of(field.logs, names_it);
}

}  // namespace

TimesGiven times_given(const scenario::Node& document, std::span<const std::string> overrides) {
  const auto is_set = [&](std::string_view key) {
    return std::ranges::any_of(overrides, [&](std::string_view assignment) {
      assignment.remove_prefix(std::min(assignment.find_first_not_of(' '), assignment.size()));
      return assignment.substr(0, assignment.find_first_of("= ")) == key;
    });
  };
  const scenario::Node* run = is_set("counts") || is_set("signal_log") ? nullptr : document.find("run");
  const auto is_given = [&](const std::string& key) {
    return is_set("run." + key) || (run != nullptr && run->find(key) != nullptr);
  };
  return {.clock_start = is_given("clock_start"), .duration = is_given("duration")};
}

void read_field_files(Scenario& scenario, TimesGiven given) {
  if (!scenario.field) return;
  Field field = *scenario.field;
  Warnings& warnings = scenario.warnings;
  for (auto& file : field.counts) {
    if (file.content) continue;
    const bool shares_node = is_node_of_another(field, file.node);
    utdf::match_streets(file.path, scenario, file.node, file.junction);
    file.content = std::make_shared<const scenario::CountSheet>(counts::read(file, warnings, shares_node));
  }
  for (auto& file : field.timings) {
    if (file.content) continue;
    utdf::match_streets(file.path, scenario, file.node, file.junction);
    scenario::TimingSheet sheet = utdf::read_timing(file, warnings);
    if (!file.gives_plan) sheet.plan.reset();
    file.content = std::make_shared<const scenario::TimingSheet>(std::move(sheet));
  }
  for (auto& file : field.logs) {
    if (!file.content) file.content = std::make_shared<const scenario::EventLog>(event_log::read(file, warnings));
  }
  // The street names of a timing sheet may have told which junction is meant.
  if (field.timings.size() == 1 && field.counts.size() == 1 && field.counts.front().junction.empty()) {
    field.counts.front().junction = field.timings.front().junction;
  }
  cover(field, given, scenario.run);
  scenario.field = std::make_shared<const Field>(std::move(field));
}

}  // namespace crossway
