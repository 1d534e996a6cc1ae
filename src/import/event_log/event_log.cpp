#include "import/event_log/event_log.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <map>
#include <span>
#include <tuple>

#include "import/event_log/detectors.hpp"
#include "import/event_log/events.hpp"

namespace crossway::event_log {
namespace {

using scenario::EventLog;

constexpr int kButtonOff = 89;
constexpr int kButtonOn = 90;
constexpr double kLongestYellow = 7;
constexpr double kStanding = 6;  // Seconds on a detector.

enum class Lights : std::uint8_t { Phase, Walk, Overlap };

struct Meaning {
  int code;
  Lights lights;
  Aspect aspect;
};
constexpr auto kMeanings = std::to_array<Meaning>({{1, Lights::Phase, Aspect::Green},
                                                   {7, Lights::Phase, Aspect::Yellow},
                                                   {8, Lights::Phase, Aspect::Yellow},
                                                   {9, Lights::Phase, Aspect::Red},
                                                   {10, Lights::Phase, Aspect::Red},
                                                   {11, Lights::Phase, Aspect::Red},
                                                   {12, Lights::Phase, Aspect::Red},
                                                   {21, Lights::Walk, Aspect::Green},
                                                   {22, Lights::Walk, Aspect::Yellow},
                                                   {23, Lights::Walk, Aspect::Red},
                                                   {24, Lights::Walk, Aspect::Red},
                                                   {61, Lights::Overlap, Aspect::Green},
                                                   {62, Lights::Overlap, Aspect::Green},
                                                   {63, Lights::Overlap, Aspect::Yellow},
                                                   {64, Lights::Overlap, Aspect::Red},
                                                   {65, Lights::Overlap, Aspect::Red},
                                                   {66, Lights::Overlap, Aspect::Red}});
constexpr int kTrailingGreen = 62;
constexpr int kYellowEnds = 9;
constexpr int kRedBegins = 10;

struct Step {
  double time = 0;
  Aspect aspect = Aspect::Red;
  int code = 0;
};

/// What was showing when the log began follows from the first thing that happens.
Aspect aspect_before(const Step& first) {
  if (first.aspect == Aspect::Yellow || first.code == kTrailingGreen) return Aspect::Green;
  const bool ends_a_yellow = first.code == kYellowEnds || first.code == kRedBegins;
  return ends_a_yellow && first.time < kLongestYellow ? Aspect::Yellow : Aspect::Red;
}

/// Whether an event is missing between the two. Several codes say yellow, and several say red.
bool is_unpaired(Aspect shown, const Step& step) {
  if (step.aspect == Aspect::Green) return shown != Aspect::Red && step.code != kTrailingGreen;
  return shown == (step.aspect == Aspect::Yellow ? Aspect::Red : Aspect::Green);
}

EventLog::Output output_of(int number, std::vector<Step> steps, EventLog::Tally& tally) {
  // Within one tenth, a cycle ends before the next begins.
  std::ranges::stable_sort(steps, {},
                           [](const Step& step) { return std::pair(step.time, step.aspect == Aspect::Green); });
  EventLog::Output output{.number = number, .changes = {{.aspect = aspect_before(steps.front())}}};
  for (const Step& step : steps) {
    EventLog::Change& last = output.changes.back();
    if (is_unpaired(last.aspect, step)) ++tally.unpaired;
    if (step.time == last.time) {
      last.aspect = step.aspect;
    } else if (step.aspect != last.aspect) {
      output.changes.push_back({step.time, step.aspect});
    }
  }
  return output;
}

/// `events` are one detector's. Some logs have no "off" at all.
Trace trace_of(std::span<const Event> events, EventLog::Tally& tally) {
  const bool has_offs = std::ranges::contains(events, kDetectorOff, &Event::code);
  Trace trace;
  bool is_on = events.front().code == kDetectorOff;
  for (std::size_t i = 0; i < events.size(); ++i) {
    const Event& event = events[i];
    if (i + 1 < events.size() && events[i + 1].milliseconds == event.milliseconds) {
      // On and off within one tenth, in either order.
      trace.hits.push_back(events[++i].time());
      continue;
    }
    const bool comes_on = event.code == kDetectorOn;
    if (comes_on == is_on && has_offs) ++tally.unpaired;
    if (comes_on) {
      trace.hits.push_back(event.time());
    } else if (is_on && !trace.hits.empty() && event.time() - trace.hits.back() > kStanding) {
      trace.releases.push_back(event.time());
    }
    is_on = comes_on;
  }
  return trace;
}

Traces sort_out(std::span<const Event> events, EventLog& log) {
  std::map<std::pair<Lights, int>, std::vector<Step>> steps;
  std::map<int, std::vector<Event>> detections;
  std::map<int, std::vector<double>> presses;
  for (const Event& event : events) {
    const auto* const meaning = std::ranges::find(kMeanings, event.code, &Meaning::code);
    if (meaning != kMeanings.end() && event.parameter > 0) {
      steps[{meaning->lights, event.parameter}].push_back({event.time(), meaning->aspect, event.code});
    } else if (event.code == kDetectorOn || event.code == kDetectorOff) {
      detections[event.parameter].push_back(event);
    } else if (event.code == kButtonOn) {
      presses[event.parameter].push_back(event.time());
    } else if (event.code != kButtonOff) {
      ++log.tally.unknown;
    }
  }
  const std::array outputs{&log.phases, &log.walks, &log.overlaps};
  for (auto& [key, own] : steps) {
    EventLog::Output output = output_of(key.second, std::move(own), log.tally);
    // A phase that is never green is not served, though a walk that never comes is still known not to.
    if (key.first != Lights::Walk && !std::ranges::contains(output.changes, Aspect::Green, &EventLog::Change::aspect)) {
      continue;
    }
    outputs.at(std::to_underlying(key.first))->push_back(std::move(output));
  }
  for (auto& [phase, times] : presses) log.buttons.push_back({phase, std::move(times)});
  Traces traces;
  for (const auto& [number, own] : detections) {
    if (Trace trace = trace_of(own, log.tally); !trace.hits.empty()) traces[number] = std::move(trace);
  }
  return traces;
}

std::string tell_guesses(const std::string& path, const EventLog& log) {
  std::string guesses;
  for (const EventLog::Detector& detector : log.detectors) {
    guesses += std::format("{}detector {} for phase {}", guesses.empty() ? "" : ", ", detector.number, detector.phase);
  }
  return std::format(
      "{} does not say which detector serves which phase, so {}; give --detectors FILE to count every lane", path,
      guesses.empty() ? "none brings in vehicles" : "one lane of each is guessed: " + guesses);
}

}  // namespace

EventLog read(const scenario::FieldFile<EventLog>& file, Warnings& warnings) {
  EventLog log;
  const Traces traces = sort_out(read_events(file, log, warnings), log);
  if (log.phases.empty() && traces.empty()) {
    throw InputError({file.path}, "no phase turns green in this log (code 1), and no detector comes on (code 82)",
                     "give a log in the Indiana event codes, and check that its columns have the right headings");
  }
  const EventLog::Tally& tally = log.tally;
  if (tally.unpaired + tally.unknown + tally.repeated > 0) {
    warnings.push_back(std::format(
        "{} has {} events: {} unpaired, {} repeated, and {} with unknown or unused codes, which are skipped", file.path,
        tally.events, tally.unpaired, tally.repeated, tally.unknown));
  }
  if (!file.detectors.empty()) {
    log.detectors = mapped_detectors(file.detectors, file.named_at, log, traces, warnings);
  } else if (!traces.empty()) {
    log.detectors = guessed_detectors(log, traces);
    warnings.push_back(tell_guesses(file.path, log));
  }
  return log;
}

}  // namespace crossway::event_log
