#include "layout/field/log.hpp"

#include <algorithm>
#include <format>
#include <memory>
#include <set>

#include "scenario/names.hpp"

namespace crossway::layout {
namespace {

using scenario::EventLog;

constexpr double kTenth = 0.1;

void warn_of_times(const LoggedJunction& logged, const RunSettings& run, Warnings& warnings) {
  const std::string& path = logged.file->path;
  if (!logged.is_within(run)) {
    const auto clock = [](double time) {
      const int minutes = static_cast<int>(time / 60);
      return std::format("{:02}:{:02}", minutes / 60, minutes % 60);
    };
    warnings.push_back(std::format(
        "{} starts at {} and has no events within this run, which starts at {}; change run.clock_start or --duration",
        path, clock(logged.log().start), clock(run.clock_start)));
  } else if (run.step > kTenth + 1e-9 && !logged.log().phases.empty()) {
    warnings.push_back(
        std::format("the lights follow {} only to the step of {} s; --step 0.1 keeps its tenths", path, run.step));
  }
}

/// Count sheets come before a log's detectors, and those before the volumes of a timing sheet.
void meet_counts(LoggedJunction& logged, const scenario::Field& field, std::vector<CountedJunction>& counted) {
  const auto same = std::ranges::find_if(
      counted, [&](const CountedJunction& each) { return each.legs.junction == logged.legs.junction; });
  if (same == counted.end()) {
    counted.push_back({.legs = logged.legs, .files = {logged.file->path}});
    return;
  }
  const bool is_sheet =
      std::ranges::contains(field.counts, same->files.front(), &scenario::FieldFile<scenario::CountSheet>::path);
  for (const CountedStream& stream : same->streams) {
    if (stream.what.walkers) {
      logged.has_counted_walkers = logged.has_counted_walkers || !stream.periods.empty();
    } else if (is_sheet && !is_rider(stream.what.kind.value_or(Kind::Car))) {
      logged.has_counted_vehicles = true;
    }
  }
}

}  // namespace

SignalId LoggedJunction::signal(const Site& site) const {
  for (const TrackId id : site.junctions[legs.junction].movements) {
    if (site.tracks[id].signal) return site.tracks[id].signal;
  }
  return {};
}

nema::Wiring LoggedJunction::wiring(const Site& site) const {
  std::set<int> phases;
  for (const EventLog::Output& phase : log().phases) phases.insert(phase.number);
  if (!phases.empty() && nema::has_numbers(site.signals[signal(site)])) {
    for (const EventLog::Output& walk : log().walks) phases.insert(walk.number);
  }
  return nema::wiring_of(site, signal(site), phases);
}

std::vector<LoggedJunction> place_logs(Draft& draft, Scenario& copy, std::vector<CountedJunction>& counted) {
  std::vector<LoggedJunction> all;
  if (!copy.field || copy.field->logs.empty()) return all;
  const auto field = std::make_shared<scenario::Field>(*copy.field);
  for (auto& file : field->logs) {
    if (!file.content) continue;
    Legs legs = choose_junction(draft, {.name = file.junction, .source = file.named_at, .file = file.path});
    file.junction = draft.site.junctions[legs.junction].name;
    if (legs.parts.size() > 1) {
      throw InputError(file.named_at, "junction " + in_quotes(file.junction) + " is a roundabout, with no phases",
                       "give the log a junction that can have a signal");
    }
    if (std::ranges::any_of(all, [&](const LoggedJunction& other) { return other.legs.junction == legs.junction; })) {
      throw InputError(file.named_at, "junction " + in_quotes(file.junction) + " has two event logs",
                       "join them into one file");
    }
    const auto own = std::ranges::find(copy.junctions, file.junction, &scenario::Junction::id);
    if (own != copy.junctions.end()) own->control = scenario::Control::Signal;
    const EventLog& log = *file.content;
    const bool has_people = !log.walks.empty() || !log.buttons.empty();
    // Crosswalks get lights only in a scenario with walkers.
    if (has_people && !copy.has_walkers() && !draft.site.junctions[legs.junction].crosswalks.empty()) {
      copy.spawners.push_back({.id = "people", .source = file.named_at});
    }
    all.push_back({.file = &file,
                   .legs = std::move(legs),
                   .shift = scenario::time_in_run(log.start, log.duration, copy.run.clock_start)});
    meet_counts(all.back(), *field, counted);
    warn_of_times(all.back(), copy.run, draft.site.warnings);
  }
  copy.field = field;
  return all;
}

}  // namespace crossway::layout
