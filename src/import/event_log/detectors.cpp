#include "import/event_log/detectors.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <set>
#include <span>
#include <tuple>

#include "import/event_log/columns.hpp"
#include "import/event_log/events.hpp"
#include "scenario/names.hpp"

namespace crossway::event_log {
namespace {

using scenario::EventLog;
using Detector = EventLog::Detector;
using Role = Detector::Role;

constexpr double kFoot = 0.3048;
constexpr double kAbreast = 5;  // Detectors further apart along the road than this see the same vehicles.
constexpr int kUsualPhases = 8;
constexpr double kQueueStarts = 8;  // Seconds of green in which a vehicle that stood on a detector leaves it.
constexpr std::size_t kLeastReleases = 5;

struct Listed {
  Detector detector;
  std::string lane;
};

struct Headings {
  std::size_t number;
  std::size_t phase;
  std::size_t role;
  std::size_t lane;
  std::size_t metres;
  std::size_t feet;
  std::size_t device;
};

Headings headings_in(const table::Row& row) {
  return {.number = column_headed(row, {"parameter", "detchannel", "detectorchannel", "channel", "eventparameter",
                                        "detector", "detectornumber", "det", "detectorid"}),
          .phase = column_headed(row, {"phase", "phasenumber", "protectedphasenumber", "protectedphase", "callphase"}),
          .role = column_headed(row, {"function", "role", "detectiontype", "detectortype", "type"}),
          .lane = column_headed(row, {"lane", "lanenumber"}),
          .metres = column_headed(row, {"setback", "setbackm", "distancem"}),
          .feet = column_headed(row, {"distancefromstopbar", "setbackft", "distanceft"}),
          .device = device_column(row)};
}

/// Nothing for one that does not see vehicles arrive.
std::optional<Role> role_called(std::string_view cell) {
  const std::string key = table::heading_key(cell);
  const auto has = [&](std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](std::string_view word) { return key.contains(word); });
  };
  if (key.starts_with("ped") || has({"button", "bike", "bicycle", "exit", "departure"})) return std::nullopt;
  if (has({"adv", "setback", "upstream", "system"})) return Role::Advance;
  if (has({"count", "pulse"})) return Role::Count;
  if (has({"yellow", "redlight"})) return Role::Entry;
  return has({"presence", "stop"}) ? Role::Presence : Role::Unknown;
}

std::optional<double> distance_in(const table::Sheet& sheet, const table::Row& row, std::size_t column) {
  const std::string key = table::heading_key(row[column]);
  if (key.empty() || key == "na" || key == "null") return std::nullopt;
  const std::optional<double> distance = table::number_in(row[column]);
  if (distance) return distance;
  throw InputError(
      sheet.source(row),
      std::format("cell {} has {}, which is not a distance", table::cell_name(row, column), in_quotes(row[column])),
      R"(write the number alone, under "Setback" for metres or "Setback ft" for feet)");
}

std::optional<Listed> read_row(const table::Sheet& sheet, const table::Row& row, const Headings& columns) {
  // A title, a note or a spare channel.
  if (row[columns.phase].empty() || row[columns.number].empty()) return std::nullopt;
  for (const std::size_t column : {columns.number, columns.phase}) {
    if (whole_number_in(row[column]) >= 0) continue;
    throw InputError(sheet.source(row),
                     std::format("cell {} has {}, which is not the number of a detector or a phase",
                                 table::cell_name(row, column), in_quotes(row[column])),
                     "give one whole number, or leave it empty");
  }
  const std::optional<Role> role = role_called(row[columns.role]);
  Detector detector{.number = whole_number_in(row[columns.number]), .phase = whole_number_in(row[columns.phase])};
  if (!role || detector.phase == 0) return std::nullopt;
  detector.role = *role;
  detector.setback = distance_in(sheet, row, columns.metres);
  if (const auto feet = distance_in(sheet, row, columns.feet)) detector.setback = *feet * kFoot;
  return Listed{detector, std::string(row[columns.lane])};
}

void add_sheet(const table::Sheet& sheet, const std::string& device, std::vector<Listed>& listed) {
  const auto heading = std::ranges::find_if(sheet.rows, [](const table::Row& row) {
    const Headings columns = headings_in(row);
    return columns.number != kNoColumn && columns.phase != kNoColumn;
  });
  if (heading == sheet.rows.end()) return;
  const Headings columns = headings_in(*heading);
  for (const table::Row& row : std::span(heading + 1, sheet.rows.end())) {
    const bool is_anothers =
        !device.empty() && !row[columns.device].empty() && device_called(row[columns.device]) != device;
    if (is_anothers || row.cells == heading->cells) continue;
    if (auto one = read_row(sheet, row, columns)) listed.push_back(std::move(*one));
  }
}

/// `all` are one phase's, the best first.
void keep_one_for_each_lane(std::span<const Listed> all, std::vector<Detector>& kept) {
  const Detector& best = all.front().detector;
  std::set<std::string> lanes;
  for (const auto& [detector, lane] : all) {
    const bool is_abreast = detector.role == best.role && best.role != Role::Unknown &&
                            std::abs(detector.setback.value_or(0) - best.setback.value_or(0)) <= kAbreast;
    if (lane.empty() ? is_abreast || &detector == &best : lanes.insert(lane).second) kept.push_back(detector);
  }
}

/// The share of the queues on a detector that left it just after this phase turned green.
double share_released(const Trace& trace, const EventLog::Output& phase) {
  if (trace.releases.size() < kLeastReleases) return 0;
  const auto released = std::ranges::count_if(trace.releases, [&](double time) {
    const auto& shown = *(std::ranges::upper_bound(phase.changes, time, {}, &EventLog::Change::time) - 1);
    return shown.aspect == Aspect::Green && time - shown.time < kQueueStarts;
  });
  return static_cast<double>(released) / static_cast<double>(trace.releases.size());
}

/// Whether its queues leave with this phase, and with no other more often.
bool waits_for(const Trace& trace, const EventLog::Output& phase, const EventLog& log) {
  const double share = share_released(trace, phase);
  return share > 0.5 && std::ranges::all_of(log.phases, [&](const EventLog::Output& other) {
           return share_released(trace, other) <= share;
         });
}

/// Phases that always start together cannot be told apart.
bool waits_only_for(const Trace& trace, const EventLog::Output& phase, const EventLog& log) {
  return std::ranges::all_of(
      log.phases, [&](const EventLog::Output& other) { return waits_for(trace, other, log) == (&other == &phase); });
}

}  // namespace

std::vector<Detector> mapped_detectors(const std::string& path, const Source& named_at, const EventLog& log,
                                       const Traces& traces, Warnings& warnings) {
  std::vector<Listed> listed;
  for (const table::Sheet& sheet : table::read_sheets(path, named_at)) add_sheet(sheet, log.device, listed);
  if (listed.empty()) {
    throw InputError({path},
                     "no detector with a phase is listed here" +
                         (log.device.empty() ? "" : " for controller " + in_quotes(log.device)),
                     "give a table with the columns Detector, Phase and Function");
  }
  // One that calls several phases counts for the first.
  std::set<int> seen;
  std::erase_if(listed, [&](const Listed& each) {
    return !traces.contains(each.detector.number) || !seen.insert(each.detector.number).second;
  });
  for (Listed& each : listed) each.detector.hits = traces.at(each.detector.number).hits;
  std::ranges::stable_sort(listed, {}, [](const Listed& each) {
    const Detector& own = each.detector;
    return std::tuple(own.phase, own.role, -own.setback.value_or(0), -std::ssize(own.hits));
  });
  std::vector<Detector> kept;
  const auto same_phase = [](const Listed& a, const Listed& b) { return a.detector.phase == b.detector.phase; };
  for (const auto all : listed | std::views::chunk_by(same_phase)) {
    keep_one_for_each_lane(all, kept);
    if (all.size() < 2 || all.front().detector.role != Role::Unknown || !all.front().lane.empty()) continue;
    warnings.push_back(std::format(
        "{} does not say which detectors of phase {} lie side by side, so only one counts; add a Function or a Lane",
        path, all.front().detector.phase));
  }
  if (kept.empty()) warnings.push_back(path + " lists no detector that comes on in the log");
  std::ranges::sort(kept, {}, &Detector::number);
  return kept;
}

std::vector<Detector> guessed_detectors(const EventLog& log, const Traces& traces) {
  std::map<int, Detector> found;
  for (const auto& [number, trace] : traces) {
    if (log.phases.empty() && number >= 1 && number <= kUsualPhases)
      found[number] = {.number = number, .phase = number};
  }
  // As a controller leaves the factory, each phase has the detector of its own number.
  for (const EventLog::Output& phase : log.phases) {
    const auto own = traces.find(phase.number);
    if (own == traces.end()) continue;
    const auto claims_it = [&](const EventLog::Output& other) { return waits_for(own->second, other, log); };
    if (claims_it(phase) || std::ranges::none_of(log.phases, claims_it)) {
      found[phase.number] = {.number = phase.number, .phase = phase.number};
    }
  }
  for (const EventLog::Output& phase : log.phases) {
    if (std::ranges::contains(found | std::views::values, phase.number, &Detector::phase)) continue;
    const auto merit = [&](const Traces::value_type& each) {
      const bool fits = !found.contains(each.first) && waits_only_for(each.second, phase, log);
      return fits ? share_released(each.second, phase) : 0;
    };
    const auto best = std::ranges::max_element(traces, {}, merit);
    if (best == traces.end() || merit(*best) == 0) continue;
    found[best->first] = {.number = best->first, .phase = phase.number, .role = Role::Presence};
  }
  for (auto& [number, detector] : found) detector.hits = traces.at(number).hits;
  return found | std::views::values | std::ranges::to<std::vector>();
}

}  // namespace crossway::event_log
